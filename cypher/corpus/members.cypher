UNWIND $clusters AS id
MATCH (m:Mention)-[answer:IN_CLUSTER]->(cluster:Cluster {semlink_id: id})
WHERE m.semlink_id IS NOT NULL
RETURN m.semlink_id AS mention, cluster.semlink_id AS cluster, answer.confidence AS confidence,
       answer.tranche AS tranche
