"""This module answers /lineup, by playing every lineup of mine against every lineup in the field."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

import numpy as np
from msgspec import Struct

from core.context import Context
from core.errors import InputError
from core.grids import deck_names
from core.grids.grid import Grid
from core.grids.lookup import CellLookup
from core.grids.matchups import choose_decks, doubt_contradictions, select_matchups, with_typed_names
from core.grids.minimax import Floats
from core.reporting.result import Doubt, Result
from core.reporting.wording import plural
from core.requests import LineupRequest, MatchFormat
from core.tools.game3.field import EVENT_FIELD, draw_lineups, read_field
from core.tools.game3.match_rules import MatchRules
from core.tools.game3.matches import Lineup, LineupSets, count_cells_to_solve, match_values
from core.tools.game3.reading import EventRecords, read_grid_or_event

MOST_CELLS = 250_000_000  # About half of a job's time.
MOST_LINEUPS = 200_000
CELLS_AT_ONCE = 2_000_000  # Bounds the memory.
NARROW = "Narrow it: choose fewer decks with mine and theirs, or give the lineups you expect in field."
FEW_MATCHES = 50  # With so many, a deck's win rate is still unsure by 7 points either way.


class RankedLineup(Struct, frozen=True):
    """This is one lineup of mine, with its chance against the field and its worst match."""

    decks: list[str]
    value: float
    worst: float  # Against the lineup in the field that does best against it.
    worst_against: list[str]


class LineupWorkings(Struct, frozen=True):
    """The reply needs these besides the JSON."""

    whole: Grid
    chosen: Grid
    event: EventRecords | None
    rules: MatchRules
    deck_shares: dict[str, float]  # It is empty unless the field was given as single decks.


class LineupResult(Result, kw_only=True):
    """These are the best lineups, best first, and how many were tried on each side."""

    lineups: list[RankedLineup]
    searched: int
    opponents: int
    warning: str | None = None  # How the grid contradicts itself. It is among the doubts too.
    workings: LineupWorkings


def answer(request: LineupRequest, context: Context) -> LineupResult:
    """Rank my lineups by their chance of winning a match against the field."""
    assert request.grid is not None
    size, notes = request.size, context.notes
    is_one_game = size == 1 and not request.bans
    rules = MatchRules(MatchFormat.game if is_one_game else MatchFormat(request.format), request.bans)
    rules.check(size, size, "For more decks, set format to conquest or lhs.")
    as_given, event = read_grid_or_event(request.grid, request.raw, context)
    whole = _with_both_sides_named(as_given, request)
    my_pool, their_pool = _decks_on_offer(whole, notes)
    mine = choose_decks(request.mine, my_pool, their_pool, notes)
    theirs = choose_decks(request.theirs, their_pool, my_pool, notes)
    field = read_field(request.field, theirs, size, event, notes) if request.field else {}
    deck_shares = {lineup[0]: share for lineup, share in field.items() if len(lineup) == 1}
    if field:
        theirs = deck_names.distinct([deck for lineup in field for deck in lineup])
    _check_size(len(mine), len(theirs), size, 0 if deck_shares else len(field))
    if deck_shares:
        field = draw_lineups(field, size)

    matchups = select_matchups(whole, mine, theirs, request.raw, notes)
    warning = doubt_contradictions(whole, mine, theirs, notes)
    my_lineups = list(combinations(range(len(mine)), size))
    their_lineups = [tuple(sorted(map(theirs.index, lineup))) for lineup in field]
    their_lineups = their_lineups or list(combinations(range(len(theirs)), size))
    shares = np.array(list(field.values())) if field else np.full(len(their_lineups), 1 / len(their_lineups))
    value, worst, worst_opponent = _search(matchups.chances, rules, my_lineups, their_lineups, shares, context)
    if len(value) < len(my_lineups):
        tried = f"{len(value):,} of {len(my_lineups):,}"
        notes.append(Doubt(f"Time ran out after {tried} lineups, so a better one may exist."))
    ranked = [
        RankedLineup(
            decks=[mine[deck] for deck in my_lineups[at]],
            value=float(value[at]),
            worst=float(worst[at]),
            worst_against=[theirs[deck] for deck in their_lineups[int(worst_opponent[at])]],
        )
        for at in np.argsort(-value.round(12), kind="stable")[: request.top]
    ]
    if event:
        notes += _event_doubts(event, ranked[0].decks, has_field=bool(field))
    return LineupResult(
        lineups=ranked,
        searched=len(value),
        opponents=len(their_lineups),
        warning=warning,
        workings=LineupWorkings(whole, matchups.grid, event, rules, deck_shares),
    )


def _event_doubts(event: EventRecords, best: list[str], has_field: bool) -> Iterator[Doubt]:
    """Warn of a field that is not the event's, and of a deck that is advised on few matches."""
    if not has_field:
        yield Doubt(f"This takes all decks to be equally popular. For the event's shares, set field to {EVENT_FIELD}.")
    for deck in best:
        matches = sum(record.decided for (mine, _), record in event.records.items() if mine == deck)
        if matches < FEW_MATCHES:
            yield Doubt(f"{deck} has only {plural(matches, 'match', 'matches')} against the other decks to go by.")


def _with_both_sides_named(grid: Grid, request: LineupRequest) -> Grid:
    """Name a square grid's unnamed side after the other one."""
    rows, columns = grid.shape
    if grid.mine and grid.theirs:
        return grid
    if rows != columns:
        raise InputError(
            f"The grid is {grid.size_in_words}, without their names. Give a square one, "
            "with the same decks in the same order on both sides, such as: "
            "Burn Tron Jund; Burn 50 63 44; Tron 37 50 68; Jund 56 32 50"
        )
    if not grid.mine and not grid.theirs:
        grid = with_typed_names(grid, request.mine, None if request.mine else request.theirs)
    decks = grid.mine or grid.theirs or tuple(f"Deck {at + 1}" for at in range(rows))
    return Grid(decks, decks, grid.cells)


def _decks_on_offer(grid: Grid, notes: list[str]) -> tuple[Sequence[str], Sequence[str]]:
    """Return the decks that each side can bring. In a list of each pairing once, each side lacks a deck."""
    lookup = CellLookup(grid)
    if lookup.is_square:
        return grid.mine, grid.theirs
    everyone = lookup.rows | lookup.columns
    if len(everyone) > 2 and all(lookup.known(one, other) is not None for one, other in combinations(everyone, 2)):
        decks = deck_names.distinct([*grid.mine, *grid.theirs])
        return decks, decks
    notes.append("The rows and columns are different decks, so you bring rows and they bring columns.")
    return grid.mine, grid.theirs


def _check_size(mine: int, theirs: int, size: int, field: int) -> None:
    """Refuse what cannot be searched, before listing any lineups."""
    for count, option in ((mine, "mine"), (theirs, "theirs")):
        if count < size:
            raise InputError(
                f"A lineup of {size} cannot be made from {plural(count, 'deck')}. Lower size, or add decks to {option}."
            )
    my_lineups, their_lineups = comb(mine, size), field or comb(theirs, size)
    if max(my_lineups, their_lineups) > MOST_LINEUPS or my_lineups * their_lineups * size * size > MOST_CELLS:
        raise _too_large(my_lineups, their_lineups)


def _too_large(mine: int, theirs: int) -> InputError:
    return InputError(f"{plural(mine, 'lineup')} of yours against {theirs:,} is too large a search to finish. {NARROW}")


def _search(
    chances: Floats,
    rules: MatchRules,
    mine: Sequence[Lineup],
    theirs: Sequence[Lineup],
    shares: Floats,
    context: Context,
) -> Floats:
    """Return three rows, with a column for each lineup of mine: its value, its worst match, and against whom."""
    their_side = LineupSets(theirs, rules)
    ban_choices, size = their_side.after_bans.shape[1], len(theirs[0])
    cells_per_lineup = len(theirs) * (ban_choices * size) ** 2
    step = max(1, CELLS_AT_ONCE // cells_per_lineup)
    batches, cells = [], 0
    for start in range(0, len(mine), step):
        batches.append(LineupSets(mine[start : start + step], rules))
        cells += count_cells_to_solve(rules, batches[-1], their_side)
        if cells > MOST_CELLS:
            raise _too_large(len(mine), len(theirs))

    found = []
    for done, batch in enumerate(batches, start=1):
        [values] = match_values(chances[None], rules, batch, their_side)
        found.append([values @ shares, values.min(axis=1), values.round(12).argmin(axis=1)])
        context.progress("Playing out the lineups", done, len(batches))
        if not context.seconds_left:
            break
    return np.hstack(found)
