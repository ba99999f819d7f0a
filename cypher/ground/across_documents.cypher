// Feature 14, hasCrossConceptSimilarity(m, n, q): the mentions of a volume that may be tied across documents. The
// first mention of a chain stands for it, and a full name for its surname. Which names are compatible, the cosines, and
// so each chain's nearest chains, are computed from arrays.
UNWIND $documents AS id
MATCH (document:Document {semlink_id: id})
OPTIONAL MATCH (document)-[:HAS_MENTION]->(m:Mention)
WITH m WHERE m.occurrence = 0 AND (m.is_name OR m.given >= 0)
      AND (m.is_person OR NOT EXISTS { MATCH (:Mention)-[tie:TIE]->(m) WHERE tie.formula = 'person_name' })
RETURN m.semlink_id AS mention, m.chain AS chain, m.text AS text, m.head AS head, m.letters AS letters,
       m.is_person AS is_person, m.is_acronym AS is_acronym, m.leans_nil AS leans_nil, m.context AS context
