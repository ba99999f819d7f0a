// Nodes that nothing refers to any more. A concept that left the inventory stays while a corpus or a user needs it.
MATCH (node:Alias)
WHERE node.semlink_id >= $low AND node.semlink_id <= $high AND NOT EXISTS { MATCH (node)--() }
RETURN 'Alias' AS label, node.semlink_id AS semlink_id

UNION ALL

MATCH (node:Category)
WHERE node.semlink_id >= $low AND node.semlink_id <= $high AND NOT EXISTS { MATCH (node)--() }
RETURN 'Category' AS label, node.semlink_id AS semlink_id

UNION ALL

MATCH (node:Concept)
WHERE node.semlink_id >= $low AND node.semlink_id <= $high AND NOT EXISTS { MATCH (node)--() }
RETURN 'Concept' AS label, node.semlink_id AS semlink_id
