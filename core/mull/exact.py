"""The exact worth of every hand, for goals that tell only a few kinds of card apart."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from core.mull.deals import ROUNDING_ERROR, Deal
from core.mull.odds import Counts, Floats, chance_of, handfuls
from core.mull.rules import Rules, Stage


class Scorer(Protocol):
    """A goal and a deck. A hand is worth the sum, over the ways the draws can go, of their odds times their payoff.

    With `top`, the first card drawn is known to be of that kind, and is not in the library.
    """

    @property
    def deck(self) -> tuple[int, ...]:
        """How many cards there are of each kind."""

    @property
    def land_kinds(self) -> tuple[bool, ...]: ...

    def payoffs(self, size: int, top: int | None = None) -> Floats:
        """A row for each of the `handfuls` of that size."""

    def odds(self, libraries: Counts, top: int | None = None) -> Floats:
        """A row for each library."""

    def __hash__(self) -> int: ...


@dataclass(frozen=True)
class ExactDeal(Deal):
    hands: Counts
    kept: Counts


def deals(scorer: Scorer, rules: Rules, mulligans: int = 0) -> list[ExactDeal]:
    """The deal after that many mulligans, and each later one."""
    return [deal(scorer, stage) for stage in rules.stages[mulligans:]]


@lru_cache(maxsize=256)
def deal(scorer: Scorer, stage: Stage) -> ExactDeal:
    deck, is_land = np.array(scorer.deck), np.array(scorer.land_kinds)
    hands = handfuls(stage.dealt, len(deck))
    possible = np.flatnonzero((hands <= deck).all(axis=1))
    kept = hands = hands[possible]
    if stage.bottomed:
        kept, worth = _after_bottoming(scorer, hands, stage.kept)
    elif stage.scry:
        worth = _after_scrying(scorer, deck - hands, stage.kept, possible)
    else:
        worth = np.vecdot(scorer.odds(deck - hands), scorer.payoffs(stage.kept)[possible])
    lands, kept_lands = hands @ is_land, kept @ is_land
    return ExactDeal(chance_of(hands, deck), worth, lands, kept_lands, hands.astype(np.int8), kept.astype(np.int8))


def _after_bottoming(scorer: Scorer, hands: Counts, size: int) -> tuple[Counts, Floats]:
    """The best cards to keep of each hand, and their worth. Among equals, the nearest to half lands."""
    options = handfuls(size, len(scorer.deck))
    worth = scorer.odds(np.array(scorer.deck) - hands) @ scorer.payoffs(size).T
    for held, wanted in zip(hands.T.astype(np.int8), options.T.astype(np.int8), strict=True):
        worth[held[:, None] < wanted] = -1
    best = worth.max(axis=1)
    lopsided = np.abs(options @ np.array(scorer.land_kinds) - size / 2)
    return options[np.where(worth >= best[:, None] * (1 - ROUNDING_ERROR), lopsided, np.inf).argmin(axis=1)], best


def _after_scrying(scorer: Scorer, libraries: Counts, size: int, possible: Counts) -> Floats:
    worth = np.zeros(len(libraries))
    for top, card in enumerate(np.eye(len(scorer.deck), dtype=np.int64)):
        if (there := libraries[:, top] > 0).any():
            rest = libraries[there] - card
            on_top = np.vecdot(scorer.odds(rest, top), scorer.payoffs(size, top)[possible][there])
            underneath = np.vecdot(scorer.odds(rest), scorer.payoffs(size)[possible][there])
            worth[there] += libraries[there, top] * np.maximum(on_top, underneath)
    return worth / int(libraries[0].sum())
