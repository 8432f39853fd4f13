"""Write what an index holds in formats that other tools read."""
