"""Bytes in and out: unpacking, decoding, table rows with their line numbers, and writing CSV."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import starmap
from typing import NamedTuple

from bs4 import UnicodeDammit

from core import limits
from core.errors import InputError, quoted
from core.requests import Source
from core.wording import printable

GZIP_MAGIC, ZIP_MAGIC, ZIP_ENTRY = b"\x1f\x8b", b"PK\x03\x04", b"PK\x01\x02"
NOT_TEXT = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", ZIP_MAGIC)
DOCUMENT_PARTS = {"xl/workbook.xml", "[Content_Types].xml", "mimetype"}  # Office documents are zips too.
HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/)")
PIECE = 65_536
DAMAGED_ARCHIVE = (OSError, EOFError, OverflowError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile)
FORMULA = re.compile(r"\s*[=+\-@]")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?%?")


class LimitError(InputError):
    """Input past a limit. It ends the whole job, where an unreadable file among others is only skipped."""


class Row(NamedTuple):
    line: int
    cells: list[str]


def title(source: Source) -> str:
    """How a message refers to a Source."""
    return quoted(source.name) if source.name else "the text"


def unpack(sources: Iterable[Source], damaged: list[InputError] | None = None) -> Iterator[Source]:
    """The plain files among the sources and inside their gzips and zips, by name. A workbook stays whole.

    An archive that cannot be unpacked is refused or, given a list of the `damaged`, added to that.
    """
    room = limits.UNPACKED_BYTES
    for source in sources:
        if len(source.data) > limits.FILE_BYTES:
            raise LimitError(f"{title(source)} is over the limit of {limits.FILE_BYTES // limits.MIB} MiB for a file.")
        try:
            for file, size in _contents(source, room):
                room -= size
                yield file
        except DAMAGED_ARCHIVE:
            error = InputError(f"{title(source)} is damaged or locked and cannot be unpacked. Pack it again as a zip.")
            if damaged is None:
                raise error from None
            damaged.append(error)


def _contents(source: Source, room: int, nested: bool = False) -> Iterator[tuple[Source, int]]:
    """Each file with its unpacked size. A zip inside a zip is not opened."""
    if source.data.startswith(GZIP_MAGIC):
        data = gzip.GzipFile(fileobj=io.BytesIO(source.data)).read(room + 1)
        _check_room(source, len(data), room)
        yield Source(source.name.removesuffix(".gz"), data), len(data)
    elif source.data.startswith(ZIP_MAGIC):
        archive, size = _open_zip(source, room)
        if nested or DOCUMENT_PARTS.intersection(archive.namelist()):
            yield source, size
            return
        for member in _users_files(source, archive):
            for file, size in _contents(member, room, nested=True):
                room -= size
                yield file, size
    else:
        _check_room(source, len(source.data), room)
        yield source, len(source.data)


def _open_zip(source: Source, room: int) -> tuple[zipfile.ZipFile, int]:
    """A zip that is within the limits, and the size that it unpacks to."""
    # Opening takes seconds with a huge directory. Folders and macOS's hidden twins are entries too, hence the slack.
    _check_file_count(source, source.data.count(ZIP_ENTRY) // 3)
    archive = zipfile.ZipFile(io.BytesIO(source.data))
    size = sum(member.file_size for member in archive.infolist())
    _check_room(source, size, room)
    return archive, size


def _users_files(source: Source, archive: zipfile.ZipFile) -> Iterator[Source]:
    """A zip's files by name, without hidden ones, and without the folders that they all share."""
    members = [member for member in archive.infolist() if not member.is_dir() and not HIDDEN.search(member.filename)]
    _check_file_count(source, len(members))
    members.sort(key=lambda member: member.filename)
    folder = members[0].filename if members else ""
    while folder and not (folder.endswith("/") and members[-1].filename.startswith(folder)):
        folder = folder[: folder.rfind("/", 0, -1) + 1]
    for member in members:
        yield Source(member.filename.removeprefix(folder), _read_member(archive, member))


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than the size that the member claims. Of the packing methods, zipfile can hold only deflate to it."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _check_file_count(source: Source, count: int) -> None:
    if count > limits.ARCHIVE_FILES:
        raise LimitError(f"{title(source)} holds more than the limit of {limits.ARCHIVE_FILES:,} files.")


def _check_room(source: Source, size: int, room: int) -> None:
    if size > room:
        most = limits.UNPACKED_BYTES // limits.MIB
        raise LimitError(f"{title(source)} unpacks to more than the limit of {most} MiB.")


def decode(source: Source) -> str:
    """A file's text, with plain line ends."""
    if source.data.startswith(NOT_TEXT):
        raise _not_text(source)
    text = UnicodeDammit(source.data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise _not_text(source)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _not_text(source: Source) -> InputError:
    return InputError(
        f"{title(source)} is not plain text. Pictures, PDFs and documents cannot be read: "
        "paste the text, or save it as .txt, .csv or .xlsx."
    )


def lines(text: str) -> list[str]:
    """The lines of a text. In one with no line breaks, `;` separates them."""
    return text.split("\n") if "\n" in text.strip() else text.strip().split(";")


def iter_lines(text: str) -> Iterator[str]:
    """The text between line breaks, a piece at a time, so that a huge text is not held twice."""
    start = 0
    while (end := text.find("\n", start + PIECE)) >= 0:
        yield from text[start:end].split("\n")
        start = end + 1
    yield from text[start:].split("\n")


def text_rows(text: str, separator: str) -> Iterator[Row]:
    """The rows of delimited text that hold anything, with cells trimmed."""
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
        return "xl/workbook.xml" in _open_zip(source, limits.UNPACKED_BYTES)[0].namelist()
    except DAMAGED_ARCHIVE:
        return False


def sheets(source: Source) -> Iterator[tuple[str, Iterator[Row]]]:
    """Yield each visible sheet of a workbook: its name, and the rows that hold anything, as text."""
    from core.xlsx import Workbook  # Slow to import, and rarely needed.

    def rows(part: str) -> Iterator[Row]:
        with _reading_workbook(source):
            yield from starmap(Row, workbook.rows(part))

    with _reading_workbook(source):
        archive, _ = _open_zip(source, limits.UNPACKED_BYTES)
        for member in archive.infolist():
            _read_member(archive, member)  # A part that lies about its size fails here, before it is unpacked whole.
        workbook = Workbook(archive)
        cells = sum(map(workbook.count_filled_cells, workbook.visible_sheets.values()))
    if cells > limits.WORKBOOK_CELLS:
        raise LimitError(
            f"{title(source)} has {cells:,} filled cells, and the limit for a workbook is {limits.WORKBOOK_CELLS:,}. "
            "Save it as CSV, or delete the columns that are not needed."
        )
    for name, part in workbook.visible_sheets.items():
        yield name, rows(part)


@contextmanager
def _reading_workbook(source: Source) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception:  # A damaged part can fail in many ways.
        raise InputError(
            f"{title(source)} is not a workbook that can be read. Save it again as .xlsx or as CSV."
        ) from None


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV that a spreadsheet opens safely: text that would run as a formula gets an apostrophe first."""
    out = io.StringIO()
    csv.writer(out).writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    text = printable(text)
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else text
