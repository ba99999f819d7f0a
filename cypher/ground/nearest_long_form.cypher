// The t_fc1 twin of features 11 and 12, since t_fd2 does not pay NILs. A short form's mentions are tied to one long
// form: the last before the first of them, or else the next. Tied to several, "Berg" would draw "Ada Berg" and
// "Tom Berg" into one cluster.
MATCH (long:Mention)-[tie:TIE]->(short:Mention)
WHERE short.semlink_id >= $first AND short.semlink_id < $last AND short.occurrence = 0 AND tie.carries
WITH short.document AS document, short.chain AS chain,
     max(CASE WHEN long.semlink_id < short.semlink_id THEN long.semlink_id ELSE -long.semlink_id END) AS nearest
WITH chain, abs(nearest) AS id
MATCH (long:Mention {semlink_id: id})
OPTIONAL MATCH (long)-[tie:TIE]->(short:Mention)
WITH * WHERE tie.carries AND short.chain = chain
RETURN long.semlink_id AS first, short.semlink_id AS second,
       1.0 / (1 + abs(long.sentence - short.sentence)) AS closeness,
       max(CASE WHEN long.is_name AND short.is_name THEN 1 ELSE 0 END) AS names,
       max(CASE WHEN short.is_acronym = true THEN 1 ELSE 0 END) AS acronym,
       max(CASE WHEN tie.formula = 'person_name' THEN 1 ELSE 0 END) AS person
