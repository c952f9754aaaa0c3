"""This module finds the chance that lands alone pay for a card on time, if played in the best order for it.

Lands are grouped by what they give towards this one card, which leaves few enough draws to list. The last draw is
treated apart from the others, because a tapped land that comes on the turn itself is too late.
"""

from collections import Counter
from collections.abc import Sequence
from math import comb

import numpy as np
from numpy.typing import NDArray

from core.cards.card import Card
from core.tools.mull.exact.hypergeometric import Counts, Floats, multiset_chances, multisets
from core.tools.mull.game.mana import (
    ManaSupply,
    colour_sets,
    demand_vector,
    in_order,
    on_time_turn,
    supply_vector,
    ways_to_pay,
)
from core.tools.mull.game.rules import LAST_TURN, GameRules

MAX_MULTISETS = 8_000  # Beyond it, as for a five-colour seven-drop, the draws are sampled.
SAMPLES = 20_000
SEED = 1993


def chance_to_cast_on_time(
    card: Card, hand: Sequence[ManaSupply], library: Sequence[ManaSupply], rules: GameRules
) -> float:
    """Return the chance for one card. `hand` and `library` say what each of their cards gives as a land."""
    turn = on_time_turn(card)
    colours = {colour for way in ways_to_pay(card) for pip in way.pips for colour in pip}
    in_hand, in_library = _group_lands(hand, colours), _group_lands(library, colours)
    groups = list(in_hand | in_library)
    payment = _Payment(card, groups)
    held = np.array([in_hand[group] for group in groups])
    if turn == 1:
        held = held * payment.untapped

    draws = min(rules.draws_by(turn), len(library))
    if not draws:
        return float(payment.is_possible(held[None])[0])
    to_draw = np.array([in_library[group] for group in groups])
    earlier_draws, chances = _possible_draws(to_draw, draws - 1)
    last_draws = np.eye(len(groups), dtype=np.int64) * payment.untapped
    paying_last_draws = np.zeros(len(earlier_draws))
    for last_draw, copies_left in zip(last_draws, (to_draw - earlier_draws).T, strict=True):
        paying_last_draws += payment.is_possible(held + earlier_draws + last_draw) * copies_left
    cards_left = len(library) - (draws - 1)
    return min(1.0, round(float(chances @ paying_last_draws) / cards_left, 12))


class _Payment:
    """This tells which multisets of lands can pay for one card on its turn."""

    def __init__(self, card: Card, groups: Sequence[ManaSupply]) -> None:
        self._ways, self._turn, self._groups = ways_to_pay(card), on_time_turn(card), groups
        self._sets = colour_sets(pip for way in self._ways for pip in way.pips)
        # Products of floats are far quicker than those of integers.
        self._supply = np.array([supply_vector(group, self._sets) for group in groups], np.float32)
        self.untapped = np.array([not group.tapped for group in groups])

    def is_possible(self, rows: Counts) -> NDArray[np.bool_]:
        lands = rows.T.astype(np.float32)
        possible = np.zeros(len(rows), np.bool_)
        for way in self._ways:
            demand = np.array(demand_vector(way, self._sets), np.float32)
            enough = (self._supply.T @ lands >= demand[:, None]).all(axis=0)
            if way.total >= self._turn:
                # The cost takes every turn's land, so the last one must be untapped, unless some land makes two.
                useful_mana = np.array([group.amount if way.generic or group.colours else 0 for group in self._groups])
                covers_last_turn = (useful_mana > 1) | ((useful_mana > 0) & self.untapped)
                enough &= covers_last_turn.astype(np.float32) @ lands > 0
            possible |= enough
        return possible


def _group_lands(supplies: Sequence[ManaSupply], colours: set[str]) -> Counter[ManaSupply]:
    """Count the supplies, ignoring every colour but these."""
    return Counter(each._replace(colours=in_order("".join(colours.intersection(each.colours)))) for each in supplies)


def _possible_draws(library: Counts, draws: int) -> tuple[Counts, Floats]:
    """Return every multiset of so many draws with its chance, or a sample of them if there are too many."""
    if draws <= LAST_TURN and comb(draws + len(library) - 1, draws) <= MAX_MULTISETS:
        rows = multisets(draws, len(library))
        return rows, multiset_chances(rows, library)
    rows = np.random.default_rng(SEED).multivariate_hypergeometric(library, draws, SAMPLES, method="count")
    return rows, np.full(SAMPLES, 1 / SAMPLES)
