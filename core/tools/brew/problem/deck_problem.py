"""Score the cards for what the user asked, and add the defaults, to make the whole problem."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from core.cards.card import Card
from core.cards.pool import Pool
from core.cards.search.card_set import CardSet
from core.cards.search.roles import role_of
from core.context import Context
from core.formats.commanders import identity_of
from core.tools.brew.problem.defaults import (
    BASIC_OF,
    Defaults,
    default_rules,
    defaults_file,
    drop_overridden,
    scaled,
    widen_to_fit,
)
from core.tools.brew.problem.format_profile import format_scores, score_mix
from core.tools.brew.problem.game_plan import GamePlan, game_plan
from core.tools.brew.problem.likely_deck import likely_lands, likely_spells, main_tribe
from core.tools.brew.problem.plan_rules import (
    engine_rules,
    other_basics,
    source_rules,
    with_engines_lifted,
    with_minimums_eased,
    with_obscure_cards_lowered,
    without_filler_feeding,
)
from core.tools.brew.reading.specification import Specification
from core.tools.brew.reading.starting_deck import StartingDeck
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import TOP_SCORE, Range, Rule, ScoreEdit
from core.tools.brew.rules.theme_definitions import Theme
from core.tools.brew.scores.sources import ScoreSource, leading_source
from core.tools.brew.solver.program import Reals

SAME_ROLE_COST = 50


@dataclass(frozen=True)
class DeckProblem(Specification):
    """This adds the scores, a theme and the defaults to a specification, which makes all that the model needs."""

    scores: Reals  # By position in the pool.
    user_ranges: list[Range]
    defaults: Defaults
    theme: Theme | None  # The plan's first engine.
    plan: GamePlan
    # For cards whose copies differ, a score for each copy in turn. Only cards with such scores go in the sideboard.
    copy_scores: Mapping[int, Reals] = field(default_factory=dict)
    side_scores: Mapping[int, Reals] = field(default_factory=dict)


def score_cards(asked: Specification, context: Context) -> Reals:
    """Score every card of the pool for these commanders, the format, the bracket and any theme."""
    return format_scores(
        context, asked.format_rules, asked.commanders, asked.playable, asked.asked_theme, asked.bracket
    )


def state_problem(asked: Specification, scores: Reals) -> DeckProblem:
    """Settle the plan, add the defaults that the user's rules leave room for, and apply the score edits."""
    pool, commanders, rules = asked.pool, asked.commanders, asked.format_rules
    source = leading_source(score_mix(asked.format_rules, asked.bracket))
    plan = game_plan(asked, likely_spells(pool, scores) | likely_lands(pool, scores), source)
    # A source other than the casual one knows its decks better than the engines do.
    ruling = plan if source is None or asked.asked_theme else replace(plan, engines=[])
    scores = with_obscure_cards_lowered(with_engines_lifted(scores, ruling), asked, plan)
    likely = likely_spells(pool, scores)
    planned = engine_rules(asked, ruling, scores, likely | likely_lands(pool, scores))
    defaults = _defaults(asked, plan, likely, planned, source)
    defaults = Defaults(
        scaled(with_minimums_eased(defaults.shown, planned, asked, scores), rules),
        scaled(without_filler_feeding(defaults.guards, asked, scores, likely), rules),
    )
    if asked.start:
        theme_is_the_aim = asked.asked_theme and not asked.request.drop
        aims = engine_rules(asked, replace(plan, engines=plan.engines[:1]), scores, likely) if theme_is_the_aim else []
        defaults = upgrade_defaults(defaults, asked.start, pool, stays=scaled(aims, rules))
    leading = {pool.position[card.name] for card in commanders}
    ranges = [
        rule for rule in asked.user_rules if isinstance(rule, Range) and not (rule.named in leading and rule.least)
    ]
    return DeckProblem(
        **vars(asked),
        scores=apply_score_edits(_with_basics_scored(scores, asked), asked.user_rules),
        user_ranges=ranges,
        defaults=Defaults(
            drop_overridden(defaults.shown, ranges, pool), drop_overridden(defaults.guards, ranges, pool)
        ),
        theme=plan.engines[0] if plan.engines else None,
        plan=plan,
    )


def _defaults(
    asked: Specification, plan: GamePlan, likely: CardSet, planned: Sequence[Range], source: ScoreSource | None
) -> Defaults:
    """Return the usual defaults, as the source and then the engines change them. No usual ban holds for a key card."""
    if source and asked.wallet.budget is not None and asked.wallet.budget < 100 * source.least_budget:
        source = None
    tribes = [engine.creature_type for engine in plan.engines if engine.creature_type]
    ranges = [*(source_rules(asked, source) if source else ()), *(rule for rule in planned if rule.most)]
    defaults = default_rules(asked, likely, tribes[0] if tribes else main_tribe(asked.pool, likely), ranges)
    instead = other_basics(asked, planned)
    allowed = CardSet.of([*plan.key_cards, *(at for rule in instead for at in rule.cards.positions())])
    dropped = {CardSet.of([at]) for at in _plain_basics(asked)} if source or instead else set()
    guards = [
        rule if rule.most or rule.allowance else replace(rule, cards=rule.cards - allowed)
        for rule in defaults.guards
        if rule.cards not in dropped
    ]
    return Defaults(defaults.shown, [*guards, *instead, *(rule for rule in planned if not rule.most)])


def _plain_basics(asked: Specification) -> list[int]:
    names = [BASIC_OF[colour] for colour in identity_of(asked.commanders) or "C"]
    return [asked.pool.position[name] for name in names if name in asked.pool.position]


def _with_basics_scored(scores: Reals, asked: Specification) -> Reals:
    """Give the basic lands their fixed score."""
    scores[_plain_basics(asked)] = defaults_file().mana[len(identity_of(asked.commanders))].basic_score
    return scores


def apply_score_edits(scores: Reals, rules: Sequence[Rule]) -> Reals:
    """Apply each `score` rule in order."""
    for rule in rules:
        if isinstance(rule, ScoreEdit):
            scores = np.where(rule.cards.flags(len(scores)), scores * rule.times + rule.plus, scores).clip(0, TOP_SCORE)
    return scores


def upgrade_defaults(defaults: Defaults, start: StartingDeck, pool: Pool, stays: Sequence[Rule]) -> Defaults:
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
