"""A stored corpus in other formats."""
