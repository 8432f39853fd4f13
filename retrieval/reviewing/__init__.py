"""Read one license: what it allows, what it demands, and which sentences are not standard."""
