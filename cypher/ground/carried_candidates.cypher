// Template t_fd2: a mention may take a candidate of a longer mention that it is tied to. A candidate travels one tie.
MATCH (long:Mention)-[tie:TIE]->(short:Mention)
WHERE short.semlink_id >= $first AND short.semlink_id < $last AND tie.carries AND NOT short.is_closed
WITH DISTINCT long, short
MATCH (long)-[own:CANDIDATE]->(concept:Concept)
WHERE NOT own.carried AND NOT EXISTS { MATCH (short)-[:CANDIDATE]->(concept) }
RETURN short.semlink_id AS mention, concept.semlink_id AS concept, min(long.semlink_id) AS source
