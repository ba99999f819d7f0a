// The most widespread clusters, with their first mention in each document, for Neo4j Browser.
// $label = "": only clusters whose label holds this text
// $clusters = 4: the most clusters
// $corpus = "": only this corpus
// $limit = 30: the most mentions
MATCH (d:Document)-[:HAS_MENTION]->(m:Mention)-[:IN_CLUSTER]->(c:Cluster)
WHERE c.semlink_id IS NOT NULL AND $corpus IN ['', c.corpus] AND NOT m.is_context
      AND ($label = '' OR lower(c.label) CONTAINS lower($label))
WITH c, d.semlink_id AS document, min(m.semlink_id) AS first
WITH c, count(*) AS documents, collect(first) AS firsts
ORDER BY documents DESC, c.nil DESC, c.label, c.id LIMIT $clusters
UNWIND firsts AS id
WITH id ORDER BY id LIMIT $limit
MATCH (mention:Mention {semlink_id: id})-[member:IN_CLUSTER]->(cluster:Cluster)
// With a plain MATCH, the embedded engine copies a document's text for each of its mentions.
OPTIONAL MATCH (document:Document)-[has:HAS_MENTION]->(mention)
RETURN document, has, mention, member, cluster
