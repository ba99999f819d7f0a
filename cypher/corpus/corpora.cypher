MATCH (document:Document)
WHERE document.semlink_id >= 0
RETURN document.corpus AS corpus, count(*) AS documents, count(CASE WHEN document.build <> $build THEN 1 END) AS outdated
