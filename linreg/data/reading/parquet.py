"""Parquet files, which declare their names and types."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from linreg import words
from linreg.data.reading.grid import Cells, Content, Grid, check_size
from linreg.errors import DataError

_UNPACKED = "The Parquet file, once unpacked,"


def read_parquet(data: Content) -> tuple[list[str], Grid]:
    """The column names, and the columns as float64, timestamps, dictionaries or text."""
    try:
        return _read(pa.py_buffer(data))
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise DataError("The Parquet file is damaged or cut short. Save it again.") from error


def _read(data: pa.Buffer) -> tuple[list[str], Grid]:
    from pyarrow import parquet

    metadata = parquet.read_metadata(data)
    groups = (metadata.row_group(index) for index in range(metadata.num_row_groups))
    check_size(sum(group.total_byte_size for group in groups), _UNPACKED)
    check_size(8 * metadata.num_rows * metadata.num_columns, _UNPACKED)
    fields = [field for field in metadata.schema.to_arrow_schema() if not field.name.startswith("__index_")]
    flat = [field for field in fields if not types.is_nested(field.type)]
    wanted = list(dict.fromkeys(field.name for field in flat))

    # Repeated text is stored once, so its true size shows only when it is read as a dictionary.
    table = parquet.ParquetFile(data, read_dictionary=wanted).read(wanted)
    check_size(sum(_unpacked_size(chunk) for cells in table.columns for chunk in cells.chunks), _UNPACKED)
    declared = {field.name for field in flat if types.is_dictionary(field.type)}
    columns = [
        _text(cells).dictionary_encode() if name in declared else _simplify(cells)
        for name, cells in zip(table.column_names, table.columns, strict=True)
    ]
    nested = [field.name for field in fields if types.is_nested(field.type)]
    notes = [f"Left out for holding lists or records: {words.names(nested)}."] if nested else []
    return table.column_names, Grid(columns, np.arange(1, len(table) + 1), notes=notes)


def _unpacked_size(chunk: pa.Array) -> int:
    if types.is_dictionary(chunk.type):
        return pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0
    return chunk.nbytes


def _simplify(cells: Cells) -> Cells:
    kind = cells.type
    if types.is_timestamp(kind) or types.is_date(kind):
        return cells.cast(pa.timestamp("us"), safe=False)
    if types.is_duration(kind):
        return pa.chunked_array([cells.to_numpy() / np.timedelta64(1, "s")])
    if types.is_floating(kind) or types.is_boolean(kind) or types.is_integer(kind):
        try:
            return cells.cast(pa.float64())
        except pa.ArrowInvalid:  # Integers beyond 2⁵³ are codes, as they are in a text file.
            pass
    if types.is_decimal(kind):  # Through text, which rounds correctly.
        return cells.cast(pa.string()).cast(pa.float64())
    return _text(cells)


def _text(cells: Cells) -> Cells:
    try:
        return cells.cast(pa.string()).fill_null("")
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):  # Raw bytes and UUIDs.
        return pa.chunked_array(
            [["" if cell is None else str(cell) for cell in cells.to_pylist()]], pa.string()
        )
