"""The engine in a folder: Whoosh searches topics and relations, and SQLite holds the records."""
