UNWIND $clusters AS id
MATCH (merged:Cluster)-[:MERGED_INTO]->(cluster:Cluster {semlink_id: id})
RETURN merged.semlink_id AS cluster, cluster.semlink_id AS survivor
