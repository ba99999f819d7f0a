"""Formulas, weights, variants, and their file."""
