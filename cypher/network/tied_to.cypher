// The mentions of other documents that are tied to the given ones.
UNWIND $documents AS id
MATCH (:Document {semlink_id: id})-[:HAS_MENTION]->(m:Mention)-[:TIE]-(other:Mention)
WHERE other.document <> m.document
RETURN DISTINCT other.semlink_id AS mention
