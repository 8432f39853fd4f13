"""One reader for each document format. Each imports its library when it is first used."""
