"""This module scores hands by their chance of meeting a goal, from the multivariate hypergeometric distribution."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Self

import numpy as np

from core.errors import InputError
from core.tools.mull.exact.hypergeometric import CHOOSE, Counts, Floats, multisets
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import CardGroup, ChanceGoal
from core.tools.mull.game.rules import FULL_HAND, GameRules

# A value is the goal's chance with this much of its chance a turn later mixed in, which breaks ties and nothing else.
TIE_BREAK = 1e-10
PLACES_ABOVE_TIE_BREAK = 9
MAX_GROUPS = 8
MAX_PAYOFFS = 500_000  # Hands times outcomes.


def without_tie_break(value: float) -> float:
    """Round a value for showing, so that the part that only breaks ties is gone."""
    return round(value, PLACES_ABOVE_TIE_BREAK)


@dataclass(frozen=True)
class GoalScorer:
    """An outcome is how many cards of each group are drawn, counted only up to the most that could matter.

    Each outcome has two columns: one for the goal's turn, and one for the turn after, which breaks ties.
    """

    groups: tuple[CardGroup, ...]  # The first two are the lands and the spells that the goal does not name.
    group_sizes: tuple[int, ...]
    required: tuple[int, ...]  # The count of each of the goal's requirements.
    draws: tuple[int, int]  # By the goal's turn, and by the next.

    @classmethod
    def of(cls, goal: ChanceGoal, deck: PlayerDeck, rules: GameRules) -> Self:
        """Sort the deck into the goal's groups. Raise InputError if there are too many to count over."""
        sizes = Counter({goal.group_of(is_land=True): deck.lands, goal.group_of(is_land=False): deck.spells})
        for card in deck.cards:
            sizes[goal.group_of(card.plays_as_land)] -= 1
            sizes[goal.group_of(card.plays_as_land, card.name)] += 1
        scorer = cls(
            groups=tuple(sizes),
            group_sizes=tuple(sizes.values()),
            required=tuple(requirement.count for requirement in goal.requirements),
            draws=(rules.draws_by(goal.turn), rules.draws_by(goal.turn + 1)),
        )
        outcomes = prod(most + 1 for most in scorer.most_useful)
        if len(sizes) > MAX_GROUPS or len(multisets(FULL_HAND, len(sizes))) * outcomes > MAX_PAYOFFS:
            raise InputError(f"That goal has too many parts to work out. The limit is about {MAX_GROUPS - 2} cards.")
        return scorer

    @property
    def group_is_land(self) -> tuple[bool, ...]:
        return tuple(group.is_land for group in self.groups)

    @cached_property
    def most_useful(self) -> list[int]:
        """Return, for each group, the number of cards past which more of it cannot help."""
        return [
            max(count if meets else 0 for count, meets in zip(self.required, group.meets, strict=True))
            for group in self.groups
        ]

    def payoffs(self, hand_size: int, top: int | None = None) -> Floats:
        """Return 1 where the hand and the outcome together meet the goal, and 0 elsewhere."""
        meets = np.array([group.meets for group in self.groups], np.int8)
        hands = multisets(hand_size, len(self.groups)).astype(np.int8)
        outcomes = np.indices([most + 1 for most in self.most_useful], np.int8).reshape(len(self.groups), -1).T
        counts = (hands @ meets)[:, None] + outcomes @ meets  # By hand, outcome and requirement.
        is_met = []
        for draws in self.draws:
            from_top_card = meets[top] if top is not None and draws else 0
            is_met.append((counts + from_top_card >= self.required).all(axis=2))
        return np.hstack(is_met).astype(float)

    def outcome_chances(self, libraries: Counts, top: int | None = None) -> Floats:
        """Count the ways to draw each outcome, adding one group at a time, and divide by all the ways to draw."""
        library_size = int(libraries[0].sum())
        known_draws = 0 if top is None else 1
        draws_now, draws_later = (min(max(draws - known_draws, 0), library_size) for draws in self.draws)
        ways = np.ones((len(libraries), 1, 1))  # By library, outcome so far, and cards drawn so far.
        for in_library, most in zip(libraries.T, self.most_useful, strict=True):
            extended = np.zeros((*ways.shape[:2], most + 1, draws_later + 1))
            for drawn in range(min(draws_later, int(in_library.max())) + 1):
                earlier = ways[:, :, : draws_later + 1 - drawn]
                totals_drawn = slice(drawn, drawn + earlier.shape[2])
                extended[:, :, min(drawn, most), totals_drawn] += earlier * CHOOSE[in_library, drawn, None, None]
            ways = extended.reshape(len(libraries), -1, draws_later + 1)
        now = ways[:, :, draws_now] * ((1 - TIE_BREAK) / CHOOSE[library_size, draws_now])
        later = ways[:, :, draws_later] * (TIE_BREAK / CHOOSE[library_size, draws_later])
        return np.hstack([now, later])
