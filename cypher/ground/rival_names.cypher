// Two different names with one short form, such as "Ada Berg" and "Tom Berg". Without this tie, a "Berg" between
// them would draw both into one NIL cluster. "A. Berg" and "Ada Berg" are no rivals.
MATCH (m:Mention)-[tie:TIE]->(short:Mention)
WHERE short.semlink_id >= $first AND short.semlink_id < $last AND short.occurrence = 0 AND tie.carries
      AND NOT short.is_acronym
WITH DISTINCT short.semlink_id AS shared, m
WITH shared, collect({id: m.semlink_id, lemma: m.lemma, initial: left(m.lemma, 1) + ' '}) AS longs
WHERE size(longs) > 1
UNWIND longs AS one
UNWIND longs AS other
WITH one, other
WHERE one.id < other.id AND NOT one.lemma CONTAINS other.lemma AND NOT other.lemma CONTAINS one.lemma
      AND NOT one.lemma STARTS WITH other.initial AND NOT other.lemma STARTS WITH one.initial
RETURN DISTINCT one.id AS first, other.id AS second
