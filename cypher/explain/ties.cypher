// The ground pair formulas of one mention, with the values of their terms.
MATCH (first:Mention {semlink_id: $mention})
OPTIONAL MATCH (first)-[tie:TIE]->(second:Mention)
WITH * WHERE tie.template IS NOT NULL
RETURN first.semlink_id AS first, second.semlink_id AS second, tie.formula AS formula, tie.score AS score,
       tie.template AS template, tie.evidence AS evidence

UNION ALL

MATCH (second:Mention {semlink_id: $mention})
OPTIONAL MATCH (second)<-[tie:TIE]-(first:Mention)
WITH * WHERE tie.template IS NOT NULL
RETURN first.semlink_id AS first, second.semlink_id AS second, tie.formula AS formula, tie.score AS score,
       tie.template AS template, tie.evidence AS evidence
