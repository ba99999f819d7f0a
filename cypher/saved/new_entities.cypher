// NIL clusters, by the number of their documents.
// $corpus = "": only this corpus
// $limit = 20: the most rows
MATCH (d:Document)-[:HAS_MENTION]->(m:Mention)-[:IN_CLUSTER]->(c:Cluster)
WHERE c.semlink_id IS NOT NULL AND $corpus IN ['', c.corpus] AND c.nil AND NOT m.is_context
WITH c, d.name AS document, count(*) AS found
WITH c, sum(found) AS mentions, count(*) AS documents, min(document) AS example
RETURN c.label AS label, documents, mentions, example, c.id AS cluster, c.corpus AS corpus
ORDER BY documents DESC, mentions DESC, label, cluster LIMIT $limit
