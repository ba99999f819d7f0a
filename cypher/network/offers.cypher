// The scores that corrections of other mentions have given these mentions' labels.
UNWIND $mentions AS id
MATCH (m:Mention {semlink_id: id})-[offer:OFFERED]->(concept:Concept)
RETURN m.semlink_id AS mention, concept.semlink_id AS concept, offer.score AS score, offer.correction AS correction
