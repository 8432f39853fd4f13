"""Label sentences and train the reader. docs/reader.md gives the commands."""
