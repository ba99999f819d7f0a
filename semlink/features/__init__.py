"""Observed predicates as arrays, one module a family."""
