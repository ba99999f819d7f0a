MATCH (correction:Correction)
WHERE correction.semlink_id >= 0
OPTIONAL MATCH (correction)-[:CONCERNS]->(concept:Concept)
RETURN correction.number AS number, correction.kind AS kind, correction.corpus AS corpus,
       correction.summary AS summary, correction.names AS names, coalesce(concept.semlink_id, -1) AS concept
