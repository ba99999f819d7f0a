// A mention's evidence: the score of each candidate, of NIL and of each tie.
// $document: its document's id
// $mention: its text
// $start = -1: only the one at this offset
// $corpus = "": only this corpus
// $limit = 100: the most rows
MATCH (d:Document)-[:HAS_MENTION]->(m:Mention)-[:IN_CLUSTER]->(c:Cluster)
WHERE d.name = $document AND m.text = $mention AND $start IN [-1, m.start_offset]
      AND d.semlink_id IS NOT NULL AND $corpus IN ['', d.corpus]
WITH m, c.label AS answer, d.corpus AS corpus
// The edge to the cluster has no score, and stands for NIL.
MATCH (m)-[e:CANDIDATE|TIE|IN_CLUSTER]-(other)
RETURN m.start_offset AS start, answer,
       CASE WHEN e.formula IS NULL THEN 'label' ELSE 'tie ' + e.formula END AS kind,
       coalesce(other.title, other.text, 'NIL') AS name, round(coalesce(e.score, m.nil_score), 3) AS score, corpus
ORDER BY corpus, start, kind, score DESC, name LIMIT $limit
