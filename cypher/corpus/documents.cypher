MATCH (document:Document)
WHERE document.semlink_id >= 0 AND document.corpus = $corpus
RETURN document.semlink_id AS document, document.name AS name, document.digest AS digest, document.recipe AS recipe,
       document.build AS build, document.volume AS volume, document.size AS size
