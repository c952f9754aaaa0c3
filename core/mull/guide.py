"""A deck's whole table of keeps and mulligans, for both seats."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import sqrt

import numpy as np
from msgspec import Struct

from core.context import Context
from core.mull import exact
from core.mull.card_names import CardNames
from core.mull.caveats import caveats
from core.mull.chance import TRUE_PLACES, ChanceScorer
from core.mull.curve import CurveScorer
from core.mull.deals import Deal, Judgement, fresh_worth
from core.mull.deck import Deck, read_deck
from core.mull.development import Development, first_to
from core.mull.goals import ChanceGoal, Goal, read_goal
from core.mull.judge import is_close
from core.mull.rules import Rules
from core.mull.sampled import SampledDeal, Sampler
from core.requests import MullGuideRequest, Seat
from core.result import Result

TURNS = range(1, 11)
LAND_RACES = range(2, 9)
MORE_LANDS = range(-2, 3)
SAMPLES = {7: 1_500, 6: 500, 5: 250, 4: 60}  # Hands, by the cards kept.
LEAST_OF_A_LAND_COUNT = 40
SMALLEST_TABLE = 4


class SeatGuide(Struct):
    """Tables are by the cards kept ("free" for Commander's first seven), then by the lands dealt."""

    value: float
    keeps: dict[str, list[int]]
    close: dict[str, list[int]]
    keep_values: dict[str, dict[int, float]]
    mulligan_values: dict[str, float]
    hand_sizes: dict[str, float]  # How often the game starts with each.
    lands_by_turn: dict[int, float]
    growth_by_turn: dict[int, float]
    library_land_share: float
    value_by_lands: dict[int, float]


class Workings(Struct):
    deck: Deck
    goal: Goal
    rules: Rules


class GuideResult(Result, kw_only=True):
    goal: str
    deck: dict[str, int]
    play: SeatGuide
    draw: SeatGuide
    draw_lead_by_turn: dict[int, float]  # How many more lands the second player has.
    first_to_lands: dict[int, float]
    workings: Workings


def answer(request: MullGuideRequest, context: Context) -> GuideResult:
    deck, notes = read_deck(request, context)
    names = CardNames(deck, context)
    goal = read_goal(request.goal, deck, names)
    first, second = (Rules.of(deck.format, request.rule, seat) for seat in (Seat.play, Seat.draw))
    play, play_mana = _seat(deck, goal, first)
    draw, draw_mana = (play, play_mana) if first == second else _seat(deck, goal, second)
    if isinstance(goal, ChanceGoal) and goal.names_cards:
        notes.append("The table averages over hands with and without the goal's cards. For one hand, ask mull.")
    elif deck.cards and not isinstance(goal, ChanceGoal):
        notes.append("The figures are sampled. Other land counts are estimated from the list's curve, without colours.")
    return GuideResult(
        goal=str(goal),
        deck={"lands": deck.lands, "cards": deck.size},
        play=play,
        draw=draw,
        draw_lead_by_turn={turn: draw.lands_by_turn[turn] - play.lands_by_turn[turn] for turn in TURNS},
        first_to_lands={nth: first_to(nth, play_mana, draw_mana, deck) for nth in LAND_RACES},
        notes=[*names.notes, *notes, *caveats(goal, bool(deck.cards))],
        workings=Workings(deck, goal, first),
    )


def _seat(deck: Deck, goal: Goal, rules: Rules) -> tuple[SeatGuide, Development]:
    deals = _deals(deck, goal, rules)
    mulligans = [fresh_worth(deals[at + 1 :]) for at in range(len(deals))]
    tables = list(map(_table, deals, mulligans))
    keeps = [[lands for lands, judgement in table.items() if judgement.keeps] for table in tables]
    mana = Development.of(deck, rules, deals, keeps)
    shown = {stage.label: at for at, stage in enumerate(rules.stages) if stage.kept >= SMALLEST_TABLE}
    lands_by_turn = {turn: mana.lands_by(turn) for turn in TURNS}
    value = fresh_worth(deals)
    guide = SeatGuide(
        value=round(value, TRUE_PLACES),
        keeps={label: keeps[at] for label, at in shown.items()},
        close={label: [n for n, each in tables[at].items() if is_close(each, goal)] for label, at in shown.items()},
        keep_values={
            label: {lands: round(each.keep, TRUE_PLACES) for lands, each in tables[at].items()}
            for label, at in shown.items()
        },
        mulligan_values={label: round(mulligans[at], TRUE_PLACES) for label, at in shown.items()},
        hand_sizes={label: mana.hand_sizes[at] for label, at in shown.items()},
        lands_by_turn=lands_by_turn,
        growth_by_turn=dict(zip(TURNS, (b - a for a, b in pairwise([0, *lands_by_turn.values()])), strict=True)),
        library_land_share=mana.library_land_share(),
        value_by_lands=_value_by_lands(value, deck, goal, rules),
    )
    return guide, mana


def _deals(deck: Deck, goal: Goal, rules: Rules) -> Sequence[Deal]:
    if isinstance(goal, ChanceGoal):
        return exact.deals(ChanceScorer.of(goal, deck, rules), rules)
    if not deck.cards:
        return exact.deals(CurveScorer.of(deck, rules), rules)
    sizes = [SAMPLES[stage.kept] for stage in rules.stages if stage.kept >= SMALLEST_TABLE]
    sampler = Sampler(deck, rules)
    deals = sampler.deals(rules.stages, sizes, LEAST_OF_A_LAND_COUNT)
    return deals + sampler.deals(rules.stages[len(sizes) :], [SAMPLES[SMALLEST_TABLE]])  # The last table's mulligan.


def _table(deal: Deal, mulligan: float) -> dict[int, Judgement]:
    table = {}
    for lands in np.unique(deal.lands).tolist():
        like = deal.lands == lands
        error = sqrt(deal.worth[like].var() / like.sum()) if isinstance(deal, SampledDeal) else 0
        table[lands] = Judgement(float(np.average(deal.worth[like], weights=deal.chances[like])), mulligan, error=error)
    return table


def _value_by_lands(value: float, deck: Deck, goal: Goal, rules: Rules) -> dict[int, float]:
    """Differences are taken from exact figures, since sampling error would be as large as they are."""
    scorers: dict[int, exact.Scorer] = {}
    for more in MORE_LANDS:
        if isinstance(goal, ChanceGoal):
            if min((scorer := ChanceScorer.of(goal, deck, rules).with_more_lands(more)).deck) >= 0:
                scorers[more] = scorer
        elif 0 <= deck.lands + more <= deck.size:
            scorers[more] = CurveScorer.of(replace(deck, lands=deck.lands + more), rules)
    values = {more: fresh_worth(exact.deals(scorer, rules)) for more, scorer in scorers.items()}
    return {deck.lands + more: round(value + each - values[0], TRUE_PLACES) for more, each in values.items()}
