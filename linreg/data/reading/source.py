"""The bytes of a path or an open file."""

import mmap
import os
from pathlib import Path
from typing import BinaryIO

from linreg import limits, words
from linreg.data.reading.grid import Content, check_size
from linreg.errors import DataError

Source = str | os.PathLike[str] | BinaryIO

_BYTES_WORTH_MAPPING = 1 << 23


def load(source: Source) -> Content:
    """The whole file. Its size is checked before it is read."""
    try:
        data = _load_path(Path(source)) if isinstance(source, str | os.PathLike) else _load_file(source)
    except DataError:
        raise
    except (OSError, ValueError) as error:
        name, cause = getattr(source, "name", source), getattr(error, "strerror", None) or error
        raise DataError(f"The file {words.code(name)} cannot be read: {words.code(cause)}.") from None
    if not data:
        raise DataError("The file is empty. Choose a file that holds a table.")
    return data


def _load_path(path: Path) -> Content:
    with path.open("rb") as file:
        size = path.stat().st_size
        check_size(size, "The file")
        if size < _BYTES_WORTH_MAPPING:
            return _load_file(file)
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _load_file(file: BinaryIO) -> bytes:
    if not hasattr(file, "seekable") or not isinstance(file.read(0), bytes):
        raise DataError("The source must be a path, or a file that is open in binary mode.")
    if file.seekable():
        size = file.seek(0, os.SEEK_END)
        check_size(size, "The file")
        file.seek(0)
        return file.read(size)
    data = file.read(limits.MAX_FILE_BYTES + 1)
    check_size(len(data), "The file")
    return data
