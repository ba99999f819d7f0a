// Documents of a run that did not finish, and those that a finished run has replaced.
MATCH (document:Document)
WHERE document.semlink_id > $finished
RETURN document.semlink_id AS document

UNION ALL

MATCH (document:Document)
WHERE document.semlink_id <= $finished
WITH document.corpus AS corpus, document.name AS name, max(document.semlink_id) AS latest,
     collect(document.semlink_id) AS versions
UNWIND versions AS version
WITH version, latest
WHERE version < latest
RETURN version AS document
