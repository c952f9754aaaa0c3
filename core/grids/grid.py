"""A Grid holds matchups as their owner wrote them, with records, gaps and repeated names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.grids.records import Record
from core.reporting.wording import plural

Cell = float | Record | None  # A chance as typed, a record, or a gap.
DECIMAL_PLACES = 12  # Chances are rounded so that 57% and 100% less 43% are the same number.


def reverse(cell: Cell) -> Cell:
    """Return the same matchup as the opponent sees it."""
    if isinstance(cell, Record):
        return cell.reversed()
    return None if cell is None else round(1 - cell, DECIMAL_PLACES)


def win_chance(cell: Cell, prior_games: int = 0) -> float:
    """Return the chance that a cell stands for. A gap is 50%."""
    if isinstance(cell, Record):
        return cell.win_chance(prior_games)
    return 0.5 if cell is None else cell


def cell_text(cell: Cell) -> str:
    """Write a cell so that it reads back the same."""
    if cell is None:
        return "?"
    if isinstance(cell, Record):
        return str(cell)
    number = f"{cell * 100:.{DECIMAL_PLACES - 2}f}".rstrip("0").rstrip(".")
    return number if cell > 0.01 else f"{number}%"  # Without the sign, it could pass for a fraction of 1.


@dataclass(frozen=True)
class Grid:
    """My decks are the rows and theirs are the columns. A side that was typed as bare numbers has no names."""

    mine: tuple[str, ...]
    theirs: tuple[str, ...]
    cells: tuple[tuple[Cell, ...], ...]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0])

    @property
    def size_in_words(self) -> str:
        rows, columns = self.shape
        return f"{plural(rows, 'deck')} against {columns}"

    def with_stand_in_names(self) -> "Grid":
        """Return the grid with names such as Row 1 on any side that has none."""
        rows, columns = self.shape
        return replace(
            self,
            mine=self.mine or tuple(f"Row {at + 1}" for at in range(rows)),
            theirs=self.theirs or tuple(f"Column {at + 1}" for at in range(columns)),
        )

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> "Grid":
        """Return the grid of only these rows and columns."""
        cells = tuple(tuple(self.cells[row][column] for column in columns) for row in rows)
        return Grid(tuple(self.mine[row] for row in rows), tuple(self.theirs[column] for column in columns), cells)

    def table(self) -> list[list[str]]:
        """Return the grid as rows of text, with the header first."""
        texts = {cell: cell_text(cell) for cell in set().union(*self.cells)}
        rows = [[texts[cell] for cell in row] for row in self.cells]
        if self.mine:
            rows = [[name, *row] for name, row in zip(self.mine, rows, strict=True)]
        if self.theirs:
            rows.insert(0, ["Deck", *self.theirs] if self.mine else list(self.theirs))
        return rows

    @cached_property
    def text(self) -> str:
        """Return text that is easy to edit, and that reads back as this grid."""
        names = {name: _quoted(name) for name in (*self.mine, *self.theirs)}
        return "".join(", ".join([names.get(cell, cell) for cell in row]) + "\n" for row in self.table())


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""')) if any(mark in name for mark in ',;|"') else name
