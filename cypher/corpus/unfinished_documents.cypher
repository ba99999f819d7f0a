MATCH (document:Document)
WHERE document.semlink_id > $finished
RETURN document.semlink_id AS document
