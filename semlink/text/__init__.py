"""A user's files to documents, and text to tokens, sentences and lemmas."""
