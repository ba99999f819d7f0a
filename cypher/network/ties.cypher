// The ground pair formulas that end in the given documents. A tie across documents points to the later one.
UNWIND $documents AS id
MATCH (document:Document {semlink_id: id})
OPTIONAL MATCH (document)-[:HAS_MENTION]->(second:Mention)
OPTIONAL MATCH (second)<-[tie:TIE]-(first:Mention)
WITH * WHERE tie.template IS NOT NULL
RETURN first.semlink_id AS first, second.semlink_id AS second, tie.template AS template, tie.score AS score
