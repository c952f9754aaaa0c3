"""A Report's blocks as lines of plain, fixed-width text."""

import re
import unicodedata

from core.report import Bullets, Code, Table, Text
from core.wording import printable

FIGURE = re.compile(r"[-+−<>~$€±]*[\d.,]*\d[\d.,%*?/\-– ]*(tix)?|[-–—·]?")


def width(text: str) -> int:
    """Columns that the text fills in a fixed-width font."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def block_lines(block: Text | Bullets | Code | Table) -> list[str]:
    """A block without its title."""
    if isinstance(block, Table):
        return table_lines(block)
    if isinstance(block, Bullets):
        return [printable(f"- {item}") for item in block.items]
    return printable(f"{block.lead} {block.text}".strip() if isinstance(block, Text) else block.text).split("\n")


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
