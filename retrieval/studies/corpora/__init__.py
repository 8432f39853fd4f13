"""What keywords, adjective classes and LSA all need of a corpus."""
