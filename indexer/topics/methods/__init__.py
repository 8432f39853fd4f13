"""The ways of discovering topics in unlabelled text."""
