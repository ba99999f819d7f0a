MATCH (correction:Correction)-[edge:CORRECTS]->(m:Mention)
WHERE correction.semlink_id >= 0
RETURN correction.number AS number, edge.side AS side, m.semlink_id AS mention
