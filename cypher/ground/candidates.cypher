// hasCandidateConcept(m, c), for a researcher's own formula.
MATCH (m:Mention)-[candidate:CANDIDATE]->(concept:Concept)
WHERE m.semlink_id >= $first AND m.semlink_id < $last
RETURN m.semlink_id AS mention, concept.semlink_id AS concept, concept.title AS title, concept.id AS own_id,
       candidate.prior AS prior
