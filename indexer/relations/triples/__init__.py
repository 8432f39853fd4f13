"""The triples of a sentence whose structure is known, each with its stance, actor and quotation."""
