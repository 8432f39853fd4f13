"""Rank a text's words against a background corpus, and make cloze tests of the best."""
