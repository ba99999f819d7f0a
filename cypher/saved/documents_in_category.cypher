// The documents that mention a category's concepts.
// $category: its title, without "Category:"
// $corpus = "": only this corpus
// $limit = 20: the most rows
MATCH (k:Category)<-[:IN_CATEGORY]-(c:Concept)<-[:HAS_CONCEPT]-(m:Mention)<-[:HAS_MENTION]-(d:Document)
WHERE k.title = $category AND d.semlink_id IS NOT NULL AND $corpus IN ['', d.corpus] AND NOT m.is_context
WITH d.name AS document, d.corpus AS corpus, c.title AS title, count(*) AS found
RETURN document, count(*) AS concepts, sum(found) AS mentions, min(title) AS example, corpus
ORDER BY concepts DESC, mentions DESC, document, corpus LIMIT $limit
