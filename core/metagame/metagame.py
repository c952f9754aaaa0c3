"""This module goes from event files to a metagame: its archetypes, their shares, their records and the grid."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.context import Context
from core.grids.grid import Grid
from core.grids.records import Record
from core.metagame.archetypes import Archetype, find_archetypes
from core.metagame.events.pairings import Outcome
from core.metagame.events.read import EventResults, read_events
from core.metagame.matchups import Floats, GridEstimate, estimate_matchups
from core.metagame.names.rules import NameRule, read_rules
from core.requests import Source


@dataclass(frozen=True)
class Metagame:
    """Its arrays have a place for each archetype, largest first, and then a last one for Other."""

    events: EventResults
    rules: list[NameRule]
    archetypes: list[Archetype]
    shares: Floats  # Of the lists that were not set aside.
    wins: NDArray[np.int64]  # The matches that the row's deck won against the column's.
    draws: NDArray[np.int64]
    estimate: GridEstimate

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(archetype.name for archetype in self.archetypes)

    def record(self, mine: int, theirs: int) -> Record:
        """Return one archetype's matches against another."""
        return Record(int(self.wins[mine, theirs]), int(self.wins[theirs, mine]), int(self.draws[mine, theirs]))

    def grid(self, places: int = 12) -> Grid:
        """Return the archetypes' estimated chances, which need no more shrinking, rounded to so many places."""
        count = len(self.archetypes)
        cells = self.estimate.chances[:count, :count].round(places).tolist()
        return Grid(self.names, self.names, tuple(map(tuple, cells)))


def read_metagame(
    sources: Sequence[Source],
    context: Context,
    results: Source | None = None,
    names: str | None = None,
    saved_names: Source | None = None,
) -> Metagame:
    """Read events, sort their lists into archetypes, and estimate each matchup."""
    events = read_events(sources, results, context)
    numbers = sorted(set(range(len(events.lists))).difference(events.set_aside))
    lists = [events.lists[number] for number in numbers]
    rules = read_rules(names, saved_names, lists, context.cards, context.notes)
    context.progress("Finding archetypes", 0, 0)
    archetypes = [
        Archetype(each.name, each.colours, [numbers[at] for at in each.members], numbers[each.typical])
        for each in find_archetypes(lists, context.cards, context.notes, rules)
    ]

    places = len(archetypes) + 1
    deck_of = np.full(len(events.lists), places - 1)
    for place, archetype in enumerate(archetypes):
        deck_of[archetype.members] = place
    pilots = np.bincount(deck_of[numbers], minlength=places)
    counts = np.zeros((len(Outcome), places, places), np.int64)
    first, second, outcome = np.array(events.matches, dtype=int).reshape(-1, 3).T
    np.add.at(counts, (outcome, deck_of[first], deck_of[second]), 1)
    wins, draws = counts[Outcome.win] + counts[Outcome.loss].T, counts[Outcome.draw] + counts[Outcome.draw].T
    for table in (wins, draws):
        np.fill_diagonal(table, 0)  # A mirror says nothing about a deck.
    return Metagame(events, rules, archetypes, pilots / len(numbers), wins, draws, estimate_matchups(wins, pilots))
