"""Spotting, name variants and candidates."""
