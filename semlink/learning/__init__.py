"""Weights from labelled documents."""
