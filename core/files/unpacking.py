"""This module opens gzips and zips, within the limits on size and on the number of files."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from core import limits
from core.errors import InputError, LimitError, quoted
from core.requests import Source

GZIP_MAGIC, ZIP_MAGIC, ZIP_ENTRY = b"\x1f\x8b", b"PK\x03\x04", b"PK\x01\x02"
DOCUMENT_PARTS = {"xl/workbook.xml", "[Content_Types].xml", "mimetype"}  # Office documents are zips too.
HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/)")
DAMAGED_ARCHIVE = (OSError, EOFError, OverflowError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile)


def describe_source(source: Source) -> str:
    """Return the words by which a message refers to a Source."""
    return quoted(source.name) if source.name else "the text"


def unpack(sources: Iterable[Source], damaged: list[InputError] | None = None) -> Iterator[Source]:
    """Yield the plain files among the sources and inside their gzips and zips, by name. A workbook stays whole.

    An archive that cannot be unpacked is refused or, if a list of the `damaged` is given, added to that.
    """
    bytes_left = limits.UNPACKED_BYTES
    for source in sources:
        if len(source.data) > limits.FILE_BYTES:
            raise LimitError(
                f"{describe_source(source)} is over the limit of {limits.FILE_BYTES // limits.MIB} MiB for a file."
            )
        try:
            for file, size in _contents(source, bytes_left):
                bytes_left -= size
                yield file
        except DAMAGED_ARCHIVE:
            error = InputError(
                f"{describe_source(source)} is damaged or locked and cannot be unpacked. Pack it again as a zip."
            )
            if damaged is None:
                raise error from None
            damaged.append(error)


def _contents(source: Source, bytes_left: int, nested: bool = False) -> Iterator[tuple[Source, int]]:
    """Yield each file with its unpacked size. A zip inside a zip is not opened."""
    if source.data.startswith(GZIP_MAGIC):
        data = gzip.GzipFile(fileobj=io.BytesIO(source.data)).read(bytes_left + 1)
        _check_size(source, len(data), bytes_left)
        yield Source(source.name.removesuffix(".gz"), data), len(data)
    elif source.data.startswith(ZIP_MAGIC):
        archive, size = open_zip(source, bytes_left)
        if nested or DOCUMENT_PARTS.intersection(archive.namelist()):
            yield source, size
            return
        for member in _users_files(source, archive):
            for file, size in _contents(member, bytes_left, nested=True):
                bytes_left -= size
                yield file, size
    else:
        _check_size(source, len(source.data), bytes_left)
        yield source, len(source.data)


def open_zip(source: Source, bytes_left: int) -> tuple[zipfile.ZipFile, int]:
    """Open a zip that is within the limits, and return it with the size that it unpacks to."""
    # Opening takes seconds with a huge directory. Folders and macOS's hidden twins are entries too, hence the slack.
    _check_file_count(source, source.data.count(ZIP_ENTRY) // 3)
    archive = zipfile.ZipFile(io.BytesIO(source.data))
    size = sum(member.file_size for member in archive.infolist())
    _check_size(source, size, bytes_left)
    return archive, size


def _users_files(source: Source, archive: zipfile.ZipFile) -> Iterator[Source]:
    """Yield a zip's files by name, without hidden ones, and without the folders that they all share."""
    members = [member for member in archive.infolist() if not member.is_dir() and not HIDDEN.search(member.filename)]
    _check_file_count(source, len(members))
    members.sort(key=lambda member: member.filename)
    folder = _shared_folder(members[0].filename, members[-1].filename) if members else ""
    for member in members:
        yield Source(member.filename.removeprefix(folder), read_member(archive, member))


def _shared_folder(first: str, last: str) -> str:
    """Return the deepest folder that holds the first and the last of some sorted paths, and so holds them all."""
    folder = ""
    for part in first.split("/")[:-1]:
        if not last.startswith(f"{folder}{part}/"):
            break
        folder += f"{part}/"
    return folder


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Read no more than the size that the member claims, which zipfile can enforce only for deflate."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _check_file_count(source: Source, count: int) -> None:
    if count > limits.ARCHIVE_FILES:
        raise LimitError(f"{describe_source(source)} holds more than the limit of {limits.ARCHIVE_FILES:,} files.")


def _check_size(source: Source, size: int, bytes_left: int) -> None:
    if size > bytes_left:
        most = limits.UNPACKED_BYTES // limits.MIB
        raise LimitError(f"{describe_source(source)} unpacks to more than the limit of {most} MiB.")
