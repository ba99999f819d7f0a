// Feature 14, hasCrossConceptSimilarity(m, n, q): the mentions that may be tied across documents, in blocks of
// compatible names. The first mention of a chain stands for it, and a full name for its surname. Only blocks that
// reach a new document are returned. The cosines, and so each chain's nearest chains, are computed from arrays.
MATCH (document:Document)-[:HAS_MENTION]->(m:Mention)
WHERE document.corpus = $corpus AND document.semlink_id >= 0 AND m.occurrence = 0 AND (m.is_name OR m.given >= 0)
      AND (m.is_person OR NOT EXISTS { MATCH (:Mention)-[tie:TIE]->(m) WHERE tie.formula = 'person_name' })
UNWIND ['head ' + m.head, 'start ' + left(m.lemma, 5)] AS block
WITH block, min(m.document) AS earliest, max(m.document) AS latest,
     collect({id: m.semlink_id, chain: m.chain, is_person: m.is_person}) AS chains
WHERE earliest < latest AND latest >= $first_document
UNWIND chains AS member
RETURN block AS block, member.id AS mention, member.chain AS chain, member.is_person AS is_person
