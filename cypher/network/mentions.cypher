// Each mention, with its score and scope as a NIL and the scope that it has now.
UNWIND $mentions AS id
MATCH (m:Mention {semlink_id: id})
RETURN m.semlink_id AS mention, m.text AS text, m.lemma AS lemma, m.start_offset AS start_offset,
       m.end_offset AS end_offset, m.sentence AS sentence, m.is_name AS is_name, m.is_person AS is_person,
       m.is_acronym AS is_acronym, m.nil_score AS score, m.nil_scope AS nil_scope, m.scope AS scope
