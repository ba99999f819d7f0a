// The scores that corrections of other mentions have given these mentions' labels.
UNWIND $mentions AS id
MATCH (m:Mention {semlink_id: id})
OPTIONAL MATCH (m)-[offer:OFFERED]->(concept:Concept)
WITH * WHERE offer.correction IS NOT NULL
RETURN m.semlink_id AS mention, concept.semlink_id AS concept, offer.score AS score, offer.correction AS correction
