// The mentions with one of these lemmas that have the concept as a candidate or as their answer.
MATCH (m:Mention)-[:CANDIDATE|HAS_CONCEPT]->(:Concept {semlink_id: $concept})
WHERE m.semlink_id >= 0 AND m.lemma IN $lemmas
RETURN DISTINCT m.semlink_id AS mention
