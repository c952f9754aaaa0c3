"""This module finds a grid's cells by the decks' names, and notices where they contradict one another."""

from collections.abc import Iterable, Iterator, Sequence

from core.errors import InputError, quoted
from core.grids import deck_names
from core.grids.grid import Cell, Grid, reverse, win_chance
from core.grids.records import Record, add_records
from core.reporting.wording import percent

ROUNDING = 0.015  # 57 one way and 44 the other may both be 56.5, rounded.


class CellLookup:
    """This finds a grid's cells by the keys of two decks' names (see `deck_names.key`)."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.rows, self.columns = _places(grid.mine), _places(grid.theirs)

    @property
    def is_square(self) -> bool:
        """Tell whether the rows and the columns are the same decks."""
        return self.rows.keys() == self.columns.keys()

    def typed(self, mine: str, theirs: str) -> Cell:
        """Return the cell as it was typed. Under a repeated name, records add up and percentages must agree."""
        if mine not in self.rows or theirs not in self.columns:
            return None
        rows, columns = self.rows[mine], self.columns[theirs]
        if len(rows) == len(columns) == 1:
            return self.grid.cells[rows[0]][columns[0]]
        cells = [self.grid.cells[row][column] for row in rows for column in columns]
        records = [cell for cell in cells if isinstance(cell, Record)]
        chances = {cell for cell in cells if isinstance(cell, float)}
        if records and (not chances or mine == theirs):
            return add_records(records)
        if not records and len(chances) <= 1:
            return next(iter(chances), None)
        lines, name = ("rows", self.grid.mine[rows[0]]) if len(rows) > 1 else ("columns", self.grid.theirs[columns[0]])
        raise InputError(
            f"Two {lines} are named {quoted(name)}, with different figures. Merge them or rename one, "
            "or choose other decks with mine and theirs."
        )

    def known(self, mine: str, theirs: str) -> Cell:
        """Return the cell as typed, or else 50% for a mirror, or else the reverse matchup."""
        cell = self.typed(mine, theirs)
        if cell is not None:
            return cell
        return 0.5 if mine == theirs else reverse(self.typed(theirs, mine))

    def is_repeated(self, deck: str) -> bool:
        """Tell whether a deck has two rows, or two columns."""
        return len(self.rows.get(deck, ())) > 1 or len(self.columns.get(deck, ())) > 1

    def contradictions(self, pairs: Iterable[tuple[str, str]]) -> Iterator[str]:
        """Describe each of these matchups that disagrees with its reverse. A mirror is its own reverse."""
        seen: set[tuple[str, str]] = set()
        for mine, theirs in pairs:
            if (theirs, mine) in seen:
                continue
            seen.add((mine, theirs))
            cell, opposite = self.typed(mine, theirs), self.typed(theirs, mine)
            if cell is None or opposite is None:
                continue
            chance, other_way = win_chance(cell), win_chance(opposite)
            if abs(chance + other_way - 1) <= ROUNDING:
                continue
            deck, opponent = (self.grid.mine[self.rows[key][0]] for key in (mine, theirs))
            if mine == theirs:
                yield f"the {deck} mirror is {percent(chance)}, not 50%"
            else:
                yield f"{deck} beats {opponent} {percent(chance)} but {opponent} beats {deck} {percent(other_way)}"


def _places(decks: Sequence[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for at, name in enumerate(decks):
        places.setdefault(deck_names.key(name), []).append(at)
    return places
