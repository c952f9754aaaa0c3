"""This module reads a whole grid, for saving it and for showing a saved one."""

from msgspec import Struct

from core.context import Context
from core.grids.deck_names import distinct, key
from core.grids.grid import Grid
from core.grids.lookup import CellLookup
from core.grids.matchups import doubt_contradictions
from core.grids.records import Record
from core.reporting.result import Doubt, Result
from core.reporting.wording import listed
from core.requests import GridRequest
from core.tools.game3.reading import EventRecords, read_grid_or_event


class GridWorkings(Struct, frozen=True):
    """The reply needs these besides the JSON."""

    whole: Grid
    event: EventRecords | None


class GridResult(Result, kw_only=True):
    """This holds a grid's decks, and how many of its cells are records and gaps."""

    mine: list[str]
    theirs: list[str]
    records: int
    gaps: int
    workings: GridWorkings


def answer(request: GridRequest, context: Context) -> GridResult:
    """Read a grid and count what it holds."""
    assert request.grid is not None
    grid, event = read_grid_or_event(request.grid, raw=False, context=context)
    lookup = CellLookup(grid)
    repeated = [name for name in distinct([*grid.mine, *grid.theirs]) if lookup.is_repeated(key(name))]
    if repeated:
        names = listed(repeated, most=5)
        context.notes.append(Doubt(f"Named more than once: {names}. Records add up, and percentages must agree."))
    named_once = [name for name in grid.mine if not lookup.is_repeated(key(name))]
    doubt_contradictions(grid, named_once, named_once, context.notes)
    cells = [cell for row in grid.cells for cell in row]
    return GridResult(
        mine=distinct(grid.mine),
        theirs=distinct(grid.theirs),
        records=sum(isinstance(cell, Record) for cell in cells),
        gaps=cells.count(None),
        workings=GridWorkings(grid, event),
    )
