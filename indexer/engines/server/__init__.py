"""The engine on an Elasticsearch or OpenSearch server."""
