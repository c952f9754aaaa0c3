"""Bytes in and out: unpacking, decoding, table rows with their line numbers, and writing CSV."""

import csv
import gzip
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from bs4 import UnicodeDammit

from core import limits
from core.errors import InputError, quoted
from core.requests import Source
from core.wording import printable

GZIP_MAGIC, ZIP_MAGIC = b"\x1f\x8b", b"PK\x03\x04"
DAMAGED_ARCHIVE = (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile)
FORMULA = re.compile(r"\s*[=+\-@]")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?%?")


class Row(NamedTuple):
    line: int
    cells: list[str]


def title(source: Source) -> str:
    """How a message refers to a Source."""
    return quoted(source.name) if source.name else "the text"


def unpack(sources: Iterable[Source]) -> Iterator[Source]:
    """The plain files among the sources and inside their gzips and zips, by name. A workbook stays whole."""
    room = limits.UNPACKED_BYTES
    for source in sources:
        if len(source.data) > limits.FILE_BYTES:
            raise InputError(f"{title(source)} is over the limit of {limits.FILE_BYTES // limits.MIB} MiB for a file.")
        try:
            for file in _contents(source, room):
                room -= len(file.data)
                yield file
        except DAMAGED_ARCHIVE:
            raise InputError(f"{title(source)} is damaged or locked and cannot be unpacked. Pack it again.") from None


def _contents(source: Source, room: int, in_zip: bool = False) -> Iterator[Source]:
    if source.data.startswith(GZIP_MAGIC):
        data = gzip.GzipFile(fileobj=io.BytesIO(source.data)).read(room + 1)
        _check_room(source, len(data), room)
        yield Source(source.name.removesuffix(".gz"), data)
    elif source.data.startswith(ZIP_MAGIC) and not in_zip and not is_workbook(source):
        archive = zipfile.ZipFile(io.BytesIO(source.data))
        members = sorted(filter(_is_users_file, archive.infolist()), key=lambda member: member.filename)
        if len(members) > limits.ARCHIVE_FILES:
            raise InputError(f"{title(source)} holds more than the limit of {limits.ARCHIVE_FILES:,} files.")
        _check_room(source, sum(member.file_size for member in members), room)
        for member in members:
            for file in _contents(Source(member.filename, archive.read(member)), room, in_zip=True):
                room -= len(file.data)
                yield file
    else:
        _check_room(source, len(source.data), room)
        yield source


def _is_users_file(member: zipfile.ZipInfo) -> bool:
    parts = PurePosixPath(member.filename).parts
    return not member.is_dir() and not any(part.startswith(".") or part == "__MACOSX" for part in parts)


def _check_room(source: Source, size: int, room: int) -> None:
    if size > room:
        raise InputError(
            f"{title(source)} unpacks to more than the limit of {limits.UNPACKED_BYTES // limits.MIB} MiB."
        )


def decode(source: Source) -> str:
    """A file's text, with plain line ends."""
    text = UnicodeDammit(source.data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError(f"{title(source)} is not text. Pictures and PDFs cannot be read: paste or export the text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def lines(text: str) -> list[str]:
    """The lines of a text. In one with no line breaks, `;` separates them."""
    return text.split("\n") if "\n" in text.strip() else text.strip().split(";")


def text_rows(text: str, separator: str) -> Iterator[Row]:
    """The rows of delimited text that hold anything, with cells trimmed."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(trimmed := [cell.strip() for cell in cells]):
                yield Row(line, trimmed)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"Line {line} has a cell that never ends. Look for a lone quotation mark.") from None


def is_workbook(source: Source) -> bool:
    return source.data.startswith(ZIP_MAGIC) and b"xl/workbook.xml" in source.data


def sheets(source: Source) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each visible sheet of a workbook: its name, and the rows that hold anything, as text."""
    import openpyxl  # Slow to import, and rarely needed.

    try:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(source.data)).infolist())
        _check_room(source, size, limits.UNPACKED_BYTES)
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=True)
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl raises many kinds on a damaged file.
        raise _damaged_workbook(source) from None
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _sheet_rows(sheet, source)


def _sheet_rows(sheet: Any, source: Source) -> Iterator[Row]:
    sheet.reset_dimensions()  # The size that a sheet claims is often wrong.
    try:
        for line, row in enumerate(sheet.iter_rows(), start=1):
            cells = [_cell_text(cell) for cell in row[: limits.TABLE_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(line, cells)
    except MemoryError:
        raise
    except Exception:
        raise _damaged_workbook(source) from None


def _damaged_workbook(source: Source) -> InputError:
    return InputError(f"{title(source)} is not a workbook that can be read. Save it again as .xlsx or as CSV.")


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100:.12g}%" if "%" in cell.number_format else f"{value:.12g}"
    return str(value).strip()


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV that a spreadsheet opens safely: text that would run as a formula gets an apostrophe first."""
    out = io.StringIO()
    csv.writer(out).writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    text = printable(text)
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else text
