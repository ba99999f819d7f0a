MATCH (home:SemlinkHome {semlink_id: 0})
RETURN home.record AS record
