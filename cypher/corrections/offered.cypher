// The mentions to which a correction has carried.
MATCH (m:Mention)-[offer:OFFERED]->(:Concept)
WHERE m.semlink_id >= 0 AND offer.correction = $number
RETURN DISTINCT m.semlink_id AS mention
