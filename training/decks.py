"""This module reads the decks that a network learns from, and holds some out to measure it."""

import datetime
import gzip
import math
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

from core.cards.card import Card
from core.cards.pool import Pool

HELD_OUT = 0.1596  # Of the commanders: 300 of 1,879.
MOST_MEASURED = 150
SPLIT_SEED = 7
HALF_LIFE_DAYS = 240
LISTS_PER_ROOT = 1.7  # A commander with n lists is learnt from this many times the root of n.


class Deck(msgspec.Struct, frozen=True):
    """This is a commander's average deck, or one tournament list, which has a date."""

    commanders: list[str]
    cards: dict[str, int] | list[str]
    date: datetime.date | None = None

    def leaders(self, pool: Pool) -> list[Card]:
        return [pool.cards[pool.position[name]] for name in self.commanders]


def read_decks(path: Path, pool: Pool) -> list[Deck]:
    """Read gzipped JSON Lines into decks with the pool's spellings.

    A card that the pool lacks is left out, and so is a whole deck if the pool lacks one of its commanders.
    """
    decks = []
    for deck in msgspec.json.Decoder(Deck).decode_lines(gzip.decompress(path.read_bytes())):
        commanders = sorted(card.name for card in map(pool.find, deck.commanders) if card)
        listed = deck.cards if isinstance(deck.cards, dict) else dict.fromkeys(deck.cards, 1)
        copies = {card.name: count for name, count in listed.items() if (card := pool.find(name))}
        if commanders and len(commanders) == len(deck.commanders):
            decks.append(Deck(commanders, copies, deck.date))
    return decks


def split_decks(decks: Sequence[Deck]) -> tuple[list[Deck], list[Deck]]:
    """Return the decks to fit on and the decks to measure with. The same decks always split the same way.

    Some commanders are left out altogether, and their decks measure the fit. Where decks have dates, the latest are
    left out too, and a sample of those measures it instead, since a player's tournament is always after the fit.
    """
    groups = list(_by_commanders(decks).values())
    shuffled = random.Random(SPLIT_SEED).sample(groups, len(groups))
    count = math.ceil(HELD_OUT * len(groups))
    fitted = [deck for group in shuffled[count:] for deck in group]
    dates = sorted(deck.date for deck in decks if deck.date)
    if not dates:
        return fitted, [group[-1] for group in shuffled[:count]]
    cutoff = dates[int(len(dates) * (1 - HELD_OUT))]
    latest = [deck for deck in decks if deck.date and deck.date >= cutoff]
    return (
        [deck for deck in fitted if deck.date and deck.date < cutoff],
        random.Random(SPLIT_SEED).sample(latest, min(len(latest), MOST_MEASURED)),
    )


def representative(decks: Sequence[Deck]) -> list[list[Deck]]:
    """Draw lists for each commander: recent ones more often, and not so many that the most played drown the rest."""
    draw = np.random.default_rng(SPLIT_SEED)
    newest = max((deck.date for deck in decks if deck.date), default=datetime.date.min)
    drawn = []
    for group in _by_commanders(decks).values():
        weights = np.array([0.5 ** ((newest - (deck.date or newest)).days / HALF_LIFE_DAYS) for deck in group])
        count = min(len(group), math.ceil(LISTS_PER_ROOT * math.sqrt(weights.sum())))
        drawn.append([group[at] for at in draw.choice(len(group), count, replace=False, p=weights / weights.sum())])
    return drawn


def _by_commanders(decks: Sequence[Deck]) -> dict[tuple[str, ...], list[Deck]]:
    groups = defaultdict(list)
    for deck in decks:
        groups[tuple(deck.commanders)].append(deck)
    return groups
