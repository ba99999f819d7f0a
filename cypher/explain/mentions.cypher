// The NIL atom of each mention of a range, and the feature values of all its atoms.
MATCH (m:Mention)
WHERE m.semlink_id >= $first AND m.semlink_id < $last
RETURN m.semlink_id AS mention, m.start_offset AS start_offset, m.end_offset AS end_offset, m.nil_score AS score,
       m.nil_scope AS scope, m.evidence AS evidence
