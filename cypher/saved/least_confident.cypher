// The links that are least likely to be right.
// $corpus = "": only this corpus
// $limit = 20: the most rows
MATCH (d:Document)-[:HAS_MENTION]->(m:Mention)-[answer:HAS_CONCEPT]->(c:Concept)
WHERE d.semlink_id IS NOT NULL AND $corpus IN ['', d.corpus] AND NOT m.is_context
RETURN answer.confidence AS confidence, m.text AS mention, c.title AS concept, d.name AS document,
       m.start_offset AS start, d.corpus AS corpus
ORDER BY confidence, document, start, mention, corpus LIMIT $limit
