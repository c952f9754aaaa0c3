"""This module lays out grids and mixes so that they fit a phone."""

from collections.abc import Sequence

from core.grids.grid import Cell, Grid
from core.grids.records import Record
from core.reporting.report import TABLE_WIDTH, Block, Table, Text
from core.reporting.tables import table_lines, width
from core.reporting.wording import clipped, listed, percent
from core.tools.game3.advice import Mix

MOST_ROWS = 10
MOST_COLUMNS = 6
SHORTEST_NAME = 6
LONGEST_NAME = 40


def short_name(name: str, columns: int = LONGEST_NAME) -> str:
    """Cut a name to so many columns, earlier words first: Izzet Lessons and Izzet Prowess differ in the last."""
    words = name.split()
    for at in range(len(words) - 1):
        over = width(" ".join(words)) - columns
        if over > 0 and len(words[at]) > 2:
            words[at] = words[at][: max(1, len(words[at]) - over - 1)] + "."
    text = " ".join(words)
    while width(text) > columns:
        text = clipped(text, len(text) - 1)
    return text


def fit_table(header: Sequence[str], rows: Sequence[Sequence[str]], title: str = "") -> Table | None:
    """Cut the names in a table's first column to fit, or return None if that leaves too little of them."""
    rest = Table(["", *header[1:]], [["", *row[1:]] for row in rows])
    columns = TABLE_WIDTH - max(map(width, table_lines(rest)))
    names = [short_name(row[0], max(columns, SHORTEST_NAME)) for row in rows]
    if max(map(width, [header[0], *names])) > columns:
        return None
    if len(set(names)) < len({row[0] for row in rows}):
        names = [short_name(f"{number}. {row[0]}", columns) for number, row in enumerate(rows, start=1)]
    return Table(header, [[name, *row[1:]] for name, row in zip(names, rows, strict=True)], title)


def grid_as_read(grid: Grid, title: str = "") -> list[Block]:
    """Show a small grid, with letters for their decks if the names are too wide. Return nothing if it cannot fit."""
    if grid.shape[0] > MOST_ROWS or grid.shape[1] > MOST_COLUMNS:
        return []
    grid = grid.with_stand_in_names()
    rows = [
        [name, *(_short_cell(cell, name == other) for other, cell in zip(grid.theirs, cells, strict=True))]
        for name, cells in zip(grid.mine, grid.cells, strict=True)
    ]
    has_records = any(isinstance(cell, Record) for cells in grid.cells for cell in cells)
    title = title or f"The grid as read (your {'wins and losses' if has_records else 'win %'})"
    whole = Table(["", *grid.theirs], rows, title)
    if max(map(width, table_lines(whole))) <= TABLE_WIDTH:
        return [whole]
    letters = "ABCDEF"[: len(grid.theirs)]
    table = fit_table(["", *letters], rows, title)
    legend = ", ".join(f"{letter} is {short_name(name)}" for letter, name in zip(letters, grid.theirs, strict=True))
    return [table, Text(f"{legend}.")] if table else []


def _short_cell(cell: Cell, is_mirror: bool) -> str:
    if isinstance(cell, Record):
        return f"{cell.wins}-{cell.losses}"
    if cell is None:
        return "-" if is_mirror else "?"
    return f"{round(cell * 100, 1):g}"


def played_decks(mix: Mix) -> Mix:
    """Return the part of a mix that is ever played, the most played first."""
    decks = sorted(mix, key=lambda deck: -round(mix[deck], 9))
    return {deck: mix[deck] for deck in decks if mix[deck]}


def describe_mix(mix: Mix, most: int = 4) -> str:
    """Put a mix in words, such as "Blue 69% and WW 31%" or "always Blue"."""
    shares = played_decks(mix)
    if len(shares) == 1:
        return f"always {short_name(next(iter(shares)), 2 * LONGEST_NAME)}"
    return listed((f"{short_name(deck)} {percent(share)}" for deck, share in shares.items()), most=most)
