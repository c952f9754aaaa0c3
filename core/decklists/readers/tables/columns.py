"""Find a table's columns by their headings, and read their cells."""

import re

from core.decklists.readers.card_finder import CardFinder
from core.files.tables import Row

WORDS = re.compile(r"[^\W_]+")


def heading_words(heading: str) -> str:
    """Return a heading's words in lower case, without punctuation."""
    return " ".join(WORDS.findall(heading[:200].casefold()))


def find_column(header: Row, *patterns: str, besides: tuple[int | None, ...] = ()) -> int | None:
    """Return the first column whose whole heading matches the first pattern, or else the second, and so on."""
    headings = [heading_words(cell) for cell in header.cells]
    for pattern in patterns:
        for column, heading in enumerate(headings):
            if column not in besides and re.fullmatch(pattern, heading):
                return column
    return None


def cell(row: Row, column: int | None) -> str:
    """Return a row's cell in a column, which is empty if the row is short or the table has no such column."""
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def rejoin_name(row: Row, name: int, width: int, finder: CardFinder) -> Row:
    """Return the row with its name in one cell. A row typed by hand may not quote a name that holds a comma."""
    after = name + 1
    if len(row.cells) <= width or not cell(row, after):
        return row
    joined = f"{cell(row, name)}, {cell(row, after)}"
    overflows = after == width and not finder.find(cell(row, name)).card
    if overflows or finder.pool.find(joined):
        return Row(row.line, [*row.cells[:name], joined, *row.cells[after + 1 :]])
    return row


def result_column(header: Row, *besides: int | None) -> int | None:
    places = r"(final |your )?(result|place|placing|placement|rank|standing|finish|position)s?"
    return find_column(
        header, places, r"(match |final )?record( .*)?|w l( d)?", r"(match )?points|pts", besides=besides
    )


def result(row: Row, header: Row, column: int | None) -> str:
    """Return a player's result. A bare number is a place, unless its column holds points."""
    written = cell(row, column)
    points = written.isdigit() and heading_words(cell(header, column)).endswith(("points", "pts"))
    return f"{written} points" if points else written
