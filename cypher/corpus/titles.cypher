UNWIND $concepts AS id
MATCH (concept:Concept {semlink_id: id})
RETURN concept.semlink_id AS concept, concept.title AS title, concept.id AS own_id
