// Each tie of a range of mentions, seen from either end.
MATCH (m:Mention)-[tie:TIE]-(other:Mention)
WHERE m.semlink_id >= $first AND m.semlink_id < $last AND NOT m.is_context
      AND tie.score IS NOT NULL AND other.semlink_id IS NOT NULL
RETURN m.semlink_id AS mention, tie.formula AS formula, tie.score AS score, other.semlink_id AS other,
       other.text AS text
