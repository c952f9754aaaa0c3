"""This module lays a Report's blocks out as lines of plain, fixed-width text."""

import re
import unicodedata
from datetime import UTC, datetime

from core.reporting.report import Bullets, Code, Link, Table, Text
from core.reporting.wording import printable

FIGURE = re.compile(r"[-+−<>~$€±]*[\d.,]*\d[\d.,%*?/\-– ]*(tix)?|[-–—·]?")


def width(text: str) -> int:
    """Count the columns that the text fills in a fixed-width font."""
    if text.isascii():
        return len(text)
    spacing = [character for character in text if not unicodedata.combining(character)]
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)


def block_lines(block: Text | Bullets | Code | Table) -> list[str]:
    """Return a block's lines, without its title."""
    if isinstance(block, Table):
        return table_lines(block)
    if isinstance(block, Bullets):
        items = (f"{item.text} {item.url}" if isinstance(item, Link) else item for item in block.items)
        return [printable(f"- {item}") for item in items]
    if isinstance(block, Code):
        return printable(block.text).split("\n")
    moment = f"{datetime.fromtimestamp(block.moment, UTC):%Y-%m-%d %H:%M} UTC" if block.moment else ""
    return printable(" ".join(filter(None, [block.lead, block.text, moment]))).split("\n")


def table_lines(table: Table) -> list[str]:
    rows = [table.header, *table.rows] if any(table.header) else table.rows
    cells = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    columns = range(max(map(len, cells), default=0))
    widths = [max(width(row[at]) for row in cells if at < len(row)) for at in columns]
    figures = [all(FIGURE.fullmatch(row[at]) for row in table.rows if at < len(row)) for at in columns]

    def padded(at: int, cell: str) -> str:
        padding = " " * (widths[at] - width(cell))
        return padding + cell if figures[at] else cell + padding

    return [" ".join(padded(at, cell) for at, cell in enumerate(row)).rstrip() for row in cells]
