MATCH (correction:Correction)
WHERE correction.semlink_id >= 0 AND correction.corpus = $corpus AND correction.kind <> 'new'
DETACH DELETE correction
