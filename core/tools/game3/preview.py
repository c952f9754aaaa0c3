"""Showing a whole grid as it was read, for saving it and for showing a saved one."""

from core.context import Context
from core.files.tables import write_csv
from core.grids.deck_names import distinct, key
from core.grids.grid import Grid
from core.grids.lookup import CellLookup
from core.grids.matchups import contradiction_warning
from core.grids.readers.read import read_grid
from core.grids.records import Record
from core.reporting.report import Block, File, Report, Text
from core.reporting.result import Result
from core.reporting.wording import listed, plural
from core.requests import GridRequest
from core.tools.game3.reply import phone_layout
from core.tools.game3.reply.follow_ups import save

NAMES_SHOWN = 8


class GridResult(Result, kw_only=True):
    """A grid's decks, and how many of its cells are records and gaps."""

    mine: list[str]
    theirs: list[str]
    records: int
    gaps: int
    workings: Grid


def answer(request: GridRequest, context: Context) -> GridResult:
    """Read a grid and count what it holds."""
    assert request.grid is not None
    grid = read_grid(request.grid, context.notes)
    lookup = CellLookup(grid)
    repeated = [name for name in distinct([*grid.mine, *grid.theirs]) if lookup.is_repeated(key(name))]
    if repeated:
        context.notes.append(
            f"Named more than once: {listed(repeated, most=5)}. Their records add up, and their percentages must agree."
        )
    named_once = [name for name in grid.mine if not lookup.is_repeated(key(name))]
    if warning := contradiction_warning(grid, named_once, named_once):
        context.notes.insert(0, warning)
    cells = [cell for row in grid.cells for cell in row]
    return GridResult(
        mine=distinct(grid.mine),
        theirs=distinct(grid.theirs),
        records=sum(isinstance(cell, Record) for cell in cells),
        gaps=cells.count(None),
        workings=grid,
    )


def report(request: GridRequest, result: GridResult) -> Report:
    """Show the grid, or its decks if it is too large, and offer to save it."""
    grid = result.workings
    rows, columns = grid.shape
    counts = {"percentage": rows * columns - result.records - result.gaps, "record": result.records, "gap": result.gaps}
    blocks: list[Block] = [Text(f"It holds {listed(plural(count, noun) for noun, count in counts.items() if count)}.")]
    blocks += phone_layout.grid_as_read(grid) or [
        Text(f"{listed(decks, most=NAMES_SHOWN)}.", lead)
        for lead, decks in (("Rows:", result.mine), ("Columns:", result.theirs))
        if decks
    ]
    return Report(
        f"A grid of {grid.size_in_words}.",
        blocks,
        result.notes,
        files=[File("grid.csv", write_csv(grid.table()), "csv")],
        follow_ups=[save(request, grid)],
        exports={"grid": grid.text},
    )
