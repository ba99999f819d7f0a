// The inventory's nodes as they are, to compare with a new build.
MATCH (node:Concept)
WHERE node.semlink_id >= $low AND node.semlink_id <= $high
RETURN 'Concept' AS label, node.semlink_id AS semlink_id, node.digest AS digest

UNION ALL

MATCH (node:Alias)
WHERE node.semlink_id >= $low AND node.semlink_id <= $high
RETURN 'Alias' AS label, node.semlink_id AS semlink_id, node.digest AS digest

UNION ALL

MATCH (node:Category)
WHERE node.semlink_id >= $low AND node.semlink_id <= $high
RETURN 'Category' AS label, node.semlink_id AS semlink_id, node.digest AS digest
