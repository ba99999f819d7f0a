UNWIND $clusters AS id
MATCH (cluster:Cluster {semlink_id: id})
OPTIONAL MATCH (cluster)<-[answer:IN_CLUSTER]-(m:Mention)
WITH * WHERE answer.tranche IS NOT NULL
RETURN m.semlink_id AS mention, cluster.semlink_id AS cluster, answer.confidence AS confidence,
       answer.tranche AS tranche
