"""The largest input that linreg takes. docs/input.md states the same figures."""

MAX_FILE_BYTES = 1_000_000_000
MAX_TERMS = 500
MAX_DESIGN_CELLS = 100_000_000
