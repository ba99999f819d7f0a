UNWIND $ids AS id
MATCH (node:Concept {semlink_id: id})
DELETE node
