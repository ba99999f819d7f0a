// The ties along which candidates were carried to a range of mentions.
MATCH (short:Mention)<-[tie:TIE]-(long:Mention)
WHERE short.semlink_id >= $first AND short.semlink_id < $last AND tie.carries
RETURN DISTINCT short.semlink_id AS mention, long.semlink_id AS source
