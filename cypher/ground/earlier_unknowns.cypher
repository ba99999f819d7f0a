// Feature 14 past a volume: the chains under the given keys that are NIL, or whose concept a correction brought.
UNWIND $keys AS id
MATCH (:NameKey {semlink_id: id})<-[:FILED_UNDER]-(m:Mention)
WITH DISTINCT m
WHERE NOT EXISTS { MATCH (m)-[:HAS_CONCEPT]->(:Concept) } OR EXISTS { MATCH (m)-[:OFFERED]->(:Concept) }
      OR EXISTS { MATCH (m)<-[:CORRECTS]-(:Correction) }
RETURN m.semlink_id AS mention, m.chain AS chain, m.head AS head, m.letters AS letters, m.is_person AS is_person,
       m.is_acronym AS is_acronym, m.leans_nil AS leans_nil
