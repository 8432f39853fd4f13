"""A scan as a bill of materials, a notice file or a table."""
