// Mentions go by their range of ids, since a run may have stopped before it attached them to their document.
MATCH (m:Mention)
WHERE m.semlink_id >= $first AND m.semlink_id < $last
DETACH DELETE m;

MATCH (document:Document)
WHERE document.semlink_id >= $first_document AND document.semlink_id < $last_document
DETACH DELETE document
