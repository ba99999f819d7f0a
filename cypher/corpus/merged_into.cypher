UNWIND $clusters AS id
MATCH (cluster:Cluster {semlink_id: id})
OPTIONAL MATCH (cluster)<-[:MERGED_INTO]-(merged:Cluster)
WITH * WHERE merged.semlink_id IS NOT NULL
RETURN merged.semlink_id AS cluster, cluster.semlink_id AS survivor
