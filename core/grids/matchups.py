"""This module takes the part of a grid that a question is about, fills its gaps and turns records into chances."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from core.errors import InputError, quoted
from core.grids import deck_names
from core.grids.grid import DECIMAL_PLACES, Grid, win_chance
from core.grids.lookup import CellLookup
from core.grids.minimax import Floats
from core.grids.records import PRIOR_GAMES, Record
from core.reporting.result import Doubt
from core.reporting.wording import listed, plural


@dataclass(frozen=True)
class Matchups:
    """These are the cells of the decks chosen. A gap is left only where there is no data either way."""

    grid: Grid
    raw: bool

    @property
    def mine(self) -> tuple[str, ...]:
        return self.grid.mine

    @property
    def theirs(self) -> tuple[str, ...]:
        return self.grid.theirs

    @property
    def prior_games(self) -> int:
        """Return how many wins, and how many losses, are added to each record."""
        return 0 if self.raw else PRIOR_GAMES

    @cached_property
    def records(self) -> list[Record]:
        return [cell for row in self.grid.cells for cell in row if isinstance(cell, Record)]

    @cached_property
    def chances(self) -> Floats:
        """Return how often each of my decks beats each of theirs."""
        prior_games = self.prior_games
        chances = [[win_chance(cell, prior_games) for cell in row] for row in self.grid.cells]
        return np.array(chances).round(DECIMAL_PLACES)


def with_typed_names(grid: Grid, mine: str | None, theirs: str | None) -> Grid:
    """Return the grid with the typed names on any side that came as bare numbers."""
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


def choose_decks(text: str | None, side: Sequence[str], other_side: Sequence[str], notes: list[str]) -> list[str]:
    """Return the decks that were asked for, or else the whole side. One from the other side needs its exact name."""
    by_key = {deck_names.key(name): name for name in (*other_side, *side)}
    decks: list[str] = []
    for name in deck_names.split(text or "", [*side, *other_side]):
        deck = by_key.get(deck_names.key(name)) or deck_names.find(name, side, "the grid's decks for that side", notes)
        if deck in decks:
            raise InputError(f"{quoted(deck)} is chosen twice for one side. Name each deck once.")
        decks.append(deck)
    return decks or deck_names.distinct(side)


def select_matchups(grid: Grid, mine: Sequence[str], theirs: Sequence[str], raw: bool, notes: list[str]) -> Matchups:
    """Take the chosen decks' cells from a grid, fill the gaps, and note what that assumed."""
    lookup = CellLookup(grid)
    rows, columns = ({deck_names.key(name): name for name in side} for side in (mine, theirs))
    cells = tuple(tuple([lookup.known(row, column) for column in columns]) for row in rows)
    gaps = [(row, column) for row in rows for column in columns if row != column and lookup.typed(row, column) is None]
    unknown = [(row, column) for row, column in gaps if lookup.typed(column, row) is None]
    from_reverse = set(gaps).difference(unknown)
    _refuse_decks_without_data(rows, {*lookup.rows, *(row for row, _ in from_reverse)}, "theirs")
    _refuse_decks_without_data(columns, {*lookup.columns, *(column for _, column in from_reverse)}, "mine")

    matchups = Matchups(Grid(tuple(mine), tuple(theirs), cells), raw)
    repeated = [name for key, name in (rows | columns).items() if lookup.is_repeated(key)]
    if repeated and matchups.records:
        notes.append(f"Added together the records under a repeated name: {listed(repeated, most=5)}.")
    if from_reverse:
        notes.append(f"Filled {plural(len(from_reverse), 'empty cell')} with 100% less the reverse matchup.")
    if unknown:
        pairs = listed((f"{rows[row]} against {columns[column]}" for row, column in unknown), most=3)
        notes.append(Doubt(f"Assumed 50% where there is no data: {pairs}."))
    if matchups.records:
        _note_use_of_records(matchups, notes)
    return matchups


def doubt_contradictions(grid: Grid, mine: Sequence[str], theirs: Sequence[str], notes: list[str]) -> str | None:
    """Warn first if a square grid gives a chosen matchup two ways that cannot both be true. Return the warning."""
    lookup = CellLookup(grid)
    if not lookup.is_square:
        return None
    contradictions = list(lookup.contradictions(product(map(deck_names.key, mine), map(deck_names.key, theirs))))
    if not contradictions:
        return None
    others = f" (and {len(contradictions) - 1:,} more)" if len(contradictions) > 1 else ""
    warning = f"The grid contradicts itself: {contradictions[0]}{others}. Each cell was used as typed, so check them."
    notes.insert(0, Doubt(warning))
    return warning


def _refuse_decks_without_data(decks: dict[str, str], with_data: set[str], other_option: str) -> None:
    """Refuse a deck from the other side of the grid, unless the reverse matchups say something about it."""
    for key, name in decks.items():
        if key not in with_data:
            raise InputError(
                f"The grid has {quoted(name)} only on the other side, with no figures against the decks chosen. "
                f"Your decks are the rows: put it in {other_option}, or add its matchups to the grid."
            )


def _note_use_of_records(matchups: Matchups, notes: list[str]) -> None:
    records = matchups.records
    draws = " Draws count for neither side." if any(record.draws for record in records) else ""
    if matchups.raw:
        notes.append(f"Records are used as they are.{draws}")
        return
    notes.append(
        f"Each record has {PRIOR_GAMES} wins and {PRIOR_GAMES} losses added, which pulls a short one toward 50%. "
        f"The raw option turns this off.{draws}"
    )
    if all(record.decided == 100 for record in records):
        notes.append(Doubt(f"{records[0]} was read as 100 games. If it is an estimate, write {records[0].wins}."))
