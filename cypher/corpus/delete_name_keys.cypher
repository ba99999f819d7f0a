UNWIND $ids AS id
MATCH (key:NameKey {semlink_id: id})
DETACH DELETE key
