// Template t_fd2: a mention may take a candidate of a longer mention that it is tied to. A candidate travels one tie.
MATCH (short:Mention)<-[tie:TIE]-(long:Mention)
WHERE short.semlink_id >= $first AND short.semlink_id < $last AND tie.carries AND NOT short.is_closed
WITH DISTINCT long, short
OPTIONAL MATCH (short)-[:CANDIDATE]->(known:Concept)
WITH long, short, collect(coalesce(known.semlink_id, -1)) AS known
OPTIONAL MATCH (long)-[own:CANDIDATE]->(concept:Concept)
WITH * WHERE NOT own.carried AND NOT concept.semlink_id IN known
RETURN short.semlink_id AS mention, concept.semlink_id AS concept, min(long.semlink_id) AS source
