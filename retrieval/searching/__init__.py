"""Find indexed sentences by a question or by their claims, and relations by their words."""
