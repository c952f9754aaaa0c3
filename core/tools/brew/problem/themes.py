"""Read a typed theme, and foresee a deck from its scores."""

import numpy as np

from core.cards.pool import Pool
from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardSet
from core.cards.search.terms import no_such
from core.errors import InputError
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.theme_definitions import Theme, find_theme, theme_spellings
from core.tools.brew.solver.program import Reals

NO_THEME = ("none", "no", "no theme", "goodstuff", "good stuff")
LIKELY_SPELLS, LIKELY_LANDS = 64, 20


def read_theme(pool: Pool, typed: str) -> Theme | None:
    """Return the theme that was typed, or None if the user asked for no theme."""
    if typed.casefold() in NO_THEME:
        return None
    if theme := find_theme(pool, typed):
        return theme
    fault = no_such("theme", typed, sorted(set(theme_spellings(pool).values())))
    raise InputError(
        f"{fault} A theme is a strategy such as tokens, aristocrats, landfall or spellslinger, "
        "or any creature type, card type or keyword."
    )


def likely_spells(pool: Pool, scores: Reals) -> CardSet:
    """Return the best scored spells, about as many as a deck holds."""
    return _best(pool, scores, "is:spell", LIKELY_SPELLS)


def likely_lands(pool: Pool, scores: Reals) -> CardSet:
    """Return the best scored lands, about as many as a deck holds besides its basics."""
    return _best(pool, scores, "role:land", LIKELY_LANDS)


def _best(pool: Pool, scores: Reals, query: str, count: int) -> CardSet:
    scored = np.flatnonzero(scores * built_in_reader(pool).cards(query).flags(len(scores)))
    return CardSet.of(scored[np.argsort(-scores[scored], kind="stable")[:count]].tolist())


def main_tribe(pool: Pool, likely: CardSet) -> str:
    """Return the creature type that the likely deck has most of."""
    words = [word for at in likely.positions() for word in pool.cards[at].front_type.split()]
    return max(card_index(pool).creature_types, key=words.count, default="Human")
