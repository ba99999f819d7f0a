// Each mention's score and scope as a NIL, the scope it has now, and its cluster if an earlier run gave it one.
UNWIND $documents AS id
MATCH (:Document {semlink_id: id})-[:HAS_MENTION]->(m:Mention)
WHERE m.semlink_id IS NOT NULL
OPTIONAL MATCH (m)-[:IN_CLUSTER]->(cluster:Cluster)
RETURN m.semlink_id AS mention, m.text AS text, m.nil_score AS score, m.nil_scope AS nil_scope, m.scope AS scope,
       coalesce(cluster.semlink_id, -1) AS cluster
