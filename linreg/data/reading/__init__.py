"""Tables as people save them: bytes, then a grid of cells, then a header and rows, then typed columns."""

from linreg.data.reading.options import COLUMN_READINGS, ENCODINGS, SEPARATORS
from linreg.data.reading.reader import read

__all__ = ["COLUMN_READINGS", "ENCODINGS", "SEPARATORS", "read"]
