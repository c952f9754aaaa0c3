"""Grids and mixes as tables that fit a phone."""

from collections.abc import Sequence

from core.game3.advice import Mix
from core.grids.grid import Cell, Grid
from core.grids.records import Record
from core.report import TABLE_WIDTH, Block, Table, Text
from core.tables import table_lines, width
from core.wording import clipped, listed, percent

MOST_ROWS = 10
MOST_COLUMNS = 6
SHORTEST_NAME = 6
LONGEST_NAME = 30
AS_READ = "The grid as read (your win % or record)"


def short(name: str, room: int = LONGEST_NAME) -> str:
    """A name in so many columns. Earlier words are cut first: Izzet Lessons and Izzet Prowess differ in the last."""
    words = name.split()
    for at in range(len(words) - 1):
        over = width(" ".join(words)) - room
        if over > 0 and len(words[at]) > 2:
            words[at] = words[at][: max(1, len(words[at]) - over - 1)] + "."
    text = " ".join(words)
    while width(text) > room:
        text = clipped(text, len(text) - 1)
    return text


def fitted(header: Sequence[str], rows: Sequence[Sequence[str]], title: str = "") -> Table | None:
    """The table with the names in its first column cut to fit, unless that leaves too little of them."""
    rest = Table(["", *header[1:]], [["", *row[1:]] for row in rows])
    room = TABLE_WIDTH - max(map(width, table_lines(rest)))
    names = [short(row[0], max(room, SHORTEST_NAME)) for row in rows]
    if max(map(width, [header[0], *names])) > room:
        return None
    if len(set(names)) < len({row[0] for row in rows}):
        names = [short(f"{number}. {row[0]}", room) for number, row in enumerate(rows, start=1)]
    return Table(header, [[name, *row[1:]] for name, row in zip(names, rows, strict=True)], title)


def as_read(grid: Grid) -> list[Block]:
    """A small grid, with letters for their decks if the names leave no room. Nothing, if it cannot fit."""
    if grid.shape[0] > MOST_ROWS or grid.shape[1] > MOST_COLUMNS:
        return []
    grid = grid.with_stand_in_names()
    rows = [[name, *map(_brief, cells)] for name, cells in zip(grid.mine, grid.cells, strict=True)]
    whole = Table(["", *grid.theirs], rows, AS_READ)
    if max(map(width, table_lines(whole))) <= TABLE_WIDTH:
        return [whole]
    letters = "ABCDEF"[: len(grid.theirs)]
    table = fitted(["", *letters], rows, AS_READ)
    legend = ", ".join(f"{letter} is {short(name)}" for letter, name in zip(letters, grid.theirs, strict=True))
    return [table, Text(f"{legend}.")] if table else []


def _brief(cell: Cell) -> str:
    if isinstance(cell, Record):
        return f"{cell.wins}-{cell.losses}"
    return "?" if cell is None else f"{round(cell * 100, 1):g}"


def played(mix: Mix) -> Mix:
    """The part of a mix that is ever played, the most played first."""
    return dict(sorted(((deck, share) for deck, share in mix.items() if share), key=lambda item: -round(item[1], 9)))


def in_words(mix: Mix, most: int = 4) -> str:
    shares = played(mix)
    if len(shares) == 1:
        return f"always {short(next(iter(shares)), 2 * LONGEST_NAME)}"
    return listed((f"{short(deck)} {percent(share)}" for deck, share in shares.items()), most=most)
