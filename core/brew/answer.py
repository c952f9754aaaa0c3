"""Build a Commander deck, or for a theme alone, suggest commanders."""

import time

from msgspec import Struct, field

from core.brew.alternatives import LEAST_DIFFERENCE, alternatives
from core.brew.brief import Brief, read_brief, read_wallet
from core.brew.built import BuiltDeck, build
from core.brew.columns import Columns
from core.brew.commander_text import read_commander_text
from core.brew.defaults import DEFAULT_BRACKET, bracket_rules
from core.brew.explain import Relaxed, defaults_note, relaxed_rules
from core.brew.language.card_set import Deck
from core.brew.language.parser import built_in
from core.brew.mana_base import balanced
from core.brew.model import Limit, limits_of
from core.brew.money import Wallet
from core.brew.relax import best_deck
from core.brew.solver.program import Integers
from core.brew.starting_deck import upgraded_cards
from core.brew.swaps import Swap, swaps_between
from core.brew.themes import asked_theme, commanders_for
from core.cards.card import Card
from core.context import Context
from core.errors import InputError
from core.requests import BrewRequest
from core.result import Result
from core.wording import listed, plural

SOLVER_SECONDS = 15  # A longer proof is not worth a player's wait.
SUGGESTIONS = 5
COMMANDERS_SHARE = 0.2  # Of the budget, at most, for one that is suggested.


class RangeUsed(Struct):
    rule: str
    count: int


class BrewResult(Result, kw_only=True):
    decks: list[BuiltDeck]
    optimal: bool
    relaxed: list[Relaxed]
    theme: str | None
    bracket: int  # The one asked for, else the default, or 4 if the deck goes beyond that.
    bracket_warning: str | None = None  # Says which of the bracket's rules could not be checked.
    ranges: list[RangeUsed]
    swaps: list[Swap] | None = None
    workings: Brief


class Suggested(Struct):
    cards: list[Card]
    wallet: Wallet


class SuggestionsResult(Result, kw_only=True):
    theme: str
    suggestions: list[str] = field(default_factory=list)
    workings: Suggested


def answer(request: BrewRequest, context: Context) -> BrewResult | SuggestionsResult:
    if not (request.commander or request.partner or request.upgrade):
        return _suggest(request, context)
    notes: list[str] = []
    request = read_commander_text(request, context.cards, notes)
    brief = read_brief(request, context, notes)
    columns = Columns.of(brief)
    _check_commanders(brief)
    _check_swaps(brief, columns)
    limits = limits_of(brief, columns)
    deadline = min(context.deadline, time.monotonic() + SOLVER_SECONDS)
    solved = best_deck(columns, brief.size, limits, deadline)
    is_spell = columns.among(built_in(brief.pool).cards("is:spell"))
    count = 1 if request.drop else request.alternatives
    decks = [_finished(values, brief, columns, limits) for values in alternatives(solved, count, is_spell, deadline)]
    if len(decks) < count:
        notes.append(f"Found only {plural(len(decks), 'deck')} that differ by {LEAST_DIFFERENCE} spells or more.")
    best, values = decks[0], columns.values(decks[0])
    built = [build(deck, brief) for deck in decks]
    notes += [*defaults_note(columns, limits, values), *_unknown_note(brief), *_unpriced_note(built[0], brief)]
    notes.append("Combos are not detected, so check the deck against your bracket's rules on them.")
    ranges = [rule for rule in (*brief.defaults.shown, *brief.users) if rule.named is None and rule.when is None]
    usual = bracket_rules(brief.pool, DEFAULT_BRACKET, brief.commanders)
    bracket = brief.bracket or DEFAULT_BRACKET + any(rule.missed_by(best) for rule in usual)
    warning = _bracket_warning(brief, bracket)
    if warning:
        notes.insert(0, warning)
    return BrewResult(
        bracket_warning=warning,
        decks=built,
        optimal=solved.proven,
        relaxed=relaxed_rules(brief, columns, limits, values),
        theme=brief.theme.name if brief.theme else None,
        bracket=bracket,
        ranges=[RangeUsed(rule.body, rule.cards.count_in(best)) for rule in ranges],
        swaps=swaps_from_upgrade(best, brief),
        notes=notes,
        workings=brief,
    )


def _bracket_warning(brief: Brief, bracket: int) -> str | None:
    rules = bracket_rules(brief.pool, bracket, brief.commanders)
    tags = [rule.query.removeprefix("otag:") for rule in rules if rule.query.startswith("otag:") and not rule.cards]
    if not tags:
        return None
    return (
        f"Bracket {bracket} could not be checked: the card pool has no tag for "
        f"{listed((tag.replace('-', ' ') for tag in tags), 'or')}, so look through the deck for such cards yourself."
    )


def swaps_from_upgrade(deck: Deck, brief: Brief) -> list[Swap] | None:
    if brief.upgrade is None:
        return None
    position, owned = brief.pool.position, upgraded_cards(brief.upgrade, brief.commanders)
    return swaps_between({position[name]: n for name, n in owned.items() if name in position}, deck, brief)


def _finished(values: Integers, brief: Brief, columns: Columns, limits: list[Limit]) -> dict[int, int]:
    deck = columns.deck(values)
    if brief.start:
        return deck
    basics = columns.among(built_in(brief.pool).cards("t:basic"))
    touched = {limit: limit.missed_by(values) for limit in limits if limit.weights[basics].any()}
    worth = int(columns.worth @ values[: len(columns)])

    def allowed(moved: Deck) -> bool:
        after = columns.values(moved)
        return int(columns.worth @ after) >= worth and all(
            each.missed_by(after) <= miss for each, miss in touched.items()
        )

    return balanced(deck, brief.pool, brief.commanders, allowed)


def _check_commanders(brief: Brief) -> None:
    wallet, names = brief.wallet, listed(card.name for card in brief.commanders)
    firm = not brief.budget_rule or brief.budget_rule.cost is None
    if wallet.budget is not None and firm and brief.commanders_cost > wallet.budget:
        raise InputError(
            f"{names} alone would cost {wallet.text(brief.commanders_cost)}, over the budget of "
            f"{wallet.text(wallet.budget)}. Raise the budget or, if you own it, list it in your collection."
        )
    for rule in bracket_rules(brief.pool, brief.bracket, brief.commanders) if brief.bracket else ():
        if rule.most < 0:
            what = (
                "a Game Changer" if "gamechanger" in rule.query else rule.query.removeprefix("otag:").replace("-", " ")
            )
            raise InputError(f"{names} counts as {what}, which bracket {brief.bracket} bars. Choose a higher bracket.")


def _check_swaps(brief: Brief, columns: Columns) -> None:
    if brief.start is None or brief.start.dropped:
        return
    if brief.size < 0:
        raise InputError("Too much of that list is not in the card pool. To see how it is read, use deck.")
    if (needed := brief.size - int(columns.upper[~columns.new].sum())) > brief.start.additions:
        raise InputError(
            f"That list is {plural(needed, 'legal card')} short of a deck for this commander, and only "
            f"{brief.start.additions} may change. Give the whole deck, or set swaps to {needed} or more."
        )


def _unknown_note(brief: Brief) -> list[str]:
    if not (brief.start and brief.start.unknown):
        return []
    count, names = sum(brief.start.unknown.values()), listed(brief.start.unknown, most=3)
    return [f"{plural(count, 'card')} that the card pool lacks stayed in, unjudged: {names}."]


def _unpriced_note(deck: BuiltDeck, brief: Brief) -> list[str]:
    names = [name for name in deck.buy if (card := brief.pool.find(name)) and brief.wallet.each(card) is None]
    return [f"The price leaves out cards that have none: {listed(names, most=3)}."] if names else []


def _suggest(request: BrewRequest, context: Context) -> SuggestionsResult:
    pool, notes = context.cards, list[str]()
    theme, wallet = asked_theme(pool, (request.theme or "").strip()), read_wallet(request, pool, notes)
    if theme is None:
        raise InputError("Give a commander, or a theme such as tokens.")

    def suits(card: Card) -> bool:
        priced = wallet.each(card) is not None or not wallet.to_buy(card)
        affordable = wallet.budget is None or (priced and wallet.cost(card) <= COMMANDERS_SHARE * wallet.budget)
        return affordable and all(
            rule.most >= 0 for rule in bracket_rules(pool, request.bracket or DEFAULT_BRACKET, [card])
        )

    if not (cards := commanders_for(pool, theme, SUGGESTIONS, suits)):
        raise InputError(f"No commander suits {theme.name} at that budget and bracket. Name one, or raise the budget.")
    names = [card.name for card in cards]
    return SuggestionsResult(theme=theme.name, suggestions=names, notes=notes, workings=Suggested(cards, wallet))
