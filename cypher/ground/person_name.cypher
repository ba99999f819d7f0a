// Features 12 and 13, hasSubStringPersonName(m, n, q): the first is a person's full name, and the second a part of it
// that starts at a word: "Craig", "Daniel" or "Dan" of "Daniel Craig".
MATCH (m:Mention)
WHERE m.semlink_id >= $first AND m.semlink_id < $last AND m.is_name
UNWIND m.word_starts AS word_start
WITH m, word_start, {id: m.semlink_id, padded: ' ' + m.lemma, sentence: m.sentence} AS form
WITH m.document AS document, word_start,
     collect(CASE WHEN NOT m.is_acronym THEN form END) AS shorts,
     collect(CASE WHEN m.occurrence < $reach AND m.is_person THEN form END) AS longs
WHERE size(longs) <= $most_long_forms AND size(shorts) > 1
UNWIND longs AS long
UNWIND shorts AS short
WITH long, short
WHERE long.padded <> short.padded AND long.padded CONTAINS short.padded
RETURN DISTINCT long.id AS first, short.id AS second, 1.0 / (1 + abs(long.sentence - short.sentence)) AS closeness
