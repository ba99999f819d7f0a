// Feature 11: the second mention is a short form of the first. The first $reach occurrences of a long form count.

// isSubStringHeadMatch(m, n, q): "peer review" and "review".
MATCH (m:Mention)
WHERE m.semlink_id >= $first AND m.semlink_id < $last
WITH m, {id: m.semlink_id, padded: ' ' + m.lemma + ' ', sentence: m.sentence, is_name: m.is_name} AS form
WITH m.document AS document, m.head AS head, collect(form) AS shorts,
     collect(CASE WHEN m.occurrence < $reach AND m.lemma <> m.head THEN form END) AS longs
WHERE size(longs) <= $most_long_forms AND size(shorts) > 1
UNWIND longs AS long
UNWIND shorts AS short
WITH long, short
WHERE long.padded <> short.padded AND long.padded CONTAINS short.padded
RETURN long.id AS first, short.id AS second, 1.0 / (1 + abs(long.sentence - short.sentence)) AS closeness,
       CASE WHEN long.is_name AND short.is_name THEN 1 ELSE 0 END AS names, 0 AS acronym

UNION ALL

// isAcronym(m, n, q): the second is the first's initials, or follows it in brackets.
MATCH (m:Mention)
WHERE m.semlink_id >= $first AND m.semlink_id < $last
UNWIND m.letters AS letters
WITH m, letters, {id: m.semlink_id, sentence: m.sentence, is_name: m.is_name} AS form
WITH m.document AS document, letters,
     collect(CASE WHEN m.is_acronym THEN form END) AS shorts,
     collect(CASE WHEN m.occurrence < $reach AND NOT m.is_acronym THEN form END) AS longs
WHERE size(longs) <= $most_long_forms AND size(shorts) > 0
UNWIND longs AS long
UNWIND shorts AS short
RETURN long.id AS first, short.id AS second, 1.0 / (1 + abs(long.sentence - short.sentence)) AS closeness,
       CASE WHEN long.is_name = true THEN 1 ELSE 0 END AS names, 1 AS acronym
