UNWIND $documents AS id
MATCH (document:Document {semlink_id: id})
RETURN document.semlink_id AS document, document.name AS name, document.corpus AS corpus,
       document.properties AS properties, document.evidence_layout IS NOT NULL AS has_evidence
