// Paths between two clusters: a document with both, or a third cluster that shares a document with each.
// $from: a cluster's label or id
// $to: the same for the other
// $corpus = "": only this corpus
// $limit = 20: the most rows
MATCH (d:Document)-[:HAS_MENTION]->(m:Mention)-[:IN_CLUSTER]->(c:Cluster)
WHERE (c.label IN [$from, $to] OR c.id IN [$from, $to]) AND c.semlink_id IS NOT NULL AND $corpus IN ['', c.corpus]
      AND NOT m.is_context
WITH d, max(CASE WHEN $from IN [c.label, c.id] THEN 1 ELSE 0 END) AS near,
     max(CASE WHEN $to IN [c.label, c.id] THEN 1 ELSE 0 END) AS far
MATCH (d)-[:HAS_MENTION]->(n:Mention)-[:IN_CLUSTER]->(other:Cluster)
WHERE NOT n.is_context
WITH DISTINCT d.name AS document, d.corpus AS corpus, near, far, 3 - near - far AS steps,
     CASE WHEN near = far THEN d.name ELSE other.id END AS path,
     CASE WHEN near = far THEN '' ELSE other.label END AS via
WITH corpus, steps, path, via, sum(near) * sum(far) AS routes,
     min(CASE WHEN near = 1 THEN document END) AS from_document,
     min(CASE WHEN far = 1 THEN document END) AS to_document
WHERE routes > 0
RETURN steps, from_document, via, to_document, routes, corpus
ORDER BY steps, routes DESC, via, from_document, to_document, corpus LIMIT $limit
