// Which of the given clusters exist.
UNWIND $clusters AS id
MATCH (cluster:Cluster {semlink_id: id})
RETURN cluster.semlink_id AS cluster
