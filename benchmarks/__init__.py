"""Measurements of licet's quality and speed beside its peers."""
