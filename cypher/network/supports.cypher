// The ground local formulas that a researcher has added.
UNWIND $mentions AS id
MATCH (m:Mention {semlink_id: id})
OPTIONAL MATCH (m)-[support:SUPPORTS]->(concept:Concept)
WITH * WHERE support.score IS NOT NULL
RETURN m.semlink_id AS mention, concept.semlink_id AS concept, support.formula AS formula, support.value AS value,
       support.score AS score
