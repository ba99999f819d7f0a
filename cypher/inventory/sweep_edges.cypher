// The inventory's edges of every build but one. Edges that users added have no build, and stay.
MATCH (concept:Concept)-[edge:LINKS_TO]->(:Concept)
WHERE concept.semlink_id >= $low AND concept.semlink_id <= $high AND edge.semlink_build <> $build
DELETE edge;

MATCH (concept:Concept)-[edge:IN_CATEGORY]->(:Category)
WHERE concept.semlink_id >= $low AND concept.semlink_id <= $high AND edge.semlink_build <> $build
DELETE edge;

MATCH (:Alias)-[edge:NAMES]->(concept:Concept)
WHERE concept.semlink_id >= $low AND concept.semlink_id <= $high AND edge.semlink_build <> $build
DELETE edge
