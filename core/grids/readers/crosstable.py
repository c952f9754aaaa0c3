"""This module reads rows of cells with my decks down the side and theirs along the top."""

import re
from collections.abc import Iterator
from itertools import islice

from core import limits
from core.errors import InputError, quoted
from core.files.tables import Row
from core.grids import deck_names
from core.grids.grid import Grid
from core.grids.readers.cells import Figure, Number, is_gap, is_word, parse_figure, read_cell, to_cells
from core.reporting.wording import clipped, listed, plural

MOST_ROWS = limits.GRID_DECKS + 60  # With room for titles and totals.
MOST_CELLS = limits.TABLE_COLUMNS
EVEN_CHANCES = {Number(50, percent=False), Number(50, percent=True), Number(0.5, percent=False)}
PROSE = re.compile(r":|^[#*]|\.$|(?: [^ ]+){4}")
VERSUS_FIRST = re.compile(r"^(?:vs\.?|versus) (?=.)", re.IGNORECASE)


def read(source: Iterator[Row], notes: list[str], in_sheet: bool) -> Grid:
    """Read the rows as a grid. In a sheet, unlike in text, a row that stops early has left its last cells empty."""
    rows = list(islice(source, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS or any(any(row.cells[MOST_CELLS:]) for row in rows):
        raise deck_names.too_many_decks()
    longest = max(len(row.cells) for row in rows) if in_sheet else 0
    rows = [Row(line, cells[:MOST_CELLS] + [""] * (longest - len(cells))) for line, cells in rows]
    header, body = _split_off_header(rows)
    note_title(rows.index(header or body[0]), notes)
    header, body = _without_margin(header, body)
    if header:
        header, *body = _names_first(header, body)
    named = _has_row_names(header, body)
    if header and named:
        header = _with_corner(header, body)
    if not named:
        header = Row(header.line, ["", *header.cells]) if header else None
        body = [row if _is_not_a_deck(row) else Row(row.line, ["", *row.cells]) for row in body]

    left_out: list[str] = []
    theirs = [_column_name(cell, header.line) for cell in header.cells[1:]] if header else []
    body = _deck_rows(body, theirs, left_out)
    width = _used_width(theirs) if header else max((_used_width(row.cells) - 1 for row in body), default=0)
    body = [_fit_to_width(row, width, theirs) for row in body]
    columns = _deck_columns(body, theirs, width, left_out)
    if left_out:
        notes.append(f"Left out, as not decks: {listed((clipped(name, 30) for name in left_out), most=5)}.")
    if not body or not columns:
        raise InputError("The grid has only totals and remarks. Give a row for each deck, such as: Blue, 56, 48")
    if max(len(body), len(columns)) > limits.GRID_DECKS:
        raise deck_names.too_many_decks()
    return _build_grid(body, columns, theirs, named, notes)


def note_title(lines: int, notes: list[str]) -> None:
    """Note how many lines above the header were left out."""
    if lines:
        notes.append(f"Left out {plural(lines, 'line')} above the grid.")


def _used_width(cells: list[str]) -> int:
    """Count the cells up to the last that holds anything."""
    return next((len(cells) - at for at, cell in enumerate(reversed(cells)) if cell), 0)


def _split_off_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """Return the header, which is the likeliest row of names above the fullest row of figures, and the rows below."""
    counts = [sum(1 for cell in row.cells if cell and parse_figure(cell)) for row in rows[: MOST_ROWS // 10]]
    if not any(counts):
        counts = [int(any(map(parse_figure, row.cells))) for row in rows]
    if numbered := [at for at, row in enumerate(rows[:-1]) if _numbers_its_columns(row) and not any(counts[:at])]:
        return rows[numbered[0]], rows[numbered[0] + 1 :]
    fullest = counts.index(max(counts))

    def likelihood(at: int) -> tuple[bool, bool, int]:
        cells = rows[at].cells
        filled = sum(map(bool, cells))
        return filled >= counts[fullest], deck_names.is_corner(cells[0]), filled

    above = [at for at in range(fullest) if _could_be_header(rows[at], counts[at], rows[fullest])]
    if not above:
        first = next(at for at, row in enumerate(rows) if counts[at] or not _is_remark(row))
        return None, rows[first:]
    at = max(above, key=likelihood)
    return rows[at], [row for row in rows[at + 1 :] if row.cells != rows[at].cells]


def _numbers_its_columns(row: Row) -> bool:
    """Tell whether the row is a header that counts 0, 1, 2 or 1, 2, 3, as programs write one."""
    corner, *cells = row.cells[: _used_width(row.cells)] or [""]
    countings = ([str(start + at) for at in range(len(cells))] for start in (0, 1))
    return len(cells) > 1 and deck_names.is_corner(corner) and cells in countings


def _could_be_header(row: Row, figures: int, fullest: Row) -> bool:
    """Tell whether a row with so many figures could name the columns of the fullest row."""
    first, *rest = row.cells
    if figures:
        return deck_names.is_corner(first) and figures <= sum(map(is_word, rest))
    if any(map(is_word, rest)) or (deck_names.is_corner(first) and "x" in map(str.lower, rest)):
        return True
    return len(row.cells) == 1 and sum(1 for cell in fullest.cells if not is_word(cell)) == 1


def _is_remark(row: Row) -> bool:
    return is_word(row.cells[0]) and not any(row.cells[1:])


def _is_not_a_deck(row: Row) -> bool:
    return deck_names.is_summary(row.cells[0]) or (_is_remark(row) and " " in row.cells[0])


def _without_margin(header: Row | None, body: list[Row]) -> tuple[Row | None, list[Row]]:
    """Drop the columns to the left of the row names: empty ones, row numbers, or a label for the whole side."""
    rows = [row.cells for row in body if any(map(parse_figure, row.cells))]
    margin = 0
    while rows and all(len(cells) > margin + 1 for cells in rows):
        column = [cells[margin] for cells in rows]
        empty = not any(column) and not (header and any(header.cells[margin : margin + 1]))
        before_names = all(is_word(cells[margin + 1]) and len(cells) > margin + 2 for cells in rows)
        heading = header.cells[margin + 1 : margin + 2] if header else []
        labels = not any(column[1:]) or all(cell.rstrip(".").isdecimal() or not cell for cell in column)
        is_label = all(map(deck_names.is_corner, heading)) if header else labels
        if not (empty or (before_names and is_label)):
            break
        margin += 1
    trimmed = [Row(line, cells[margin:]) for line, cells in body if any(cells[margin:])]
    if header:
        header = Row(header.line, header.cells[margin:] or [""])
    return header, trimmed


def _names_first(header: Row, body: list[Row]) -> list[Row]:
    """Return the rows, with the column of names moved to the front if it stands among the figures."""
    rows = [header, *body]
    if any(is_word(row.cells[0]) for row in body):
        return rows
    for at, heading in enumerate(header.cells):
        if at and deck_names.is_corner(heading) and all(is_word("".join(row.cells[at : at + 1])) for row in body):
            return [Row(line, [cells[at], *cells[:at], *cells[at + 1 :]]) for line, cells in rows]
    return rows


def _has_row_names(header: Row | None, body: list[Row]) -> bool:
    """Tell whether the first column names my decks."""
    firsts = [row.cells[0] for row in body if not _is_not_a_deck(row)]
    if header and deck_names.is_corner(header.cells[0]):
        return True
    if any(map(is_word, firsts)):
        return bool(header) or sum(map(is_word, firsts)) * 2 >= len(firsts)
    return bool(header) and [first.lower() for first in firsts] == ["x"]


def _with_corner(header: Row, body: list[Row]) -> Row:
    """Give the header an empty corner if it starts straight at their first deck, as a typed one often does."""
    if deck_names.is_corner(header.cells[0]):
        return header
    width = max((_used_width(row.cells) for row in body), default=0)
    square = list(map(deck_names.key, filter(None, header.cells))) == [deck_names.key(row.cells[0]) for row in body]
    return Row(header.line, ["", *header.cells]) if len(header.cells) == width - 1 or square else header


def _column_name(text: str, line: int) -> str:
    name = deck_names.checked_name(text, f"Line {line}")
    return name if deck_names.is_summary(name) else VERSUS_FIRST.sub("", name)


def _deck_rows(body: list[Row], theirs: list[str], left_out: list[str]) -> list[Row]:
    """Return the rows that are decks. One with nothing but a name may be an untested deck, or a remark."""
    known = set(map(deck_names.key, theirs))
    rows = [Row(line, [deck_names.tidy(name), *cells]) for line, (name, *cells) in body]
    square = all(
        deck_names.key(name) in known or deck_names.is_summary(name) for _, (name, *cells) in rows if any(cells)
    )
    decks: list[Row] = []
    for row in rows:
        name, *cells = row.cells
        in_line = bool(cells) and not square and (not decks or row.line == decks[-1].line + 1)
        untested = deck_names.key(name) in known or (in_line and not PROSE.search(name))
        if not name and is_word(cells[0]) and not any(cells[1:]):
            left_out.append(cells[0])
        elif deck_names.is_summary(name) or not (any(cells) or untested):
            left_out.append(name)
        else:
            decks.append(Row(row.line, [deck_names.checked_name(name, f"Line {row.line}"), *cells]))
    return decks


def _fit_to_width(row: Row, width: int, theirs: list[str]) -> Row:
    """Give a row one cell for each column. It may stop early only at its mirror, as in a half-filled grid."""
    name, *cells = row.cells
    if len(cells) >= width and not any(cells[width:]):
        return Row(row.line, row.cells[: width + 1])
    count = len(cells) if len(cells) < width else _used_width(cells)
    mirror = next((at for at, other in enumerate(theirs) if deck_names.key(other) == deck_names.key(name)), None)
    ends_even = bool(cells) and (is_gap(cells[-1]) or parse_figure(cells[-1]) in EVEN_CHANCES)
    if count < width and mirror is not None and (count == mirror or (count == mirror + 1 and ends_even)):
        return Row(row.line, row.cells + [""] * (width - count))
    for cell in cells[:width]:
        read_cell(cell, row.line)
    raise InputError(
        f"Line {row.line} has {plural(count, 'cell')} where the grid has {plural(width, 'column')}: "
        f"{quoted(' '.join(row.cells))}. Give every column a name and every row a cell for each, "
        "with ? for a matchup that you don't know, such as: Blue 56 ? 48"
    )


def _deck_columns(body: list[Row], theirs: list[str], width: int, left_out: list[str]) -> list[int]:
    """Return the places of the columns that are decks, and add the others' names to `left_out`."""
    columns = []
    mine = {deck_names.key(row.cells[0]) for row in body}
    extra = {deck_names.key(name) for name in theirs if name and not deck_names.is_summary(name)} - mine
    beside_square = extra if len(mine) > 2 and extra <= deck_names.DECK_OR_SUMMARY else set()
    for at in range(1, width + 1):
        name = theirs[at - 1] if theirs else ""
        if deck_names.is_summary(name) or deck_names.key(name) in beside_square:
            left_out.append(name)
        elif name or any(row.cells[at] for row in body):
            if theirs and not name:
                raise InputError(f"Column {at + 1} has no name in the header. Name the deck, or delete the column.")
            columns.append(at)
    return columns


def _build_grid(body: list[Row], columns: list[int], theirs: list[str], named: bool, notes: list[str]) -> Grid:
    """Read the cells of the deck rows and columns, parsing each distinct text once."""
    figures: dict[str, Figure | None] = {}
    for line, cells in body:
        if named and not cells[0]:
            raise InputError(f"Line {line} has no deck name. Start it with one, such as: Blue, 56, 48")
        for at in columns:
            if cells[at] not in figures:
                figures[cells[at]] = read_cell(cells[at], line, cells[0], theirs[at - 1] if theirs else "")
    scaled = to_cells(figures.values(), notes)
    by_text = {text: scaled[found] for text, found in figures.items()}
    return Grid(
        mine=tuple(row.cells[0] for row in body) if named else (),
        theirs=tuple(theirs[at - 1] for at in columns) if theirs else (),
        cells=tuple(tuple([by_text[row.cells[at]] for at in columns]) for row in body),
    )
