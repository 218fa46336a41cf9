"""The solver table, and the exact solver with its Gram summary."""
