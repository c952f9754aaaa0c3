"""The variables of the deck problem: how many copies of each card to play."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.brew.brief import Brief
from core.brew.defaults import identity_of
from core.brew.language.card_set import CardSet, Deck
from core.brew.language.catalogue import catalogue_of
from core.brew.language.parser import built_in
from core.brew.language.rules import DECK_CARDS
from core.brew.solver.program import Flags, Integers
from core.cards.card import BASIC_LANDS, Card
from core.cards.pool import Pool, per_pool

WORTH_A_POINT = 20
LATER_COPY_SCORE = 8  # Or one well-scored Rat would fill the deck.
UP_TO = re.compile(r"A deck can have (?:any number of|up to (\w+)) cards named")
NUMBER_WORDS = {"seven": 7, "nine": 9}


def most_copies(card: Card) -> int:
    if match := UP_TO.search(card.text):
        return NUMBER_WORDS.get(match[1], 1) if match[1] else DECK_CARDS
    return DECK_CARDS if card.is_basic else 1


@per_pool
def _repeatable(pool: Pool) -> CardSet:
    return catalogue_of(pool).where(lambda card: most_copies(card) > 1)


def playable(brief: Brief) -> CardSet:
    """Legal cards within the commanders' identity, but for the commanders themselves."""
    pool = brief.pool
    within = built_in(pool).cards(f"id<={identity_of(brief.commanders) or 'c'}") & catalogue_of(pool).legal
    return within - CardSet.of(pool.position[card.name] for card in brief.commanders)


@dataclass(frozen=True)
class Columns:
    """A card has one column, or several where its copies differ in price, worth or novelty. The best come first."""

    pool_size: int
    position: Integers
    upper: Integers
    price: Integers
    worth: Integers
    new: Flags  # Not in the starting deck.

    @classmethod
    def of(cls, brief: Brief) -> "Columns":
        pool, wallet, held = brief.pool, brief.wallet, brief.start.cards if brief.start else {}
        size, cards = len(pool.cards), playable(brief)
        prices = np.rint(100 * catalogue_of(pool).numbers(wallet.currency))
        owned = CardSet.of(pool.position[name] for name in wallet.owned if name in pool.position).flags(size)
        single = np.flatnonzero((cards - _repeatable(pool)).flags(size))
        new = ~CardSet.of(held).flags(size)
        singles = [single, np.ones(len(single)), np.where(owned, 0, prices)[single], brief.scores[single], new[single]]
        runs = [run for at in (cards & _repeatable(pool)).positions() for run in _runs(brief, at, held.get(at, 0))]
        table = np.hstack([singles, np.array(runs).reshape(-1, len(singles)).T])
        if wallet.budget is not None:
            table = table[:, ~np.isnan(table[2])]
        position, upper, price, score, is_new = table[:, np.argsort(-table[3], kind="stable")]
        # Of two equal cards, the one that is already in the deck stays.
        worth = np.rint(score * WORTH_A_POINT) + (is_new == 0)
        whole = (each.astype(np.int64) for each in (position, upper, np.nan_to_num(price), worth))
        return cls(size, next(whole), next(whole), next(whole), next(whole), is_new > 0)

    def __len__(self) -> int:
        return len(self.position)

    def among(self, cards: CardSet) -> Flags:
        return cards.flags(self.pool_size).take(self.position)

    def deck(self, values: Integers) -> dict[int, int]:
        deck: dict[int, int] = {}
        for column in np.flatnonzero(values[: len(self)]):
            deck[int(self.position[column])] = deck.get(int(self.position[column]), 0) + int(values[column])
        return deck

    def values(self, deck: Deck) -> Integers:
        values, left = np.zeros(len(self), np.int64), dict(deck)
        for column in np.flatnonzero(self.among(CardSet.of(deck))):
            values[column] = min(self.upper[column], left[self.position[column]])
            left[self.position[column]] -= values[column]
        return values


def _runs(brief: Brief, position: int, held: int) -> list[tuple[float, ...]]:
    """The columns of a card that a deck may repeat."""
    card = brief.pool.cards[position]
    most, owned, each = most_copies(card), brief.wallet.owned.get(card.name, 0), brief.wallet.each(card)
    ends = {0, most, min(held, most)} | (set() if card.name in BASIC_LANDS else {1, min(owned, most)})
    runs: list[tuple[float, ...]] = []
    for first, end in pairwise(sorted(ends)):
        score = brief.scores[position]
        if card.is_basic and brief.start:  # A basic is no upgrade, and no worse for being snow-covered.
            score = brief.scores[brief.pool.position.get(card.name.split()[-1], position)] * (end <= held)
        elif end > max(1, held) and not card.is_basic:
            score = min(score, LATER_COPY_SCORE)
        runs.append((position, end - first, 0 if end <= owned else np.nan if each is None else each, score, end > held))
    return runs
