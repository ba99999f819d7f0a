// The ground local formulas that a researcher has added, for a range of mentions.
MATCH (m:Mention)-[support:SUPPORTS]->(concept:Concept)
WHERE m.semlink_id >= $first AND m.semlink_id < $last
RETURN m.semlink_id AS mention, concept.semlink_id AS concept, support.formula AS formula, support.value AS value,
       support.score AS score
