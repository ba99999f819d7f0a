"""Tranches, constraints and the integer program. Knows numbers, not text or databases."""
