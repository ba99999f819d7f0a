UNWIND $ids AS id
MATCH (cluster:Cluster {semlink_id: id})
DETACH DELETE cluster
