UNWIND $mentions AS id
MATCH (m:Mention {semlink_id: id})
OPTIONAL MATCH (m)-[answer:HAS_CONCEPT]->(:Concept)
DELETE answer;

UNWIND $mentions AS id
MATCH (m:Mention {semlink_id: id})
OPTIONAL MATCH (m)-[answer:IN_CLUSTER]->(:Cluster)
DELETE answer
