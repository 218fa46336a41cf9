"""Textbook factorizations, each a generator of steps."""
