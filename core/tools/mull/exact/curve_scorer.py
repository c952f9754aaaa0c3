"""This module scores hands whose spells are known only by mana value: the mean mana spent, plus the cards kept.

What a hand spends on a sequence of draws does not depend on the deck, and the chance of a sequence does not depend on
its order. So one table, of the mana spent summed over all orders of each multiset of draws, serves every deck. It is
filled by dynamic programming over the turns, with positions that will play alike merged at each step.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import factorial, perm
from typing import Self

import numpy as np
from numpy.typing import NDArray

from core.tools.mull.exact.hypergeometric import CHOOSE, Counts, Floats, multisets
from core.tools.mull.game.deck import TOP_OF_CURVE, PlayerDeck
from core.tools.mull.game.rules import FULL_HAND, GameRules

# A position is a column: lands in hand, spells in hand by mana value, and last the lands in play.
Positions = NDArray[np.int8]
LANDS_IN_HAND, LANDS_IN_PLAY = 0, -1
ManaSpent = NDArray[np.uint16]  # By multiset of draws, then by position. At most 21 mana in each of 720 orders.

FACTORIALS = np.array([factorial(n) for n in range(TOP_OF_CURVE + 1)])


@dataclass(frozen=True)
class CurveScorer:
    """The groups are lands and then spells by mana value, with those too expensive to cast in time as one group.

    An outcome is a multiset of draws.
    """

    group_sizes: tuple[int, ...]
    turns: int
    draws: int

    @classmethod
    def of(cls, deck: PlayerDeck, rules: GameRules) -> Self:
        turns, curve = rules.curve_turns, deck.curve()
        group_sizes = [deck.lands, *curve[:turns]]
        if turns < TOP_OF_CURVE:
            group_sizes.append(sum(curve[turns:]))
        return cls(tuple(group_sizes), turns, rules.draws_by(turns))

    @property
    def group_is_land(self) -> tuple[bool, ...]:
        return tuple(group == LANDS_IN_HAND for group in range(len(self.group_sizes)))

    def payoffs(self, hand_size: int, top: int | None = None) -> Floats:
        """Return the mana spent plus the cards kept, summed over every order in which each outcome can be drawn."""
        groups = len(self.group_sizes)
        spent = _spent_by_hand_size(groups, self.turns, self.draws, top)[hand_size]
        payoffs: Floats = spent.T + hand_size * _orderings(_unknown_draws(self.draws, top), groups).astype(float)
        return payoffs

    def outcome_chances(self, libraries: Counts, top: int | None = None) -> Floats:
        """Return the chance of drawing each outcome in one given order."""
        draws = _unknown_draws(self.draws, top)
        chances = np.full((len(libraries), 1), 1 / perm(int(libraries[0].sum()), draws))
        for in_library, drawn in zip(libraries.T, multisets(draws, len(self.group_sizes)).T, strict=True):
            ordered_ways = CHOOSE[: in_library.max() + 1, drawn] * FACTORIALS[drawn]
            chances = chances * ordered_ways[in_library]
        return chances


@lru_cache(maxsize=24)
def _spent_by_hand_size(groups: int, turns: int, draws: int, top: int | None) -> dict[int, ManaSpent]:
    """Return the table for opening hands of each size, which are played together because they share positions."""
    largest = FULL_HAND if top is None else FULL_HAND - 1  # Nobody scries with a full hand.
    sizes = range(1, largest + 1)
    hands = [multisets(size, groups) for size in sizes]
    positions = np.pad(np.concatenate(hands).T, ((0, 1), (0, 0))).astype(np.int8)  # No lands are in play yet.
    spent_from_start = _spent_from_draw_step if draws == turns else _spent_from_main_phase
    spent = spent_from_start(positions, 1, turns, top)
    boundaries = np.cumsum([len(rows) for rows in hands[:-1]])
    return dict(zip(sizes, np.split(spent, boundaries, axis=1), strict=True))


def _spent_from_draw_step(positions: Positions, turn: int, turns: int, top: int | None) -> ManaSpent:
    """Return the mana spent from this turn's draw to the end, by trying a card of each group as that draw."""
    groups, draws = len(positions) - 1, turns - turn + 1
    one_card = np.eye(groups + 1, groups, dtype=np.int8)  # A column for each group, to add to a position.
    if top is not None:
        return _spent_from_main_phase(positions + one_card[:, [top]], turn, turns, None)
    after_draw = (positions[:, None, :] + one_card[:, :, None]).reshape(groups + 1, -1)
    merged, merged_index = _merge_equivalent(after_draw, turn, turns)
    spent_later = _spent_from_main_phase(merged, turn, turns, None)
    row_of = {tuple(drawn): row for row, drawn in enumerate(multisets(draws, groups).tolist())}
    spent = np.zeros((len(row_of), positions.shape[1]), np.uint16)
    for card, reached in zip(one_card[:groups], merged_index.reshape(groups, -1), strict=True):
        rows = [row_of[tuple(drawn)] for drawn in (multisets(draws - 1, groups) + card).tolist()]
        spent[rows] += spent_later.take(reached, axis=1)
    return spent


def _spent_from_main_phase(positions: Positions, turn: int, turns: int, top: int | None) -> ManaSpent:
    """Return the mana spent from this turn's land drop to the end."""
    after_turn, spent_now = _take_turn(positions, turn)
    spent: ManaSpent = _orderings(_unknown_draws(turns - turn, top), len(positions) - 1)[:, None] * spent_now
    if turn < turns:
        merged, merged_index = _merge_equivalent(after_turn, turn + 1, turns)
        spent += _spent_from_draw_step(merged, turn + 1, turns, top).take(merged_index, axis=1)
    return spent


def _take_turn(positions: Positions, turn: int) -> tuple[Positions, ManaSpent]:
    """Play a land and cast the spells that use the most mana. Return the new positions and the mana used."""
    after = positions.copy()
    has_land = after[LANDS_IN_HAND] > 0
    after[LANDS_IN_HAND] -= has_land
    after[LANDS_IN_PLAY] += has_land
    affordable = slice(1, turn + 1)
    spent = np.zeros(after.shape[1], np.uint16)
    for mana, spells in _ways_to_spend(turn):
        cast = (spent == 0) & (after[LANDS_IN_PLAY] >= mana) & (after[affordable] >= spells).all(axis=0)
        after[affordable] -= spells * cast
        spent[cast] = mana
    return after, spent


@cache
def _ways_to_spend(max_mana: int) -> list[tuple[int, Positions]]:
    """Return each total and its counts of spells by mana value: the most mana first, then the most expensive spells."""
    mana_values = np.arange(1, max_mana + 1)
    ways = []
    for count in range(1, max_mana + 1):
        for spells in multisets(count, max_mana):
            mana = int(spells @ mana_values)
            if mana <= max_mana:
                ways.append((mana, spells[::-1].tolist()))
    return [(mana, np.array(from_top[::-1], np.int8)[:, None]) for mana, from_top in sorted(ways, reverse=True)]


def _merge_equivalent(positions: Positions, turn: int, turns: int) -> tuple[Positions, Counts]:
    """Merge positions that differ only in cards that there is no time to play. Also return where each one went."""
    turns_left = range(turn, turns + 1)
    spells_castable = [sum(mana // value for mana in turns_left) for value in range(1, len(positions) - 1)]
    most_useful = [len(turns_left), *spells_castable, turns]
    capped = np.minimum(positions, np.array(most_useful, np.int8)[:, None])
    keys = np.ravel_multi_index(tuple(capped), [most + 1 for most in most_useful])
    _, first_of_each, merged_index = np.unique(keys, return_index=True, return_inverse=True)
    return capped.take(first_of_each, axis=1), merged_index


def _orderings(draws: int, groups: int) -> NDArray[np.uint16]:
    """Return the number of orders in which each multiset of draws can come."""
    orderings = factorial(draws) // FACTORIALS[multisets(draws, groups)].prod(axis=1)
    return np.asarray(orderings, np.uint16)


def _unknown_draws(draws: int, top: int | None) -> int:
    return draws if top is None else draws - 1
