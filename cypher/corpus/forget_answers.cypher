UNWIND $mentions AS id
MATCH (:Mention {semlink_id: id})-[answer:HAS_CONCEPT]->(:Concept)
DELETE answer;

UNWIND $mentions AS id
MATCH (:Mention {semlink_id: id})-[answer:IN_CLUSTER]->(:Cluster)
DELETE answer
