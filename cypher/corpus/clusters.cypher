// Those of the given clusters that exist. A NIL cluster has the concept -1, and one that was not merged is its own survivor.
UNWIND $clusters AS id
MATCH (cluster:Cluster {semlink_id: id})
OPTIONAL MATCH (cluster)-[:DENOTES]->(concept:Concept)
OPTIONAL MATCH (cluster)-[:MERGED_INTO]->(survivor:Cluster)
RETURN cluster.semlink_id AS cluster, cluster.label AS label, cluster.corpus AS corpus,
       coalesce(concept.semlink_id, -1) AS concept, coalesce(survivor.semlink_id, cluster.semlink_id) AS survivor
