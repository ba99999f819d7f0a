// Feature 10, haveSameLemma(m, n, q): a mention and the next $reach mentions of its lemma in the document.
// Each mention enters a slot as the earlier and as the later of a pair, so the work is linear in a long document too.
MATCH (m:Mention)
WHERE m.semlink_id >= $first AND m.semlink_id < $last
UNWIND range(1, $reach) AS step
UNWIND [m.occurrence, m.occurrence - step] AS slot
WITH m.document AS document, m.chain AS chain, step, slot,
     min(m.semlink_id) AS first, max(m.semlink_id) AS second,
     max(m.sentence) - min(m.sentence) AS distance, min(CASE WHEN m.is_name THEN 1 ELSE 0 END) AS names
WHERE first < second
RETURN first AS first, second AS second, 1.0 / (1 + distance) AS closeness, names AS names
