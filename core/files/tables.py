"""This module reads the rows of delimited text and of workbooks, and writes CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import starmap
from typing import NamedTuple

from core import limits
from core.errors import InputError, LimitError
from core.files.text import iter_lines
from core.files.unpacking import DAMAGED_ARCHIVE, ZIP_MAGIC, describe_source, open_zip, read_member
from core.reporting.wording import printable
from core.requests import Source

FORMULA = re.compile(r"\s*[=+\-@]")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?%?")


class Row(NamedTuple):
    """This holds a row's cells, and the number of the line or row on which the user will find it."""

    line: int
    cells: list[str]


def text_rows(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows of delimited text that hold anything, with their cells trimmed."""
    ended = False

    def text_lines() -> Iterator[str]:
        nonlocal ended
        yield from (f"{line}\n" for line in iter_lines(text))
        ended = True

    reader = csv.reader(text_lines(), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if ended:  # Only an open quotation makes the reader look past a row's last line.
                raise csv.Error
            if any(trimmed := [cell.strip() for cell in cells]):
                yield Row(line, trimmed)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"Line {line} has a cell that never ends. Look for a lone quotation mark.") from None


def is_workbook(source: Source) -> bool:
    if not source.data.startswith(ZIP_MAGIC):
        return False
    try:
        return "xl/workbook.xml" in open_zip(source, limits.UNPACKED_BYTES)[0].namelist()
    except DAMAGED_ARCHIVE:
        return False


def read_sheets(source: Source) -> Iterator[tuple[str, Iterator[Row]]]:
    """Yield each visible sheet of a workbook: its name, and the rows that hold anything, as text."""
    from core.files.xlsx import Workbook  # Slow to import, and rarely needed.

    def rows(part: str) -> Iterator[Row]:
        with _reading_workbook(source):
            yield from starmap(Row, workbook.rows(part))

    with _reading_workbook(source):
        archive, _ = open_zip(source, limits.UNPACKED_BYTES)
        for member in archive.infolist():
            read_member(archive, member)  # A part that lies about its size fails here, before it is unpacked whole.
        workbook = Workbook(archive)
        cells = sum(map(workbook.count_filled_cells, workbook.visible_sheets.values()))
    if cells > limits.WORKBOOK_CELLS:
        raise LimitError(
            f"{describe_source(source)} has {cells:,} filled cells, "
            f"and the limit for a workbook is {limits.WORKBOOK_CELLS:,}. "
            "Save it as CSV, or delete the columns that are not needed."
        )
    for name, part in workbook.visible_sheets.items():
        yield name, rows(part)


@contextmanager
def _reading_workbook(source: Source) -> Iterator[None]:
    """Turn whatever a damaged workbook raises into a message that the user can act on."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception:  # A damaged part can fail in many ways.
        raise InputError(
            f"{describe_source(source)} is not a workbook that can be read. Save it again as .xlsx or as CSV."
        ) from None


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Write CSV that a spreadsheet opens safely: text that would run as a formula gets an apostrophe first."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [_without_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue().encode("utf-8-sig")


def _without_formula(text: str) -> str:
    text = printable(text)
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else text
