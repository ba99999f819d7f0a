// Feature 14, hasCrossConceptSimilarity(m, n, q): the mentions of a volume that may be tied across documents, with the
// blocks in which compatible names meet. The first mention of a chain stands for it, and a full name for its surname.
// The cosines, and so each chain's nearest chains, are computed from arrays.
UNWIND $documents AS id
MATCH (:Document {semlink_id: id})-[:HAS_MENTION]->(m:Mention)
WHERE m.occurrence = 0 AND (m.is_name OR m.given >= 0)
      AND (m.is_person OR NOT EXISTS { MATCH (:Mention)-[tie:TIE]->(m) WHERE tie.formula = 'person_name' })
RETURN m.semlink_id AS mention, m.chain AS chain, m.head AS head, m.letters AS letters, m.is_person AS is_person,
       m.is_acronym AS is_acronym, m.leans_nil AS leans_nil
