"""Tell property adjectives ("grey donkey") from relational ones ("economic crisis")."""
