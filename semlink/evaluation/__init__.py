"""Gold labels, and scores against them."""
