"""A Fit and what follows from it."""
