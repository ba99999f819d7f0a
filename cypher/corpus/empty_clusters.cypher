// Those of the given clusters that have no mention, and were not merged into another.
UNWIND $clusters AS id
MATCH (cluster:Cluster {semlink_id: id})
WHERE NOT EXISTS { MATCH (:Mention)-[:IN_CLUSTER]->(cluster) } AND NOT EXISTS { MATCH (cluster)-[:MERGED_INTO]->(:Cluster) }
RETURN cluster.semlink_id AS cluster
