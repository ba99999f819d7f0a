MERGE (home:SemlinkHome {semlink_id: 0})
SET home.record = $record
