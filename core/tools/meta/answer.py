"""This module reads the events, and draws advice from their metagame."""

from collections import Counter

import numpy as np
from msgspec.structs import replace

from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.export import for_arena
from core.grids import minimax
from core.grids.records import Record
from core.metagame.events.pairings import Outcome
from core.metagame.events.read import EventResults
from core.metagame.metagame import Metagame, read_metagame
from core.metagame.names.rules import typed_rules_text
from core.reporting.result import Doubt
from core.reporting.wording import percent, plural
from core.requests import MetaRequest
from core.tools.meta.result import ArchetypeResult, MetaResult, MetaWorkings

RANGE = (0.05, 0.95)
TOO_CLOSE = 0.1  # A deck that is at least this likely to be better than the leader cannot be told from it.
MISPLAYED = 0.03  # A share must be this far from the equilibrium's to be worth a word.
FAIRLY_SURE = 0.8
MATCHUPS_NAMED = 3
LEAST_EDGE = 0.01
LEAST_MATCHES = 5  # A matchup with fewer says no more than the two decks' overall records do.
FEW_MATCHES = 50
MATCHES_FOR_A_MIX = 20  # With fewer for each archetype, the equilibrium is mostly chance.
LARGE_OTHER = 0.3


def answer(request: MetaRequest, context: Context) -> MetaResult:
    metagame = read_metagame(request.lists, context, request.results, request.names, request.saved_names)
    events = metagame.events
    placed = {number for archetype in metagame.archetypes for number in archetype.members}
    result = MetaResult(
        decks=len(events.lists),
        matches=len(events.matches),
        archetypes=[_describe(metagame, place) for place in range(len(metagame.archetypes))],
        other=[number for number in range(len(events.lists)) if number not in placed],
        other_share=float(metagame.shares[-1]),
        set_aside=events.set_aside,
        format=events.format,
        skipped=events.skipped,
        workings=MetaWorkings(
            lists=_with_records(events),
            typical=[for_arena(events.lists[each.typical], context.cards) for each in metagame.archetypes],
            names_text=typed_rules_text(metagame.rules),
        ),
    )
    if metagame.wins.any():
        _add_matchups(result, metagame)
        _add_advice(result, metagame)
        _add_equilibrium(result, metagame)
    context.notes += _doubts(result, metagame)
    return result


def _describe(metagame: Metagame, place: int) -> ArchetypeResult:
    archetype, wins = metagame.archetypes[place], metagame.wins
    return ArchetypeResult(
        name=archetype.name,
        colours=archetype.colours,
        members=archetype.members,
        typical=archetype.typical,
        share=float(metagame.shares[place]),
        record=(int(wins[place].sum()), int(wins[:, place].sum()), int(metagame.draws[place].sum())),
    )


def _add_matchups(result: MetaResult, metagame: Metagame) -> None:
    """Fill in the records and the grid, and each archetype's best and worst matchups."""
    names = metagame.names
    for row, archetype in enumerate(result.archetypes):
        chances = dict(zip(names, metagame.estimate.chances[row].tolist(), strict=False))
        records = {name: metagame.record(row, column)[:2] for column, name in enumerate(names) if column != row}
        result.grid[archetype.name], result.records[archetype.name] = chances, records
        known = sorted((name for name in records if sum(records[name]) >= LEAST_MATCHES), key=chances.__getitem__)
        archetype.best_matchups = [name for name in known[::-1] if chances[name] > 0.5 + LEAST_EDGE][:MATCHUPS_NAMED]
        archetype.worst_matchups = [name for name in known if chances[name] < 0.5 - LEAST_EDGE][:MATCHUPS_NAMED]


def _add_advice(result: MetaResult, metagame: Metagame) -> None:
    """Fill in the deck to bring and how sure that is."""
    names, estimate = metagame.names, metagame.estimate
    count = len(names)
    draws = estimate.draws[:, :count]
    lows, highs = np.quantile(draws, RANGE, axis=0).tolist()
    times_best = np.bincount(draws.argmax(axis=1), minlength=count)
    for place, archetype in enumerate(result.archetypes):
        archetype.against_field = float(estimate.against_field[place])
        archetype.range = lows[place], highs[place]
        archetype.chance_best = float(times_best[place] / len(draws))

    played = [place for place, archetype in enumerate(result.archetypes) if sum(archetype.record[:2])]
    best, *others = sorted(played, key=lambda place: -round(float(estimate.against_field[place]), 9))
    result.best = names[best]
    result.too_few = bool(metagame.wins.sum() < FEW_MATCHES)
    result.too_close = [names[place] for place in others if (draws[:, place] > draws[:, best]).mean() >= TOO_CLOSE]


def _add_equilibrium(result: MetaResult, metagame: Metagame) -> None:
    """Fill in the equilibrium. It moves a lot with small errors, so a deck is misplayed only if its results agree."""
    count = len(metagame.names)
    mix = minimax.solve(metagame.estimate.chances[:count, :count]).mine
    result.mix = dict(zip(metagame.names, mix.tolist(), strict=True))
    result.mix_is_known = not result.too_few and bool(metagame.wins[:count, :count].sum() >= MATCHES_FOR_A_MIX * count)
    if not result.mix_is_known:
        return
    excess = metagame.shares[:count] / metagame.shares[:count].sum() - mix
    for place in np.argsort(-np.abs(excess), kind="stable"):
        chance_winning = (metagame.estimate.draws[:, place] > 0.5).mean()
        if excess[place] >= MISPLAYED and 1 - chance_winning >= FAIRLY_SURE:
            result.overplayed.append(metagame.names[place])
        elif excess[place] <= -MISPLAYED and chance_winning >= FAIRLY_SURE:
            result.underplayed.append(metagame.names[place])


def _doubts(result: MetaResult, metagame: Metagame) -> list[str]:
    doubts: list[str] = []
    if result.too_few:
        matches = plural(int(metagame.wins.sum()), "match", "matches")
        doubts.append(Doubt(f"Only {matches} between different decks had a winner."))
    if result.archetypes and result.other_share > LARGE_OTHER:
        doubts.append(Doubt(f"{percent(result.other_share)} of the lists are in no archetype, and count as Other."))
    return doubts


def _with_records(events: EventResults) -> list[Decklist]:
    """Return the lists, giving each that has no result its record in the matches."""
    outcomes = Counter((match.first, match.outcome) for match in events.matches)
    outcomes.update((match.second, match.outcome.reversed) for match in events.matches)

    def with_record(number: int, decklist: Decklist) -> Decklist:
        record = Record(*(outcomes[number, outcome] for outcome in (Outcome.win, Outcome.loss, Outcome.draw)))
        return replace(decklist, result=str(record)) if any(record) else decklist

    return [each if each.result else with_record(number, each) for number, each in enumerate(events.lists)]
