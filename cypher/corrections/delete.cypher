MATCH (m:Mention)-[offer:OFFERED]->(:Concept)
WHERE m.semlink_id >= 0 AND offer.correction = $number
DELETE offer;

MATCH (correction:Correction {semlink_id: $number})
DETACH DELETE correction
