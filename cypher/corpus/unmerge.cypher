UNWIND $clusters AS id
MATCH (:Cluster {semlink_id: id})-[merged:MERGED_INTO]->(:Cluster)
DELETE merged
