"""Small files made in memory, and frames as plain lists."""

import io

import openpyxl
import pandas as pd

import linreg


def read(content, saved_as="utf-8", **options):
    data = content.encode(saved_as) if isinstance(content, str) else content
    return linreg.read(io.BytesIO(data), **options)


def cells(dataset):
    """Each column as a list, with None for missing and dates in ISO form."""
    return {name: [_plain(cell) for cell in column] for name, column in dataset.frame.items()}


def _plain(cell):
    if pd.isna(cell):
        return None
    return str(cell).removesuffix(" 00:00:00") if isinstance(cell, pd.Timestamp) else cell


def notes(dataset):
    return "\n".join(dataset.notes)


def column(*texts, separator=";", **options):
    """A file in which column `x` holds these cells."""
    rows = "".join(f"r{index}{separator}{text}\n" for index, text in enumerate(texts))
    return read(f"name{separator}x\n{rows}", **options)


def workbook(sheets, merged=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for span in merged:
        sheet.merge_cells(span)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
