"""Which packages are here, and what is each licensed under?"""
