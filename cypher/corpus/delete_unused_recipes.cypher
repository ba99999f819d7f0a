MATCH (document:Document)
WHERE document.semlink_id >= 0
WITH collect(DISTINCT document.recipe) AS used
MATCH (recipe:Recipe)
WHERE recipe.semlink_id >= 0 AND (used IS NULL OR NOT recipe.semlink_id IN used)
DETACH DELETE recipe
