"""What a request asks for, once its names, files and rules are read: the data of the deck problem."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.brew.commanders import find_commanders, with_colours_chosen
from core.brew.defaults import (
    BASIC_OF,
    Defaults,
    admitting,
    defaults_file,
    identity_of,
    usual_defaults,
    yielding_to,
)
from core.brew.language.definitions import Theme
from core.brew.language.parser import built_in, read_rules, rule_lines
from core.brew.language.rules import DECK_CARDS, TOP_SCORE, BudgetCost, Range, Rule, ScoreEdit
from core.brew.money import Wallet
from core.brew.roles import role_of
from core.brew.scores.predict import card_scores
from core.brew.solver.program import Reals
from core.brew.starting_deck import StartingDeck, cards_to_drop, remembering, upgraded_cards
from core.brew.themes import asked_theme, commanders_for, inferred_theme, likely_spells, main_tribe
from core.cards.card import COLOUR_NAMES, Card
from core.cards.pool import Pool
from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.read import read_collection, read_list
from core.errors import InputError
from core.requests import BrewRequest

THEME_MODELS = 3
SAME_ROLE_COST = 50


@dataclass(frozen=True)
class Brief:
    request: BrewRequest  # With whatever was typed after the commander's name in its own option.
    pool: Pool
    commanders: list[Card]
    scores: Reals  # By position in the pool.
    wallet: Wallet
    users: list[Range]
    budget_rule: BudgetCost | None
    bracket: int | None
    defaults: Defaults
    theme: Theme | None = None
    theme_asked: bool = False
    start: StartingDeck | None = None
    upgrade: Decklist | None = None
    rule_lines: Sequence[str] = ()  # The user's own, with any cards just dropped ruled out.

    @property
    def size(self) -> int:
        """The cards to choose."""
        return DECK_CARDS - len(self.commanders) - (sum(self.start.unknown.values()) if self.start else 0)

    @property
    def commanders_cost(self) -> int:
        return sum(map(self.wallet.cost, self.commanders))


def read_wallet(request: BrewRequest, pool: Pool, notes: list[str], upgrade: Decklist | None = None) -> Wallet:
    owned = upgrade.cards() if upgrade else Counter[str]()
    if request.collection:
        collection, said = read_collection(request.collection, pool)
        owned.update(collection)
        unknown = sum(name not in pool.position for name in collection)
        lacking = f" The card pool lacks {unknown:,} of them." * bool(unknown)
        notes += [f"Cards in your collection ({len(collection):,} different) cost nothing.{lacking}", *said]
    if request.budget is not None and not any(card.price(request.currency) for card in pool.cards):
        raise InputError(f"This card pool has no prices in {request.currency}. Use usd, or run: deckhand cards update")
    return Wallet(request.currency, None if request.budget is None else math.floor(100 * request.budget + 1e-6), owned)


def read_brief(request: BrewRequest, context: Context, notes: list[str]) -> Brief:
    pool = context.cards
    upgrade, said = read_list(request.upgrade, pool) if request.upgrade else (None, [])
    notes += said
    dropped = cards_to_drop(request.drop, request.previous, pool) if request.drop and request.previous else []
    text = remembering(request.rules or "", dropped, request.previous or {}, pool) if dropped else request.rules or ""
    rules = [rule for rule in read_rules(text, pool) if rule.text not in request.shown_defaults]
    commanders = _commanders(request, pool, upgrade, rules, notes)
    asked = asked_theme(pool, request.theme.strip()) if request.theme else None
    scores = card_scores(context, commanders, commanders_for(pool, asked, THEME_MODELS) if asked else ())
    likely = likely_spells(pool, scores)
    theme = asked if request.theme else inferred_theme(pool, commanders, likely)
    themed = [built_in(pool).rule(line) for line in (theme.rules if asked else theme.inferred)] if theme else []
    tribe = (theme and theme.creature_type) or main_tribe(pool, likely)
    usual = usual_defaults(pool, commanders, tribe, themed, with_bracket=request.bracket is None)
    if start := _starting_deck(request, pool, upgrade, commanders, dropped):
        usual = _around(usual, start, pool, stays=themed if asked and not dropped else [])
    leading = {pool.position[card.name] for card in commanders}
    users = [rule for rule in rules if isinstance(rule, Range) and not (rule.named in leading and rule.least)]
    budget_rule = next((rule for rule in reversed(rules) if isinstance(rule, BudgetCost)), None)
    if budget_rule and request.budget is None:
        notes.append(f"There is no budget for the rule '{budget_rule.text}' to apply to.")
    return Brief(
        request=request,
        pool=pool,
        commanders=commanders,
        scores=_edited(scores, pool, commanders, [*themed, *rules]),
        wallet=read_wallet(request, pool, notes, upgrade),
        users=users,
        budget_rule=budget_rule,
        bracket=request.bracket,
        defaults=Defaults(yielding_to(usual.shown, users, pool), yielding_to(usual.guards, users, pool)),
        theme=theme,
        theme_asked=asked is not None,
        start=start,
        upgrade=upgrade,
        rule_lines=[line for _, line in rule_lines(text) if line not in request.shown_defaults],
    )


def _commanders(
    request: BrewRequest, pool: Pool, upgrade: Decklist | None, rules: Sequence[Rule], notes: list[str]
) -> list[Card]:
    typed = [name.strip() for name in (request.commander, request.partner) if name and name.strip()]
    if upgrade and not request.commander:
        typed = list(dict.fromkeys([*upgrade.commanders, *typed]))
        if not upgrade.commanders:
            raise InputError("That list names no commander. Give the commander too, or put it under: Commander")
    if not 1 <= len(typed) <= 2:
        raise InputError(f"A deck has one or two commanders, not {len(typed)}. Try: Krenko, Mob Boss")
    found, said = find_commanders(pool, typed)
    if upgrade and len(found) == 1 and len(upgrade.commanders) == 2 and found[0].name in upgrade.commanders:
        found, _ = find_commanders(pool, upgrade.commanders)
    includes = [rule.named for rule in rules if isinstance(rule, Range) and rule.least]
    wanted = [pool.cards[position] for position in includes if position is not None]
    wanted += [card for name in (upgrade.main if upgrade else ()) if (card := pool.find(name))]
    commanders = with_colours_chosen(found, "".join(card.identity for card in wanted))
    notes += said + [
        f"{card.name} was made {COLOUR_NAMES[card.identity]}. For another colour, include a card of that colour."
        for card in commanders
        if card not in found
    ]
    return commanders


def _starting_deck(
    request: BrewRequest, pool: Pool, upgrade: Decklist | None, commanders: Sequence[Card], dropped: Sequence[str]
) -> StartingDeck | None:
    if dropped:
        return StartingDeck.of(pool, request.previous or {}, len(dropped), dropped)
    return StartingDeck.of(pool, upgraded_cards(upgrade, commanders), request.swaps) if upgrade else None


def _edited(scores: Reals, pool: Pool, commanders: Sequence[Card], rules: Sequence[Rule]) -> Reals:
    colours = identity_of(commanders)
    basics = [pool.position[BASIC_OF[colour]] for colour in colours or "C" if BASIC_OF[colour] in pool.position]
    scores[basics] = defaults_file().mana[len(colours)].basic_score
    for rule in rules:
        if isinstance(rule, ScoreEdit):
            scores = np.where(rule.cards.flags(len(scores)), scores * rule.times + rule.plus, scores).clip(0, TOP_SCORE)
    return scores


def _around(defaults: Defaults, start: StartingDeck, pool: Pool, stays: Sequence[Rule]) -> Defaults:
    """Swaps are too few to spend on ranges, so the deck need only get no further from them. Roles are refilled."""
    before = Counter(start.cards) + Counter(start.dropped)
    shown = [rule if rule in stays else admitting(rule, before) for rule in defaults.shown]
    guards = [admitting(rule, before) for rule in defaults.guards]
    jobs = {role_of(pool, position) or _card_type(pool.cards[position]) for position in start.dropped}
    for job in sorted(jobs | {"land"} if jobs else ()):
        query = job if ":" in job else f"role:{job}"
        count = built_in(pool).cards(query).count_in(before)
        guards.append(built_in(pool).range(f"{count}{'+' * (job != 'land')} {query} cost {SAME_ROLE_COST}"))
    return Defaults(shown, guards)


def _card_type(card: Card) -> str:
    return "t:creature" if "Creature" in card.front_type else "is:spell"
