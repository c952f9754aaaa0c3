"""This module lists every hand that a stage can deal, and values each after the best bottoming or scry."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from core.tools.mull.exact.hypergeometric import Counts, Floats, multiset_chances, multisets
from core.tools.mull.game.rules import MulliganStage
from core.tools.mull.mulligan_value import ROUNDING_ERROR, StageHands


class Scorer(Protocol):
    """A scorer puts a goal and a deck in the form of two matrices, whose columns are the outcomes of the draws.

    A hand's value is the dot product of its row of `payoffs` and its library's row of `outcome_chances`. In both,
    `top` is the group of a card that a scry left on top: it is drawn first, and is not counted in the library.
    """

    @property
    def group_sizes(self) -> tuple[int, ...]:
        """Return how many cards of each group the deck has."""

    @property
    def group_is_land(self) -> tuple[bool, ...]:
        """Return whether each group is of lands."""

    def payoffs(self, hand_size: int, top: int | None = None) -> Floats:
        """Return what each outcome pays, with a row for each of the `multisets` of that size."""

    def outcome_chances(self, libraries: Counts, top: int | None = None) -> Floats:
        """Return the chance of each outcome, with a row for each library."""

    def __hash__(self) -> int: ...


@dataclass(frozen=True)
class EnumeratedHands(StageHands):
    """These are all the hands of a stage. Each has a row of counts by group, as dealt and as kept."""

    dealt: Counts
    kept: Counts


@lru_cache(maxsize=256)
def enumerate_hands(scorer: Scorer, stage: MulliganStage) -> EnumeratedHands:
    """Return every hand that the scorer's deck can deal at that stage, with its chance and its value."""
    deck, is_land = np.array(scorer.group_sizes), np.array(scorer.group_is_land)
    every_hand = multisets(stage.dealt, len(deck))
    possible_rows = np.flatnonzero((every_hand <= deck).all(axis=1))
    dealt = kept = every_hand[possible_rows]
    if stage.bottomed:
        kept, values = _after_bottoming(scorer, dealt, stage.kept)
    elif stage.scry:
        values = _after_scrying(scorer, deck - dealt, stage.kept, possible_rows)
    else:
        values = np.vecdot(scorer.outcome_chances(deck - dealt), scorer.payoffs(stage.kept)[possible_rows])
    return EnumeratedHands(
        chances=multiset_chances(dealt, deck),
        values=values,
        lands_dealt=dealt @ is_land,
        lands_kept=kept @ is_land,
        dealt=dealt.astype(np.int8),
        kept=kept.astype(np.int8),
    )


def _after_bottoming(scorer: Scorer, hands: Counts, size: int) -> tuple[Counts, Floats]:
    """Return the best cards to keep of each hand, and their value. A tie goes to the choice nearest to half lands."""
    options = multisets(size, len(scorer.group_sizes))
    values = scorer.outcome_chances(np.array(scorer.group_sizes) - hands) @ scorer.payoffs(size).T
    for held, needed in zip(hands.T.astype(np.int8), options.T.astype(np.int8), strict=True):
        values[held[:, None] < needed] = -1  # The hand has too few of this group to keep that option.
    best_values = values.max(axis=1)
    is_best = values >= best_values[:, None] * (1 - ROUNDING_ERROR)
    from_half_lands = np.abs(options @ np.array(scorer.group_is_land) - size / 2)
    return options[np.where(is_best, from_half_lands, np.inf).argmin(axis=1)], best_values


def _after_scrying(scorer: Scorer, libraries: Counts, size: int, payoff_rows: Counts) -> Floats:
    """Return each hand's value, averaged over the top cards, when each is left or put under as suits the hand best."""
    totals = np.zeros(len(libraries))
    for top, top_card in enumerate(np.eye(len(scorer.group_sizes), dtype=np.int64)):
        has_card = libraries[:, top] > 0
        if has_card.any():
            rest, rows = libraries[has_card] - top_card, payoff_rows[has_card]
            left_on_top = np.vecdot(scorer.outcome_chances(rest, top), scorer.payoffs(size, top)[rows])
            put_under = np.vecdot(scorer.outcome_chances(rest), scorer.payoffs(size)[rows])
            totals[has_card] += libraries[has_card, top] * np.maximum(left_on_top, put_under)
    return totals / int(libraries[0].sum())
