UNWIND $mentions AS id
MATCH (second:Mention {semlink_id: id})
OPTIONAL MATCH (second)<-[tie:TIE]-(first:Mention)
WITH * WHERE tie.template IS NOT NULL
RETURN first.semlink_id AS first, second.semlink_id AS second, tie.template AS template, tie.score AS score
