// Every document, with its corpus and the length by which it is put into a batch.
MATCH (document:Document)
WHERE document.semlink_id >= 0
RETURN document.semlink_id AS document, document.corpus AS corpus, size(document.text) AS characters
