MATCH (cluster:Cluster)
WHERE cluster.semlink_id >= 0
RETURN count(*) AS clusters
