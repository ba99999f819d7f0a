MATCH (document:Document)
WHERE document.semlink_id >= $first AND document.semlink_id <= $last AND document.corpus = $corpus
RETURN document.semlink_id AS key, document.name AS name, document.lang AS lang, document.text AS text
