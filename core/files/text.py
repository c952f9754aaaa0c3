"""This module turns a file's bytes into text, and text into lines."""

from collections.abc import Iterator

from core.errors import InputError
from core.files.unpacking import ZIP_MAGIC, describe_source
from core.requests import Source

NOT_TEXT = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", ZIP_MAGIC)
PIECE_CHARACTERS = 65_536


def decode_text(source: Source) -> str:
    """Return a file's text, with plain line ends."""
    from bs4 import UnicodeDammit  # Slow to import, and many commands read no file.

    if source.data.startswith(NOT_TEXT):
        raise _not_text(source)
    text = UnicodeDammit(source.data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise _not_text(source)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _not_text(source: Source) -> InputError:
    return InputError(
        f"{describe_source(source)} is not plain text. Pictures, PDFs and documents cannot be read: "
        "paste the text, or save it as .txt, .csv or .xlsx."
    )


def split_lines(text: str) -> list[str]:
    """Split text into lines. In text with no line breaks, `;` separates them."""
    return text.split("\n") if "\n" in text.strip() else text.strip().split(";")


def iter_lines(text: str) -> Iterator[str]:
    """Yield the text between line breaks, splitting a piece at a time so that a huge text is not held twice."""
    start = 0
    while (end := text.find("\n", start + PIECE_CHARACTERS)) >= 0:
        yield from text[start:end].split("\n")
        start = end + 1
    yield from text[start:].split("\n")
