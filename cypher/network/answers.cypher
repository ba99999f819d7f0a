// What an earlier run answered. A tranche that can be reopened lists its members at its first mention.
UNWIND $mentions AS id
MATCH (m:Mention {semlink_id: id})
OPTIONAL MATCH (m)-[answer:IN_CLUSTER]->(cluster:Cluster)
OPTIONAL MATCH (cluster)-[:DENOTES]->(concept:Concept)
WITH * WHERE answer.tranche IS NOT NULL
RETURN m.semlink_id AS mention, cluster.semlink_id AS cluster, coalesce(concept.semlink_id, -1) AS concept,
       answer.confidence AS confidence, answer.tranche AS tranche, answer.optimal AS optimal, answer.members AS members
