"""This module makes the Edit, Share and Save buttons under a reply about a grid."""

from dataclasses import replace
from pathlib import PurePath

from core.grids.deck_names import distinct
from core.grids.grid import Grid
from core.reporting.report import FIELD_CHARACTERS, Field, Form, Report, Save, Show
from core.requests import Game3Request, GridRequest, SourceKind
from core.tools.game3.advice import Mix, most_played
from core.tools.game3.reading import EventRecords

ESTIMATE_PLACES = 3


def editable(grid: Grid, event: EventRecords | None) -> Grid:
    """Return a grid as a player would want to keep it: an event's estimates are rounded to a tenth of a point."""
    if event is None:
        return grid
    rows = ([round(cell, ESTIMATE_PLACES) if isinstance(cell, float) else cell for cell in row] for row in grid.cells)
    return replace(grid, cells=tuple(map(tuple, rows)))


def save(request: GridRequest, grid: Grid) -> Save:
    """Offer to save the grid, under its file's name if it has one."""
    name = PurePath(request.grid.name.removesuffix(".gz")).stem if request.grid else ""
    return Save(kind=SourceKind.grid, text=grid.text, name=name, mine=distinct(grid.mine), theirs=distinct(grid.theirs))


def share(analysis: Report) -> Show:
    """Offer to post the analysis in the channel."""
    return Show(label="Share", report=analysis, public=True)


def edit(request: Game3Request, whole: Grid, chosen: Grid, mine: Mix, theirs: Mix) -> Form:
    """Offer a form with the whole grid, or else as much as fits. The next reply compares its mix with `mine`."""
    read = request.read or ""
    changes: dict[str, object] = {"previous": mine, "seed": None}
    choices = [
        Field("mine", "Your decks (empty for every row)", request.mine or ""),
        Field("theirs", "Their decks (empty for every column)", request.theirs or ""),
    ]
    if len(whole.text) <= FIELD_CHARACTERS and all(len(box.prefill) <= FIELD_CHARACTERS for box in choices):
        grid, label = whole, "How often each of your decks (rows) wins"
    elif len(chosen.text) <= FIELD_CHARACTERS:
        grid, label = chosen, "The decks chosen (the whole grid won't fit)"
    else:
        grid, label = _largest_part_that_fits(chosen, mine, theirs), "The decks played most (the rest won't fit)"
        read = ""  # It may name a deck that was cut.
    if grid is not whole or grid.shape == chosen.shape:  # With nothing to narrow, a deck added in the form counts.
        choices = []
        changes |= {"mine": None, "theirs": None}
    fields = [
        Field("grid", label, grid.text, long=True, required=True),
        *choices,
        Field("read", "Your guess at what they play", read[:FIELD_CHARACTERS], hint="Such as: Sultai 50"),
    ]
    return Form(label="Edit", title="Edit the grid", fields=fields, changes=changes)


def _largest_part_that_fits(grid: Grid, mine: Mix, theirs: Mix) -> Grid:
    """Return as many of the most played decks as fit in a form's box."""
    fitting = grid
    for count in range(1, max(grid.shape)):
        part = grid.part(most_played(mine, count), most_played(theirs, count))
        if len(part.text) > FIELD_CHARACTERS:
            break
        fitting = part
    return fitting
