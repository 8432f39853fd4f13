"""Where an index lives: Whoosh in a folder, or an Elasticsearch or OpenSearch server."""
