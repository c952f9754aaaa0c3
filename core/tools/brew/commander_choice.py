"""Suggest commanders for a theme, or those that a collection builds best."""

from collections.abc import Callable
from functools import cache
from itertools import islice

import numpy as np

from core.cards.card import Card, Legality
from core.cards.search.card_set import CardSet
from core.context import Context
from core.errors import InputError
from core.formats.commanders import leaders, leads_alone
from core.formats.format_rules import FormatRules
from core.requests import BrewRequest
from core.tools.brew.problem.defaults import DEFAULT_BRACKET, bracket_rules
from core.tools.brew.problem.format_profile import format_scores, spells_in
from core.tools.brew.problem.likely_deck import main_tribe
from core.tools.brew.reading.format_checks import check_format
from core.tools.brew.reading.specification import cards_that_are
from core.tools.brew.reading.typed_options import read_theme, read_typed_options
from core.tools.brew.reading.wallet import Wallet, read_wallet
from core.tools.brew.reading.wildcards import with_arena_collection
from core.tools.brew.reply.result import SuggestedCommander, SuggestionsResult
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.theme_definitions import type_theme
from core.tools.brew.strategy.theme_commanders import commanders_for

SUGGESTIONS = 5
COMMANDERS_SHARE = 0.2  # Of the budget, at most, for one that is suggested.
OWNED_TRIED, OTHERS_TRIED = 20, 6  # Scoring the pool takes a moment for each.
PLENTY_OF_SPELLS = 150  # In a commander's colours. Past this, more cards say little about which is best.
GOOD_SCORE = 8


def suggest_commanders(request: BrewRequest, rules: FormatRules, context: Context) -> SuggestionsResult:
    """Offer the commanders that best suit the theme or else the collection, within the budget and the bracket."""
    pool, notes = context.cards, context.notes
    request = read_typed_options(request, notes)
    check_format(request, rules, pool)
    theme = read_theme(pool, request.theme.strip()) if request.theme else None
    wallet = with_arena_collection(read_wallet(request, pool, notes), pool, rules)
    bracket = (request.bracket or DEFAULT_BRACKET) if rules.has_brackets else None

    def suits(card: Card) -> bool:
        priced = wallet.unit_price(card) is not None or not wallet.to_buy(card)
        affordable = wallet.budget is None or (priced and wallet.cost(card) <= COMMANDERS_SHARE * wallet.budget)
        return affordable and not (bracket and any(rule.most < 0 for rule in bracket_rules(pool, bracket, [card])))

    if theme:
        found = [_suggestion(card, wallet, rules) for card in commanders_for(pool, theme, SUGGESTIONS, suits, rules)]
    elif request.collection:
        found = _best_built(wallet, suits, rules, context)
    else:
        raise InputError("Give a commander, a theme such as tokens, or your collection.")
    if not found:
        subject = theme.name if theme else "that collection"
        raise InputError(
            f"No commander in {rules.title} suits {subject} within those limits. Name one, or loosen them."
        )
    return SuggestionsResult(
        theme=theme.name if theme else None,
        suggestions=[each.card.name for each in found],
        currency=wallet.currency,
        workings=found,
    )


def _suggestion(card: Card, wallet: Wallet, rules: FormatRules, good_cards: int | None = None) -> SuggestedCommander:
    if rules.on_arena:
        return SuggestedCommander(card, 0, good_cards, wildcard=card.wildcard if wallet.to_buy(card) else "")
    return SuggestedCommander(card, wallet.cost(card), good_cards)


def _best_built(
    wallet: Wallet, suits: Callable[[Card], bool], rules: FormatRules, context: Context
) -> list[SuggestedCommander]:
    """Rank commanders by the best deck's worth of spells that the collection has for each."""
    pool = context.cards
    owned = CardSet.of(pool.position[name] for name in wallet.owned if name in pool.position)
    legal = cards_that_are(pool, rules, Legality.legal)
    spells = owned & legal & built_in_reader(pool).cards("is:spell")
    ranked = []
    for card in _worth_trying(spells, wallet, suits, rules, context):
        best = np.sort(format_scores(context, rules, [card], legal)[spells.positions()])[-spells_in(rules) :]
        good = int(np.sum(best >= GOOD_SCORE))
        ranked.append((float(np.sqrt(best).sum()), _suggestion(card, wallet, rules, good)))
    ranked.sort(key=lambda pair: -pair[0])
    return [suggestion for worth, suggestion in ranked[:SUGGESTIONS] if worth]


def _worth_trying(
    spells: CardSet, wallet: Wallet, suits: Callable[[Card], bool], rules: FormatRules, context: Context
) -> list[Card]:
    """Return the owned commanders with most to play, some for the main creature type, and more if those are few."""
    pool = context.cards

    @cache
    def choice_in(identity: str) -> int:
        return min(len(spells & built_in_reader(pool).cards(f"id<={identity or 'c'}")), PLENTY_OF_SPELLS)

    # Of commanders with as much to play, one of fewer colours is easier to cast and likelier to be what was collected.
    able = sorted(
        filter(leads_alone, leaders(pool, rules)), key=lambda card: (-choice_in(card.identity), len(card.identity))
    )
    owned = [card for card in able if card.name in wallet.owned and suits(card)][:OWNED_TRIED]
    if len(owned) >= SUGGESTIONS:
        return owned
    tribal = commanders_for(pool, type_theme(main_tribe(pool, spells)), OTHERS_TRIED, suits, rules)
    return list(dict.fromkeys([*owned, *tribal, *islice(filter(suits, able), OTHERS_TRIED)]))
