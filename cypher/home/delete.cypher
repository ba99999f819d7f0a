MATCH (home:SemlinkHome {semlink_id: 0})
DETACH DELETE home
