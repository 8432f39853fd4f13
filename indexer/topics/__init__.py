"""Learn topics, each of which ends as a document of weighted terms."""
