"""The `licet` command: each subcommand parses, calls the library and renders."""
