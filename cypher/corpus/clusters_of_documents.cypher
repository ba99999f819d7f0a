UNWIND $documents AS id
MATCH (:Document {semlink_id: id})-[:HAS_MENTION]->(:Mention)-[:IN_CLUSTER]->(cluster:Cluster)
WHERE cluster.semlink_id IS NOT NULL
RETURN DISTINCT cluster.semlink_id AS cluster
