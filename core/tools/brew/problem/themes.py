"""Tell which theme a commander has, and which commanders suit a theme."""

from collections.abc import Callable, Sequence

import numpy as np

from core.cards.card import Card
from core.cards.leaders import can_lead
from core.cards.pool import Pool
from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardSet
from core.cards.search.terms import no_such
from core.errors import InputError
from core.formats.commanders import leaders
from core.reporting.wording import listed
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.theme_definitions import Theme, find_theme, themes, type_theme
from core.tools.brew.solver.program import Reals

NO_THEME = ("none", "no", "no theme", "goodstuff", "good stuff")
LIKELY_SPELLS = 64
LEAST_IN_THEME = 14
SIGN_WEIGHT = 12  # In cards of the likely deck.


def read_theme(pool: Pool, typed: str) -> Theme | None:
    """Return the theme that was typed, or None if the user asked for no theme."""
    if typed.casefold() in NO_THEME:
        return None
    if theme := find_theme(pool, typed):
        return theme
    fault = no_such("theme", typed, [*themes(), *card_index(pool).creature_types])
    raise InputError(f"{fault} The themes are {listed([*themes(), 'any creature type'])}.")


def likely_spells(pool: Pool, scores: Reals) -> CardSet:
    """Return the best scored spells, about as many as a deck holds."""
    spells = scores * built_in_reader(pool).cards("is:spell").flags(len(scores))
    best = np.argsort(-spells, kind="stable")[:LIKELY_SPELLS]
    return CardSet.of(best[spells[best] > 0].tolist())


def inferred_theme(pool: Pool, commanders: Sequence[Card], likely: CardSet) -> Theme | None:
    """Return the theme that the commander shows most signs of, if its likely cards bear that out."""
    reader, ours = built_in_reader(pool), CardSet.of(pool.position[card.name] for card in commanders)
    kinds = [kind for kind in card_index(pool).creature_types if any(_speaks_of(card, kind) for card in commanders)]
    best, most = None, 0
    for theme in (*map(type_theme, kinds), *themes().values()):
        if signs := sum(bool(reader.cards(sign) & ours) for sign in theme.signs):
            held = len(reader.cards(theme.cards) & likely)
            if held >= LEAST_IN_THEME and (evidence := held + SIGN_WEIGHT * signs) > most:
                best, most = theme, evidence
    return best


def _speaks_of(card: Card, kind: str) -> bool:
    return kind in card.type_line or kind[:-1] in card.text


def main_tribe(pool: Pool, likely: CardSet) -> str:
    """Return the creature type that the likely deck has most of."""
    words = [word for at in likely.positions() for word in pool.cards[at].front_type.split()]
    return max(card_index(pool).creature_types, key=words.count, default="Human")


def commanders_for(pool: Pool, theme: Theme, count: int, suits: Callable[[Card], bool] = can_lead) -> list[Card]:
    """Return the commanders with the most signs of a theme, then those that are theme cards, by popularity."""
    reader = built_in_reader(pool)
    signs, cards = [reader.cards(sign) for sign in theme.signs], reader.cards(theme.cards)
    fits = {
        card: sum(pool.position[card.name] in sign for sign in signs) + (pool.position[card.name] in cards) / 2
        for card in leaders(pool)
        if can_lead(card) and suits(card)
    }
    return sorted((card for card in fits if fits[card]), key=lambda card: -fits[card])[:count]
