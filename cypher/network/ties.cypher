// The ground pair formulas that end in the given documents. A tie across documents points to the later one.
UNWIND $documents AS id
MATCH (:Document {semlink_id: id})-[:HAS_MENTION]->(second:Mention)<-[tie:TIE]-(first:Mention)
WHERE tie.template IS NOT NULL
RETURN first.semlink_id AS first, second.semlink_id AS second, tie.template AS template, tie.score AS score
