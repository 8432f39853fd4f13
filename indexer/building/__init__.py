"""Stream a corpus through reading, extraction and classification into an engine."""
