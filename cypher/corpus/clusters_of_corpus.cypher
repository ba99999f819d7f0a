MATCH (cluster:Cluster)
WHERE cluster.semlink_id >= 0 AND cluster.corpus = $corpus
RETURN cluster.semlink_id AS cluster
