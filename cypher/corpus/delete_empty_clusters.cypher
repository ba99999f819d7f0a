MATCH (cluster:Cluster)
WHERE cluster.semlink_id >= $low AND cluster.semlink_id <= $high
      AND NOT EXISTS { MATCH (:Mention)-[:IN_CLUSTER]->(cluster) }
DETACH DELETE cluster
