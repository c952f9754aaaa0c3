"""The exact chance of meeting a goal, by the multivariate hypergeometric distribution."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import NamedTuple, Self

import numpy as np

from core.errors import InputError
from core.mull.deck import Deck
from core.mull.goals import ChanceGoal
from core.mull.hand import Held
from core.mull.odds import CHOOSE, Counts, Floats, handfuls
from core.mull.rules import Rules

# A worth is the goal's chance with this much of its chance a turn later mixed in, which breaks ties and nothing else.
TIE_BREAK = 1e-10
TRUE_PLACES = 9
MOST_KINDS = 8
MOST_WORK = 500_000  # Hands times outcomes.


class Kind(NamedTuple):
    """Cards that the goal cannot tell apart."""

    is_land: bool
    meets: tuple[bool, ...]  # Each of the goal's needs.

    @classmethod
    def of(cls, goal: ChanceGoal, name: str, is_land: bool) -> Self:
        return cls(is_land, tuple(need.met_by(name, is_land) for need in goal.needs))

    @classmethod
    def of_held(cls, goal: ChanceGoal, held: Held) -> Self:
        """A card that is not named is taken not to be one of the goal's."""
        return cls.of(goal, held.label if held.named else "", held.is_land)


@dataclass(frozen=True)
class ChanceScorer:
    """An outcome is how many of each kind are drawn, counted only up to the most that could matter."""

    kinds: tuple[Kind, ...]  # The first two are the lands and the spells that the goal does not name.
    deck: tuple[int, ...]
    wanted: tuple[int, ...]
    draws: tuple[int, int]  # By the goal's turn, and by the next.

    @classmethod
    def of(cls, goal: ChanceGoal, deck: Deck, rules: Rules) -> Self:
        counts = Counter({Kind.of(goal, "", True): deck.lands, Kind.of(goal, "", False): deck.size - deck.lands})
        for card in deck.cards:
            counts[Kind.of(goal, "", card.plays_as_land)] -= 1
            counts[Kind.of(goal, card.name, card.plays_as_land)] += 1
        draws = rules.draws(goal.turn), rules.draws(goal.turn + 1)
        scorer = cls(tuple(counts), tuple(counts.values()), tuple(need.count for need in goal.needs), draws)
        if len(counts) > MOST_KINDS or len(handfuls(7, len(counts))) * prod(cap + 1 for cap in scorer.caps) > MOST_WORK:
            raise InputError(f"That goal has too many parts to work out. The limit is about {MOST_KINDS - 2} cards.")
        return scorer

    def with_more_lands(self, more: int) -> Self:
        return replace(self, deck=(self.deck[0] + more, self.deck[1] - more, *self.deck[2:]))

    @property
    def land_kinds(self) -> tuple[bool, ...]:
        return tuple(kind.is_land for kind in self.kinds)

    @cached_property
    def caps(self) -> list[int]:
        return [max(count * met for count, met in zip(self.wanted, kind.meets, strict=True)) for kind in self.kinds]

    def payoffs(self, size: int, top: int | None = None) -> Floats:
        meets = np.array([kind.meets for kind in self.kinds], np.int8)
        outcomes = np.indices([cap + 1 for cap in self.caps], np.int8).reshape(len(self.kinds), -1).T
        counts = (handfuls(size, len(self.kinds)).astype(np.int8) @ meets)[:, None] + outcomes @ meets
        met = [
            (counts + (meets[top] if top is not None and draws else 0) >= self.wanted).all(2) for draws in self.draws
        ]
        return np.hstack(met).astype(float)

    def odds(self, libraries: Counts, top: int | None = None) -> Floats:
        left = int(libraries[0].sum())
        now, later = (min(max(draws - (top is not None), 0), left) for draws in self.draws)
        ways = np.ones((len(libraries), 1, 1))  # By library, outcome so far, and cards drawn so far.
        for there, cap in zip(libraries.T, self.caps, strict=True):
            grown = np.zeros((*ways.shape[:2], cap + 1, later + 1))
            for drawn in range(min(later, int(there.max())) + 1):
                room = ways[:, :, : later + 1 - drawn]
                grown[:, :, min(drawn, cap), drawn : drawn + room.shape[2]] += room * CHOOSE[there, drawn, None, None]
            ways = grown.reshape(len(libraries), -1, later + 1)
        weighted = ((1 - TIE_BREAK, now), (TIE_BREAK, later))
        return np.hstack([ways[:, :, draws] * (weight / CHOOSE[left, draws]) for weight, draws in weighted])
