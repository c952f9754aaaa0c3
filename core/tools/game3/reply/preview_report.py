"""This module writes the reply that shows a grid as it was read."""

from core.files.tables import write_csv
from core.reporting.report import Block, File, Report, Text
from core.reporting.wording import listed, plural
from core.requests import GridRequest
from core.tools.game3.preview import GridResult
from core.tools.game3.reply import follow_ups, phone_layout, remarks

NAMES_SHOWN = 8


def report(request: GridRequest, result: GridResult) -> Report:
    """Show the grid, or its decks if it is too large, and offer to save it."""
    event = result.workings.event
    grid = follow_ups.editable(result.workings.whole, event)
    rows, columns = grid.shape
    counts = {"percentage": rows * columns - result.records - result.gaps, "record": result.records, "gap": result.gaps}
    holds = f"It holds {listed(plural(count, noun) for noun, count in counts.items() if count)}."
    blocks: list[Block] = [Text(remarks.describe_event(event) if event else holds)]
    sides = (
        {"Decks:": result.mine} if result.mine == result.theirs else {"Rows:": result.mine, "Columns:": result.theirs}
    )
    blocks += phone_layout.grid_as_read(grid) or [
        Text(f"{listed(decks, most=NAMES_SHOWN)}.", lead) for lead, decks in sides.items() if decks
    ]
    return Report(
        f"A grid of {grid.size_in_words}.",
        blocks,
        result.notes,
        files=[File("grid.csv", write_csv(grid.table()), "csv")],
        follow_ups=[follow_ups.save(request, grid)],
        exports={"grid": grid.text},
    )
