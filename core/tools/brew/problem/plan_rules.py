"""Turn a game plan into default rules and a lift in score."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.cards.search.card_set import CardSet
from core.formats.commanders import identity_of
from core.tools.brew.problem.defaults import defaults_file
from core.tools.brew.problem.game_plan import GamePlan
from core.tools.brew.reading.specification import Specification
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import DEFAULT_COST, LARGEST_DECK, TOP_SCORE, Range, bounds_text
from core.tools.brew.scores.sources import ScoreSource
from core.tools.brew.solver.program import Flags, Reals

ENGINE_COST = 2
LIFTS = (1.5, 1.2, 1.1)  # The odds of an engine's cards are multiplied by this, by its place in the plan.
# The scores know whether a commander wants a handful of an engine's cards or a deckful. So a range asks for no more
# than this many times what the likely deck holds, by the engine's place in the plan.
STRETCHES = (1.3, 0.7, 0.7)
LEAST_OF_FIRST = 0.6  # Of what the first engine wants, whatever the likely deck holds.
MOST_OF_CHOICE = 0.75  # A range that took every card on offer would force in those that need other things.
BUDGET_SHARE = 0.04  # A range does not count on a card that takes more of the budget than this.
LEAST_OF_USUAL = 0.6  # A usual minimum is eased to no less than this share of it.
MOST_OTHER_BASICS = 14

FILLER_SCORE = 0.5  # A range does not count on cards under this.
LEAST_TO_FEED = 2
GOOD_SCORE = 5
SURE_SCORE = 55
OBSCURE_RANK = 8000  # In popularity over all Commander decks.
OBSCURE_SHARE = 0.6  # Of its score, which an obscure card keeps under a budget.


def with_engines_lifted(scores: Reals, plan: GamePlan) -> Reals:
    """Return the scores with each card's odds raised for the most important engine that it is a part of."""
    lift = np.ones(len(scores))
    for engine, times in reversed(list(zip(plan.engines, LIFTS, strict=False))):
        lift[built_in_reader(plan.pool).cards(engine.cards).flags(len(scores))] = times
    return lift * scores / (1 + (lift - 1) * scores / TOP_SCORE)


def with_obscure_cards_lowered(scores: Reals, asked: Specification, plan: GamePlan) -> Reals:
    """Keep a budget from filling a new deck with cards that are cheap only because nobody plays them."""
    if not asked.wallet.budget or asked.start:
        return scores
    obscure = np.array([(card.rank or 0) > OBSCURE_RANK for card in asked.pool.cards])
    obscure[plan.key_cards] = False
    return np.where(obscure, OBSCURE_SHARE * scores, scores)


def engine_rules(asked: Specification, plan: GamePlan, scores: Reals, likely: CardSet) -> list[Range]:
    """Return the engines' ranges and bans. Of two on the same cards, the more important engine's holds."""
    reader = built_in_reader(asked.pool)
    worth_playing = CardSet.where(scores >= FILLER_SCORE) - asked.unwanted
    if asked.wallet.budget is not None:
        worth_playing &= _cheap(asked, scores >= (FILLER_SCORE if asked.asked_theme else LEAST_TO_FEED))
    basics = reader.cards("t:basic") & asked.playable
    usual_most = {rule.cards: rule.most for rule in map(reader.range, defaults_file().ranges)}
    rules: dict[CardSet, Range] = {}
    for engine, stretch in zip(plan.engines, STRETCHES, strict=False):
        for rule in {rule.cards: rule for rule in map(reader.range, engine.lines)}.values():
            least, most = rule.least, rule.most
            if not rule.cards & basics:  # Basic lands never run out, and are never among the likely cards.
                expected = math.ceil(stretch * len(rule.cards & likely))
                if engine == asked.asked_theme:
                    expected = least
                elif engine == plan.engines[0]:
                    expected = max(expected, math.ceil(LEAST_OF_FIRST * least))
                least = min(least, expected, math.ceil(MOST_OF_CHOICE * len(rule.cards & worth_playing)))
            elif engine != plan.engines[0] and most < LARGEST_DECK:
                continue  # A lesser engine does not set the count of lands.
            if most and engine != plan.engines[0]:
                most = max(most, usual_most.get(rule.cards, len(rule.cards & likely)))
            if least or most < LARGEST_DECK:
                rules.setdefault(rule.cards, _with_bounds(rule, least, most))
    return list(rules.values())


def _cheap(asked: Specification, among: Flags) -> CardSet:
    """Return those of some cards that a range can count on, as each takes little of the budget."""
    if (budget := asked.wallet.budget) is not None:
        among = among & (asked.wallet.prices(asked.pool) <= BUDGET_SHARE * (budget - asked.commanders_cost))
    return CardSet.where(among)


def _with_bounds(rule: Range, least: int, most: int) -> Range:
    body = f"{bounds_text(least, most)} {rule.query}"
    cost = ENGINE_COST if rule.cost == DEFAULT_COST else rule.cost
    return replace(rule, least=least, most=most, body=body, text=body, cost=cost)


def with_minimums_eased(
    ranges: Sequence[Range], planned: Sequence[Range], asked: Specification, scores: Reals
) -> list[Range]:
    """Lower a usual minimum that only filler could meet, as eight ramp cards are for a deck of cheap Auras."""
    good, spells = _cheap(asked, scores >= GOOD_SCORE), built_in_reader(asked.pool).cards("is:spell")
    eased = []
    for rule in ranges:
        least = max(len(rule.cards & good), math.ceil(LEAST_OF_USUAL * rule.least))
        can_ease = least < rule.least and rule not in planned and not rule.cards - spells
        eased.append(_with_bounds(rule, least, rule.most) if can_ease else rule)
    return eased


def without_filler_feeding(
    guards: Sequence[Range], asked: Specification, scores: Reals, likely: CardSet
) -> list[Range]:
    """Keep a payoff from dragging in poor cards to meet its need.

    Only cards that are worth playing count towards a need. A card that the scores are sure of although the likely deck
    would not feed it is played for another reason, so it has no such need, unless it rewards a creature type.
    """
    chosen = [rule.named for rule in asked.user_rules if isinstance(rule, Range) and rule.named is not None]
    at_hand = CardSet.of([*chosen, *(asked.start.cards if asked.start else ())])
    lands = built_in_reader(asked.pool).cards("role:land")
    feeders = CardSet.where(scores >= LEAST_TO_FEED) | lands | at_hand
    sure = CardSet.where(scores >= SURE_SCORE) - built_in_reader(asked.pool).cards("otag:typal")
    if asked.pool.starter:  # Without rules text, the scores cannot know of another reason.
        sure = CardSet()
    adapted = []
    for rule in guards:
        if rule.when is not None and rule.least:
            is_fed = len(rule.cards & likely) >= rule.least or not rule.cards - lands
            adapted.append(replace(rule, cards=rule.cards & feeders, when=rule.when if is_fed else rule.when - sure))
        else:
            adapted.append(rule)
    return adapted


def source_rules(asked: Specification, source: ScoreSource) -> list[Range]:
    """Return the ranges that a source's decks keep to."""
    basics = source.basics[len(identity_of(asked.commanders))]
    return [built_in_reader(asked.pool).range(line) for line in (*source.rules, f"{basics}+ t:basic cost 1")]


def other_basics(asked: Specification, rules: Sequence[Range]) -> list[Range]:
    """Where a rule wants basic lands that are not plain, as a snow deck's does, share it out among the colours."""
    reader, colours = built_in_reader(asked.pool), identity_of(asked.commanders)
    basics = reader.cards("t:basic id>=1" if colours else "t:basic") & asked.playable
    for rule in rules:
        if rule.least and basics - rule.cards and (wanted := (rule.cards & basics).positions()):
            each = min(rule.least, MOST_OTHER_BASICS) // len(wanted)
            return [reader.range(f'{each}+ !"{asked.pool.cards[at].name}" cost {ENGINE_COST}') for at in wanted]
    return []
