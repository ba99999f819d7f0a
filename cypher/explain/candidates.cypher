// The other atoms of a range of mentions.
MATCH (m:Mention)
WHERE m.semlink_id >= $first AND m.semlink_id < $last
OPTIONAL MATCH (m)-[candidate:CANDIDATE]->(concept:Concept)
WITH * WHERE candidate.carried IS NOT NULL
RETURN m.semlink_id AS mention, concept.semlink_id AS concept, candidate.score AS score, candidate.carried AS carried,
       candidate.scope AS scope, concept.title AS title, concept.id AS own_id, concept.wiki AS wiki
