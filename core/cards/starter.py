"""The embedded pool, for use until Scryfall's cards are imported."""

from functools import cache

from core.cards.card import BASIC_LANDS, Card, ManaSource
from core.cards.pool import Pool


@cache
def starter_pool() -> Pool:
    basics = [Card(name, f"Basic Land — {name}", mana=ManaSource(colour)) for name, colour in BASIC_LANDS.items()]
    return Pool.of(basics, {}, starter=True)
