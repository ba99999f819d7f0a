// The given documents as they were handed in.
UNWIND $documents AS id
MATCH (document:Document {semlink_id: id})
RETURN document.semlink_id AS document, document.name AS name, document.lang AS lang, document.text AS text,
       document.properties AS properties, document.given AS given
