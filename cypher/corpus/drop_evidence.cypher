// The layout goes first, since a document without one is taken to have no evidence.
UNWIND $documents AS id
MATCH (document:Document {semlink_id: id})
SET document.evidence_layout = NULL;

UNWIND $documents AS id
MATCH (document:Document {semlink_id: id})
OPTIONAL MATCH (document)-[:HAS_MENTION]->(m:Mention)
SET m.evidence = NULL
