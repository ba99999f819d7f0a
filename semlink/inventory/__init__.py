"""Pages and users' tables to the inventory's tables, and those to the mapped index."""
