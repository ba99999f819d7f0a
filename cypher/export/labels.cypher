// The score of each candidate of a range of mentions, and of NIL, which has no concept.
MATCH (m:Mention)
WHERE m.semlink_id >= $first AND m.semlink_id < $last AND NOT m.is_context
OPTIONAL MATCH (m)-[candidate:CANDIDATE]->(concept:Concept)
RETURN m.semlink_id AS mention, m.nil_score AS nil_score, concept.title AS title, concept.id AS own_id,
       concept.wiki AS wiki, candidate.score AS score, candidate.carried AS carried
