UNWIND $ids AS id
MATCH (node:Category {semlink_id: id})
DELETE node
