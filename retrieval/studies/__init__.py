"""What a corpus's words say of it: keywords, adjective classes and LSA."""
