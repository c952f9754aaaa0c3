"""Which theme a commander has, and which commanders a theme has."""

from collections.abc import Callable, Sequence

import numpy as np

from core.brew.commanders import leaders
from core.brew.language.card_set import CardSet
from core.brew.language.catalogue import catalogue_of
from core.brew.language.definitions import Theme, themes, type_theme
from core.brew.language.parser import built_in
from core.brew.language.terms import unknown
from core.brew.language.theme_names import find_theme
from core.brew.solver.program import Reals
from core.cards.card import Card
from core.cards.leaders import can_lead
from core.cards.pool import Pool
from core.errors import InputError
from core.wording import listed

NO_THEME = ("none", "no", "no theme", "goodstuff", "good stuff")
LIKELY_SPELLS = 64
LEAST_IN_THEME = 14
SIGN_WORTH = 12  # In cards of the likely deck.


def asked_theme(pool: Pool, typed: str) -> Theme | None:
    if typed.casefold() in NO_THEME:
        return None
    if theme := find_theme(pool, typed):
        return theme
    fault = unknown("theme", typed, [*themes(), *catalogue_of(pool).creature_types])
    raise InputError(f"{fault} The themes are {listed([*themes(), 'any creature type'])}.")


def likely_spells(pool: Pool, scores: Reals) -> CardSet:
    spells = scores * built_in(pool).cards("is:spell").flags(len(scores))
    best = np.argsort(-spells, kind="stable")[:LIKELY_SPELLS]
    return CardSet.of(best[spells[best] > 0].tolist())


def inferred_theme(pool: Pool, commanders: Sequence[Card], likely: CardSet) -> Theme | None:
    """The theme that the commander shows most signs of, and that its likely cards bear out."""
    reader, ours = built_in(pool), CardSet.of(pool.position[card.name] for card in commanders)
    kinds = [kind for kind in catalogue_of(pool).creature_types if any(_speaks_of(card, kind) for card in commanders)]
    best, most = None, 0
    for theme in (*map(type_theme, kinds), *themes().values()):
        if signs := sum(bool(reader.cards(sign) & ours) for sign in theme.signs):
            held = len(reader.cards(theme.cards) & likely)
            if held >= LEAST_IN_THEME and (worth := held + SIGN_WORTH * signs) > most:
                best, most = theme, worth
    return best


def _speaks_of(card: Card, kind: str) -> bool:
    return kind in card.type_line or kind[:-1] in card.text


def main_tribe(pool: Pool, likely: CardSet) -> str:
    """The creature type that the likely deck has most of."""
    words = [word for at in likely.positions() for word in pool.cards[at].front_type.split()]
    return max(catalogue_of(pool).creature_types, key=words.count, default="Human")


def commanders_for(pool: Pool, theme: Theme, count: int, suits: Callable[[Card], bool] = can_lead) -> list[Card]:
    """Those with the most signs of the theme, then the most played. Failing signs, those that are theme cards."""
    reader = built_in(pool)
    signs, cards = [reader.cards(sign) for sign in theme.signs], reader.cards(theme.cards)
    fits = {
        card: sum(pool.position[card.name] in sign for sign in signs) + (pool.position[card.name] in cards) / 2
        for card in leaders(pool)
        if can_lead(card) and suits(card)
    }
    return sorted((card for card in fits if fits[card]), key=lambda card: -fits[card])[:count]
