"""Score the cards for what the user asked, and add the defaults, to make the whole problem."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.cards.card import Card
from core.cards.pool import Pool
from core.cards.search.roles import role_of
from core.context import Context
from core.formats.commanders import identity_of
from core.tools.brew.problem.defaults import (
    BASIC_OF,
    Defaults,
    default_rules,
    defaults_file,
    drop_overridden,
    widen_to_fit,
)
from core.tools.brew.problem.game_plan import GamePlan
from core.tools.brew.problem.specification import Specification
from core.tools.brew.problem.starting_deck import StartingDeck
from core.tools.brew.problem.themes import commanders_for, inferred_theme, likely_spells, main_tribe
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import TOP_SCORE, Range, Rule, ScoreEdit
from core.tools.brew.rules.theme_definitions import Theme
from core.tools.brew.scores.predict import card_scores
from core.tools.brew.solver.program import Reals

THEME_COMMANDERS = 3
SAME_ROLE_COST = 50


@dataclass(frozen=True)
class DeckProblem(Specification):
    """Adds the scores, a theme and the defaults to a specification, which makes all that the model needs."""

    scores: Reals  # By position in the pool.
    user_ranges: list[Range]
    defaults: Defaults
    theme: Theme | None
    plan: GamePlan


def score_cards(asked: Specification, context: Context) -> Reals:
    """Score every card of the pool for these commanders, and for the theme if one was asked for."""
    typical = commanders_for(asked.pool, asked.asked_theme, THEME_COMMANDERS) if asked.asked_theme else []
    return card_scores(context, asked.commanders, typical)


def state_problem(asked: Specification, scores: Reals) -> DeckProblem:
    """Settle the theme, add the defaults that the user's rules leave room for, and apply the score edits."""
    pool, commanders = asked.pool, asked.commanders
    likely = likely_spells(pool, scores)
    theme = asked.asked_theme if asked.request.theme else inferred_theme(pool, commanders, likely)
    theme_rules = []
    if theme:
        theme_rules = [
            built_in_reader(pool).rule(line) for line in (theme.rules if asked.asked_theme else theme.inferred)
        ]
    tribe = theme.creature_type if theme and theme.creature_type else main_tribe(pool, likely)
    defaults = default_rules(asked, likely, tribe, theme_rules)
    if asked.start:
        theme_is_the_aim = asked.asked_theme and not asked.request.drop
        defaults = _upgrade_defaults(defaults, asked.start, pool, stays=theme_rules if theme_is_the_aim else [])
    leading = {pool.position[card.name] for card in commanders}
    ranges = [
        rule for rule in asked.user_rules if isinstance(rule, Range) and not (rule.named in leading and rule.least)
    ]
    return DeckProblem(
        **vars(asked),
        scores=_apply_score_edits(scores, pool, commanders, [*theme_rules, *asked.user_rules]),
        user_ranges=ranges,
        defaults=Defaults(
            drop_overridden(defaults.shown, ranges, pool), drop_overridden(defaults.guards, ranges, pool)
        ),
        theme=theme,
        plan=GamePlan(pool, [theme] if theme else [], "", []),
    )


def _apply_score_edits(scores: Reals, pool: Pool, commanders: Sequence[Card], rules: Sequence[Rule]) -> Reals:
    """Give the basic lands their fixed score, then apply each `score` rule in order."""
    colours = identity_of(commanders)
    basics = [pool.position[BASIC_OF[colour]] for colour in colours or "C" if BASIC_OF[colour] in pool.position]
    scores[basics] = defaults_file().mana[len(colours)].basic_score
    for rule in rules:
        if isinstance(rule, ScoreEdit):
            scores = np.where(rule.cards.flags(len(scores)), scores * rule.times + rule.plus, scores).clip(0, TOP_SCORE)
    return scores


def _upgrade_defaults(defaults: Defaults, start: StartingDeck, pool: Pool, stays: Sequence[Rule]) -> Defaults:
    """Adapt the defaults to a starting deck, and refill the roles of any dropped cards.

    Swaps are too few to spend on ranges, so the deck need only get no further from them.
    """
    before = Counter(start.cards) + Counter(start.dropped)
    shown = [rule if rule in stays else widen_to_fit(rule, before) for rule in defaults.shown]
    guards = [widen_to_fit(rule, before) for rule in defaults.guards]
    jobs = {role_of(pool, position) or _card_type(pool.cards[position]) for position in start.dropped}
    for job in sorted(jobs | {"land"} if jobs else ()):
        query = job if ":" in job else f"role:{job}"
        count = built_in_reader(pool).cards(query).count_in(before)
        bounds = str(count) if job == "land" else f"{count}+"
        guards.append(built_in_reader(pool).range(f"{bounds} {query} cost {SAME_ROLE_COST}"))
    return Defaults(shown, guards)


def _card_type(card: Card) -> str:
    return "t:creature" if "Creature" in card.front_type else "is:spell"
