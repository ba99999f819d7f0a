UNWIND $ids AS id
MATCH (node:Alias {semlink_id: id})
DELETE node
