// The ground hasConcept atoms of the given documents.
UNWIND $documents AS id
MATCH (:Document {semlink_id: id})-[:HAS_MENTION]->(m:Mention)-[candidate:CANDIDATE]->(concept:Concept)
WHERE candidate.carried IS NOT NULL
RETURN m.semlink_id AS mention, concept.semlink_id AS concept, candidate.score AS score, candidate.carried AS carried,
       candidate.scope AS scope
