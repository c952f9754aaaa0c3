"""The part of a grid that a question is about, with its gaps filled and its records turned into chances."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.errors import InputError, quoted
from core.grids import deck_names
from core.grids.grid import PLACES, Cell, Grid, Record, reverse
from core.grids.minimax import Floats
from core.wording import listed, plural

PRIOR_GAMES = 10  # The wins, and the losses, added to each record: the best fit to a season of Standard results.


@dataclass(frozen=True)
class Matchups:
    """The decks chosen. A gap is left only where there is no data either way."""

    grid: Grid
    raw: bool

    @property
    def mine(self) -> tuple[str, ...]:
        return self.grid.mine

    @property
    def theirs(self) -> tuple[str, ...]:
        return self.grid.theirs

    @cached_property
    def records(self) -> list[Record]:
        return [cell for row in self.grid.cells for cell in row if isinstance(cell, Record)]

    @cached_property
    def chances(self) -> Floats:
        """How often each of my decks beats each of theirs."""
        added = 0 if self.raw else PRIOR_GAMES

        def chance(cell: Cell) -> float:
            if isinstance(cell, Record):
                return (cell.wins + added) / (cell.wins + cell.losses + 2 * added)
            return 0.5 if cell is None else cell

        return np.array([[chance(cell) for cell in row] for row in self.grid.cells]).round(PLACES)


class Lookup:
    """A grid's cells by the decks' names."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.rows, self.columns = _places(grid.mine), _places(grid.theirs)

    def typed(self, mine: str, theirs: str) -> Cell:
        """The cell for two names' keys, if the grid has one."""
        if mine not in self.rows or theirs not in self.columns:
            return None
        return self.grid.cells[self.rows[mine][0]][self.columns[theirs][0]]

    def known(self, mine: str, theirs: str) -> Cell:
        """The cell as typed, or else 50% for a mirror, or else the reverse matchup."""
        cell = self.typed(mine, theirs)
        if cell is not None:
            return cell
        return 0.5 if mine == theirs else reverse(self.typed(theirs, mine))

    def refuse_repeats(self, mine: Sequence[str], theirs: Sequence[str]) -> None:
        """Refuse a deck that is in the grid twice with different figures."""
        cells = self.grid.cells
        for name in mine:
            if len(rows := self.rows.get(deck_names.key(name), ())) > 1 and len({cells[at] for at in rows}) > 1:
                raise _repeated(name, "rows")
        for name in theirs:
            columns = self.columns.get(deck_names.key(name), ())
            if len(columns) > 1 and any(len({row[at] for at in columns}) > 1 for row in cells):
                raise _repeated(name, "columns")


def _places(decks: Sequence[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for at, name in enumerate(decks):
        places.setdefault(deck_names.key(name), []).append(at)
    return places


def _repeated(name: str, lines: str) -> InputError:
    return InputError(
        f"Two {lines} are named {quoted(name)}, with different figures. Merge them or rename one, "
        "or choose other decks with mine and theirs."
    )


def distinct(decks: Sequence[str]) -> list[str]:
    return [decks[places[0]] for places in _places(decks).values()]


def with_names(grid: Grid, mine: str | None, theirs: str | None) -> Grid:
    """The grid with the typed names on any side that came as bare numbers."""
    rows, columns = grid.shape
    return replace(
        grid,
        mine=grid.mine or _typed_names(mine, rows, "mine", "row"),
        theirs=grid.theirs or _typed_names(theirs, columns, "theirs", "column"),
    )


def _typed_names(text: str | None, count: int, option: str, line: str) -> tuple[str, ...]:
    typed = tuple(deck_names.checked_name(name, option.title()) for name in deck_names.split(text or ""))
    if typed and len(typed) != count:
        raise InputError(
            f"The grid has {plural(count, line)}, but {option} names {plural(len(typed), 'deck')}. "
            f"Give one name for each {line}, with commas between, such as: Mono Blue, White Weenie"
        )
    return typed


def with_stand_in_names(grid: Grid) -> Grid:
    rows, columns = grid.shape
    return replace(
        grid,
        mine=grid.mine or tuple(f"Row {at + 1}" for at in range(rows)),
        theirs=grid.theirs or tuple(f"Column {at + 1}" for at in range(columns)),
    )


def chosen(text: str | None, side: Sequence[str], other_side: Sequence[str], notes: list[str]) -> list[str]:
    """The decks that were asked for, or else the whole side. A deck from the other side is found by its exact name."""
    typed = deck_names.split(text or "", [*side, *other_side])
    across = {deck_names.key(name): name for name in other_side} | {deck_names.key(name): name for name in side}
    decks: list[str] = []
    for name in typed:
        deck = across.get(deck_names.key(name)) or deck_names.find(name, side, "the grid's decks for that side", notes)
        if deck in decks:
            raise InputError(f"{quoted(deck)} is chosen twice for one side. Name each deck once.")
        decks.append(deck)
    return decks or distinct(side)


def matchups(grid: Grid, mine: Sequence[str], theirs: Sequence[str], raw: bool, notes: list[str]) -> Matchups:
    lookup = Lookup(grid)
    lookup.refuse_repeats(mine, theirs)
    rows, columns = {deck_names.key(name): name for name in mine}, {deck_names.key(name): name for name in theirs}
    cells = tuple(tuple([lookup.known(row, column) for column in columns]) for row in rows)
    gaps = [(row, column) for row in rows for column in columns if row != column and lookup.typed(row, column) is None]
    unknown = [(row, column) for row, column in gaps if lookup.typed(column, row) is None]
    borrowed = set(gaps).difference(unknown)
    lookup.refuse_repeats(sorted({columns[c] for _, c in borrowed}), sorted({rows[r] for r, _ in borrowed}))
    _refuse_strangers(rows, lookup.rows, {row for row, _ in borrowed}, "theirs")
    _refuse_strangers(columns, lookup.columns, {column for _, column in borrowed}, "mine")

    if borrowed:
        notes.append(f"Filled {plural(len(borrowed), 'empty cell')} with 100% less the reverse matchup.")
    if unknown:
        pairs = listed((f"{rows[row]} against {columns[column]}" for row, column in unknown), most=3)
        notes.append(f"Assumed 50% where there is no data: {pairs}.")
    found = Matchups(Grid(tuple(mine), tuple(theirs), cells), raw)
    notes += _record_notes(found)
    return found


def _refuse_strangers(decks: dict[str, str], side: dict[str, list[int]], known: set[str], other: str) -> None:
    """A deck from the other side of the grid can be played only if the reverse matchups say something about it."""
    for key, name in decks.items():
        if key not in side and key not in known:
            raise InputError(
                f"The grid has {quoted(name)} only on the other side, with no figures against the decks chosen. "
                f"Your decks are the rows: put it in {other}, or add its matchups to the grid."
            )


def _record_notes(found: Matchups) -> list[str]:
    if not found.records:
        return []
    draws = " Draws count for neither side." if any(record.draws for record in found.records) else ""
    if found.raw:
        return [f"Records are used as they are.{draws}"]
    notes = [
        f"Each record has {PRIOR_GAMES} wins and {PRIOR_GAMES} losses added, which pulls a short one toward 50%. "
        f"The raw option turns this off.{draws}"
    ]
    if all(record.wins + record.losses == 100 for record in found.records):
        notes.append(f"{found.records[0]} was read as 100 games. If it is an estimate, write {found.records[0].wins}.")
    return notes
