UNWIND $documents AS id
MATCH (document:Document {semlink_id: id})
OPTIONAL MATCH (document)-[:HAS_MENTION]->(m:Mention)
WITH * WHERE m.semlink_id IS NOT NULL
RETURN m.semlink_id AS mention, m.start_offset AS start_offset, m.end_offset AS end_offset
