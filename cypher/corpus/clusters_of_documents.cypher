UNWIND $documents AS id
MATCH (document:Document {semlink_id: id})
OPTIONAL MATCH (document)-[:HAS_MENTION]->(m:Mention)
OPTIONAL MATCH (m)-[:IN_CLUSTER]->(cluster:Cluster)
WITH * WHERE cluster.semlink_id IS NOT NULL
RETURN DISTINCT cluster.semlink_id AS cluster
