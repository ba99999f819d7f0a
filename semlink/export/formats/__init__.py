"""One module a format. Each writes a document at a time."""
