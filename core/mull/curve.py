"""The curve goal for a deck known only by its counts: the exact mean of the mana spent, plus the cards kept.

What a hand spends on a run of draws does not depend on the deck, and the odds of a run do not depend on its order.
So one table, of mana spent summed over the orders of each handful of draws, serves every deck.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import factorial, perm
from typing import Self

import numpy as np
from numpy.typing import NDArray

from core.mull.deck import DEAREST, Deck
from core.mull.odds import CHOOSE, Counts, Floats, handfuls
from core.mull.rules import FULL_HAND, Rules

# A position is a column: lands in hand, spells in hand by mana value, and last the lands in play.
Positions = NDArray[np.int8]
Spent = NDArray[np.uint16]  # By handful of draws, then by position. At most 21 mana in each of 720 orders.

FACTORIALS = np.array([factorial(n) for n in range(DEAREST + 1)])


@dataclass(frozen=True)
class CurveScorer:
    """Kinds are lands, then spells by mana value. Those too dear to cast in time are one kind."""

    deck: tuple[int, ...]
    turns: int
    draws: int

    @classmethod
    def of(cls, deck: Deck, rules: Rules) -> Self:
        turns = rules.curve_turns
        curve = deck.curve(deck.size - deck.lands)
        too_dear = [sum(curve[turns:])] if turns < DEAREST else []
        return cls((deck.lands, *curve[:turns], *too_dear), turns, rules.draws(turns))

    @property
    def land_kinds(self) -> tuple[bool, ...]:
        return tuple(kind == 0 for kind in range(len(self.deck)))

    def payoffs(self, size: int, top: int | None = None) -> Floats:
        spent = _spent_by_size(len(self.deck), self.turns, self.draws, top)[size]
        payoffs: Floats = spent.T + size * _orders(self.draws - (top is not None), len(self.deck)).astype(float)
        return payoffs

    def odds(self, libraries: Counts, top: int | None = None) -> Floats:
        """The chance of each handful of draws coming in one given order."""
        draws = self.draws - (top is not None)
        odds = np.full((len(libraries), 1), 1 / perm(int(libraries[0].sum()), draws))
        for left, drawn in zip(libraries.T, handfuls(draws, len(self.deck)).T, strict=True):
            odds = odds * (CHOOSE[: left.max() + 1, drawn] * FACTORIALS[drawn])[left]
        return odds


@lru_cache(maxsize=24)
def _spent_by_size(kinds: int, turns: int, draws: int, top: int | None) -> dict[int, Spent]:
    sizes = range(1, FULL_HAND + (top is None))  # Nobody scries with a full hand.
    hands = [handfuls(size, kinds) for size in sizes]
    positions = np.pad(np.concatenate(hands).T, ((0, 1), (0, 0))).astype(np.int8)
    start = _from_draw_step if draws == turns else _from_main_phase
    spent = start(positions, 1, turns, top)
    return dict(zip(sizes, np.split(spent, np.cumsum([len(rows) for rows in hands[:-1]]), axis=1), strict=True))


def _from_draw_step(positions: Positions, turn: int, turns: int, top: int | None) -> Spent:
    kinds, draws = len(positions) - 1, turns - turn + 1
    cards = np.eye(kinds + 1, kinds, dtype=np.int8)
    if top is not None:
        return _from_main_phase(positions + cards[:, [top]], turn, turns, None)
    drawn, index = _distinct((positions[:, None, :] + cards[:, :, None]).reshape(kinds + 1, -1), turn, turns)
    later = _from_main_phase(drawn, turn, turns, None)
    row_of = {tuple(handful): row for row, handful in enumerate(handfuls(draws, kinds).tolist())}
    spent = np.zeros((len(row_of), positions.shape[1]), np.uint16)
    for card, reached in zip(cards[:kinds], index.reshape(kinds, -1), strict=True):
        rows = [row_of[tuple(handful)] for handful in (handfuls(draws - 1, kinds) + card).tolist()]
        spent[rows] += later.take(reached, axis=1)
    return spent


def _from_main_phase(positions: Positions, turn: int, turns: int, top: int | None) -> Spent:
    after, mana = _take_turn(positions, turn)
    spent: Spent = _orders(turns - turn - (top is not None), len(positions) - 1)[:, None] * mana
    if turn < turns:
        after, index = _distinct(after, turn + 1, turns)
        spent += _from_draw_step(after, turn + 1, turns, top).take(index, axis=1)
    return spent


def _take_turn(positions: Positions, turn: int) -> tuple[Positions, Spent]:
    """Play a land and cast the spells that use most mana. Gives the new positions, and the mana used."""
    after = positions.copy()
    has_land = after[0] > 0
    after[0] -= has_land
    after[-1] += has_land
    spent = np.zeros(after.shape[1], np.uint16)
    for mana, spells in _ways_to_spend(turn):
        cast = (spent == 0) & (after[-1] >= mana) & (after[1 : turn + 1] >= spells).all(axis=0)
        after[1 : turn + 1] -= spells * cast
        spent[cast] = mana
    return after, spent


@cache
def _ways_to_spend(most: int) -> list[tuple[int, Positions]]:
    """Counts of spells by mana value, with their total: the most mana first, then the dearest spells."""
    ways = [
        (mana, spells)
        for count in range(1, most + 1)
        for spells in handfuls(count, most)
        if (mana := int(spells @ np.arange(1, most + 1))) <= most
    ]
    ways.sort(key=lambda way: (way[0], way[1][::-1].tolist()), reverse=True)
    return [(mana, spells.astype(np.int8)[:, None]) for mana, spells in ways]


def _distinct(positions: Positions, turn: int, turns: int) -> tuple[Positions, Counts]:
    """The positions that differ in cards that can still be played, and where each of the originals went."""
    left = range(turn, turns + 1)
    usable = [len(left), *(sum(mana // value for mana in left) for value in range(1, len(positions) - 1)), turns]
    capped = np.minimum(positions, np.array(usable, np.int8)[:, None])
    keys = np.ravel_multi_index(tuple(capped), [most + 1 for most in usable])
    _, first, index = np.unique(keys, return_index=True, return_inverse=True)
    return capped.take(first, axis=1), index


def _orders(draws: int, kinds: int) -> Spent:
    """In how many orders each handful of draws can come."""
    orders: Spent = (factorial(draws) // FACTORIALS[handfuls(draws, kinds)].prod(axis=1)).astype(np.uint16)
    return orders
