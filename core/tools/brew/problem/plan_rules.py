"""Turn a game plan into default rules and a lift in score."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.cards.search.card_set import CardSet
from core.formats.commanders import identity_of
from core.tools.brew.problem.game_plan import GamePlan
from core.tools.brew.problem.specification import Specification
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import DEFAULT_COST, LARGEST_DECK, TOP_SCORE, Range, bounds_text
from core.tools.brew.scores.sources import ScoreSource
from core.tools.brew.solver.program import Reals

ENGINE_COST = 2
LIFTS = (1.5, 1.2, 1.1)  # The odds of an engine's cards are multiplied by this, by its place in the plan.
# The scores know whether a commander wants a handful of an engine's cards or a deckful. So a range asks for no more
# than this many times what the likely deck holds, by the engine's place in the plan.
STRETCHES = (1.3, 0.7, 0.7)
LEAST_OF_FIRST = 0.6  # Of what the first engine wants, whatever the likely deck holds.
MOST_OF_CHOICE = 0.75  # A range that took every card on offer would force in those that need other things.
FILLER_SCORE = 0.5  # A range does not count on cards under this.


def with_engines_lifted(scores: Reals, plan: GamePlan) -> Reals:
    """Return the scores with each card's odds raised for the most important engine that it is a part of."""
    lift = np.ones(len(scores))
    for engine, times in reversed(list(zip(plan.engines, LIFTS, strict=False))):
        lift[built_in_reader(plan.pool).cards(engine.cards).flags(len(scores))] = times
    return lift * scores / (1 + (lift - 1) * scores / TOP_SCORE)


def engine_rules(asked: Specification, plan: GamePlan, scores: Reals, likely: CardSet) -> list[Range]:
    """Return the engines' ranges and bans. Of two on the same cards, the more important engine's holds."""
    reader = built_in_reader(asked.pool)
    worth_playing = CardSet.where(scores >= FILLER_SCORE) - asked.unwanted
    basics = reader.cards("t:basic") & asked.playable
    rules: dict[CardSet, Range] = {}
    for engine, stretch in zip(plan.engines, STRETCHES, strict=False):
        for rule in map(reader.range, engine.lines):
            least, most = rule.least, rule.most
            if not rule.cards & basics:  # Basic lands never run out, and are never among the likely cards.
                expected = math.ceil(stretch * len(rule.cards & likely))
                if engine == plan.engines[0]:
                    expected = max(expected, math.ceil(LEAST_OF_FIRST * least))
                least = min(least, expected, int(MOST_OF_CHOICE * len(rule.cards & worth_playing)))
            elif engine != plan.engines[0] and most < LARGEST_DECK:
                continue  # A lesser engine does not set the count of lands.
            if most and engine != plan.engines[0]:
                most = max(most, len(rule.cards & likely))
            if least or most < LARGEST_DECK:
                rules.setdefault(rule.cards, _with_bounds(rule, least, most))
    return list(rules.values())


def _with_bounds(rule: Range, least: int, most: int) -> Range:
    body = f"{bounds_text(least, most)} {rule.query}"
    cost = ENGINE_COST if rule.cost == DEFAULT_COST else rule.cost
    return replace(rule, least=least, most=most, body=body, text=body, cost=cost)


def source_rules(asked: Specification, source: ScoreSource) -> list[Range]:
    """Return the ranges that a source's decks keep to."""
    basics = source.basics[len(identity_of(asked.commanders))]
    return [built_in_reader(asked.pool).range(line) for line in (*source.rules, f"{basics}+ t:basic cost 1")]


def other_basics(asked: Specification, rules: Sequence[Range]) -> CardSet:
    """Return the basic lands that these rules want instead of the plain ones, as a snow deck does."""
    cards = built_in_reader(asked.pool).cards
    basics = cards("t:basic") & asked.playable
    wanted = (rule.cards & basics for rule in rules if rule.least and basics - rule.cards)
    return next(filter(None, wanted), CardSet())
