MATCH (concept:Concept {semlink_id: $concept})
DETACH DELETE concept
