UNWIND $recipes AS id
MATCH (recipe:Recipe {semlink_id: id})
RETURN recipe.semlink_id AS recipe, recipe.settings AS settings
