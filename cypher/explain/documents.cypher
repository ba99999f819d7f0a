// How a range of documents was linked, and what their mentions' evidence holds.
MATCH (document:Document)
WHERE document.semlink_id >= $first AND document.semlink_id <= $last
RETURN document.semlink_id AS document, document.recipe AS recipe, document.evidence_layout AS layout
