// Most graphs have none, and need not be searched for them.
MATCH (:Mention)-[support:SUPPORTS]->(:Concept)
WITH support.score AS score LIMIT 1
RETURN score AS score
