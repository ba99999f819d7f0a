// The clusters that an unfinished run made.
MATCH (cluster:Cluster)
WHERE cluster.semlink_id >= 0 AND cluster.run > $finished
RETURN cluster.semlink_id AS cluster
