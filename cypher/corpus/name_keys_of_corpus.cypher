MATCH (key:NameKey)
WHERE key.semlink_id >= 0 AND key.corpus = $corpus
RETURN key.semlink_id AS key
