// The ground hasConcept atoms of the given mentions.
UNWIND $mentions AS id
MATCH (m:Mention {semlink_id: id})
OPTIONAL MATCH (m)-[candidate:CANDIDATE]->(concept:Concept)
WITH * WHERE candidate.carried IS NOT NULL
RETURN m.semlink_id AS mention, concept.semlink_id AS concept, candidate.score AS score, candidate.carried AS carried,
       candidate.scope AS scope
