"""This module reads what a player gave as the grid, which may be an event file."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.context import Context
from core.errors import InputError
from core.files.unpacking import describe_source, unpack
from core.grids.grid import Grid
from core.grids.readers.read import read_grid
from core.grids.records import Record
from core.reporting.result import Doubt
from core.reporting.wording import plural
from core.requests import Source
from core.requests.base import PACKED

FEW_MATCHES = 10  # In one matchup.
SMALL_EVENT = 50  # With fewer matches between archetypes than this, the whole grid is a guess.


@dataclass(frozen=True)
class EventRecords:
    """This is what an event file tells besides its grid. Its archetypes come largest first."""

    lists: int
    matches: int
    shares: dict[str, float]  # They sum to less than 1 by the share of the lists that are in no archetype.
    records: dict[tuple[str, str], Record] = field(repr=False)


def read_grid_or_event(source: Source, raw: bool, context: Context) -> tuple[Grid, EventRecords | None]:
    """Read a grid as it was written, or make one from an event: of estimated chances or, if `raw`, of records."""
    if not _holds_event(source):
        return read_grid(source, context.notes), None

    from core.metagame.metagame import read_metagame  # Slow to import, and a grid does not need it.

    metagame = read_metagame([source], context)
    names = metagame.names
    places = range(len(names))
    records = {(names[i], names[j]): metagame.record(i, j) for i in places for j in places if i != j}
    if not any(record.decided for record in records.values()):
        raise InputError(
            f"Found lists in {describe_source(source)}, but no results between two archetypes. "
            "Send an event file that has its rounds, or give /meta the lists with a results sheet."
        )
    events = metagame.events
    if events.skipped:
        context.notes.append(Doubt(f"Skipped {plural(len(events.skipped), 'file or list', 'files or lists')}."))
        context.notes += events.skipped[:3]
    shares = dict(zip(names, metagame.shares.tolist(), strict=False))
    event = EventRecords(len(events.lists) - len(events.set_aside), len(events.matches), shares, records)
    return records_grid(event, names, names) if raw else metagame.grid(), event


def _holds_event(source: Source) -> bool:
    """Tell whether a file is a tournament file, or an archive that holds one."""
    if b"{" not in source.data and not source.data.startswith(PACKED):
        return False

    from core.metagame.events.tournament import read_tournament

    return any(read_tournament(file) for file in unpack([source]))


def records_grid(event: EventRecords, mine: Sequence[str], theirs: Sequence[str]) -> Grid:
    """Return some archetypes' records, with a gap for a mirror and where no match was won."""
    records = ([event.records.get((deck, opponent)) for opponent in theirs] for deck in mine)
    cells = tuple(tuple(record if record and record.decided else None for record in row) for row in records)
    return Grid(tuple(mine), tuple(theirs), cells)


def doubt_thin_matchups(event: EventRecords, mine: Sequence[str], theirs: Sequence[str], notes: list[str]) -> None:
    """Warn of the matchups among these decks that the event saw only a few times."""
    decided = sum(record.wins for record in event.records.values())
    if decided < SMALL_EVENT:
        matches = plural(decided, "match", "matches")
        notes.append(Doubt(f"Only {matches} between different archetypes had a winner, so this is a guess."))
        return
    thin: dict[frozenset[str], str] = {}
    for (deck, opponent), record in event.records.items():
        if deck in mine and opponent in theirs and record.decided < FEW_MATCHES:
            thin.setdefault(frozenset((deck, opponent)), f"{deck} against {opponent}")
    if thin:
        first, *others = thin.values()
        rest = f", and {plural(len(others), 'other matchup')}" if others else ""
        notes.append(Doubt(f"Fewer than {FEW_MATCHES} matches stand behind {first}{rest}."))
