"""Latent Semantic Analysis: which words does a corpus use in the same kind of paragraph?"""
