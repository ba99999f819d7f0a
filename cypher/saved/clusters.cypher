// Clusters by size.
// $corpus = "": only this corpus
// $limit = 20: the most rows
MATCH (d:Document)-[:HAS_MENTION]->(m:Mention)-[:IN_CLUSTER]->(c:Cluster)
WHERE c.semlink_id IS NOT NULL AND $corpus IN ['', c.corpus] AND NOT m.is_context
WITH c, d.semlink_id AS document, count(*) AS found
WITH c, sum(found) AS mentions, count(*) AS documents
RETURN c.label AS label, c.nil AS nil, mentions, documents, c.id AS cluster, c.corpus AS corpus
ORDER BY mentions DESC, label, cluster LIMIT $limit
