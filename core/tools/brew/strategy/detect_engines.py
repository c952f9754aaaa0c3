"""Read engines off commanders, by the signs that each engine lists."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from core.cards.card import Card
from core.cards.pool import Pool
from core.cards.search.card_index import card_index
from core.cards.search.query import CardSearch, parse_query
from core.tools.brew.rules.theme_definitions import Theme, fill_in_type, themes, type_theme

SURE = 2  # An engine with this many signs is rarely a false one.


class EngineSigns(NamedTuple):
    """Holds an engine that a commander shows signs of, and how many it shows."""

    engine: Theme
    signs: int


def read_engines(pool: Pool, commanders: Sequence[Card]) -> dict[str, list[EngineSigns]]:
    """Return the engines of each commander, by its name.

    The signs are searched for in a pool of the commanders alone, so that none of them costs a pass over every card.
    """
    small = _pool_of(pool, commanders)
    search = CardSearch(small, strict=False)
    readings: dict[str, list[EngineSigns]] = {card.name: [] for card in commanders}
    for engine in (*themes().values(), *_tribes_named(pool, small)):
        matched = [position for sign in engine.signs for position in search.evaluate(_parsed(sign)).positions()]
        for position in sorted(set(matched)):
            card = small.cards[position]
            if not (engine.creature_type and card.text) or _names_type(card.text, engine.creature_type):
                readings[card.name].append(EngineSigns(engine, matched.count(position)))
    return readings


@cache
def _parsed(sign: str) -> Any:
    return parse_query(sign)


@cache
def _tags_in_signs() -> list[str]:
    return re.findall(r"otag:([\w-]+)", " ".join(sign for engine in themes().values() for sign in engine.signs))


def _pool_of(pool: Pool, cards: Sequence[Card]) -> Pool:
    """Return a pool of these cards, with those of their tags that a sign can ask about."""
    names = {pool.position[card.name]: card.name for card in cards}
    tags = {}
    for tag in filter(pool.has_tag, {*_tags_in_signs(), *(tag for tag in pool.tags if tag.startswith("typal-"))}):
        tagged = pool.tagged(tag)
        if len(names) < len(tagged):
            found = [at for at in names if at in tagged[(first := bisect_left(tagged, at)) : first + 1]]
        else:
            found = [at for at in tagged if at in names]
        if found:
            tags[tag] = [names[at] for at in found]
    return Pool.of({card.name: card for card in cards}.values(), tags)


def _tribes_named(pool: Pool, commanders: Pool) -> list[Theme]:
    """Return the themes of the creature types that these commanders might speak of."""
    text = " ".join(card.text for card in commanders.cards)
    return [
        type_theme(kind)
        for kind in card_index(pool).creature_types
        if _names_type(text, kind) or commanders.has_tag(fill_in_type("typal-{slug}", kind))
    ]


def _names_type(text: str, kind: str) -> bool:
    """Tell whether the text has the type as a word of its own, since a search for "ape" finds "shape" too."""
    plural = fill_in_type("{Words}", kind)
    return (kind in text or plural in text) and bool(re.search(rf"\b({kind}|{plural})\b", text))
