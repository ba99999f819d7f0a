// Which of the given keys exist.
UNWIND $keys AS id
MATCH (key:NameKey {semlink_id: id})
RETURN key.semlink_id AS key
