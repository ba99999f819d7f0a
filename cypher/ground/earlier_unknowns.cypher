// Feature 14 past a volume: the chains under the given keys that are NIL, or whose concept a correction brought.
UNWIND $keys AS id
MATCH (key:NameKey {semlink_id: id})
OPTIONAL MATCH (key)<-[:FILED_UNDER]-(m:Mention)
OPTIONAL MATCH (m)-[link:HAS_CONCEPT]->(:Concept)
OPTIONAL MATCH (m)-[offer:OFFERED]->(:Concept)
OPTIONAL MATCH (m)<-[correction:CORRECTS]-(:Correction)
WITH * WHERE m.semlink_id IS NOT NULL
         AND (link.confidence IS NULL OR offer.correction IS NOT NULL OR correction.side IS NOT NULL)
RETURN m.semlink_id AS mention, m.chain AS chain, m.text AS text, m.head AS head, m.letters AS letters,
       m.is_person AS is_person, m.is_acronym AS is_acronym, m.leans_nil AS leans_nil, m.context AS context
