"""Evaluate cutoffs: against labels, or by how uniform the topics are."""
