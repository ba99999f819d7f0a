MATCH (document:Document)
WHERE document.semlink_id >= 0 AND document.corpus = $corpus
RETURN document.semlink_id AS document, document.name AS name, document.concept_profile AS concepts,
       document.word_profile AS words
