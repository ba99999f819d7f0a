// template: t_fc1
// A name in brackets right after another is the same thing, as in "Ada Velm (Sparrow)".
MATCH (document:Document)-[:HAS_MENTION]->(m:Mention)
WHERE m.semlink_id >= $first AND m.semlink_id < $last AND m.is_name
WITH document, m, m.semlink_id + 1 AS next
MATCH (n:Mention {semlink_id: next})
WHERE n.is_name AND n.start_offset = m.end_offset + 2 AND right(left(document.text, n.start_offset), 1) = '('
RETURN m.semlink_id AS first, n.semlink_id AS second, 1.0 AS value
