"""The exact engines value a player's hand by looking it up among all the hands that could have been dealt."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from core.tools.mull.exact.curve_scorer import CurveScorer
from core.tools.mull.exact.enumeration import Scorer, enumerate_hands
from core.tools.mull.exact.goal_scorer import GoalScorer
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal
from core.tools.mull.game.hand import LAND, SPELL, Hand, HandCard, count_lands
from core.tools.mull.game.rules import GameRules, MulliganStage
from core.tools.mull.mulligan_value import Estimate, Judgement, StageHands, unseen_hand_value


class ExactEngine(ABC):
    """An exact engine enumerates the hands of each stage with its goal's scorer."""

    is_sampled: ClassVar[bool] = False
    _scorer: Scorer
    _rules: GameRules

    @abstractmethod
    def keep_value(self, hand: Hand, stage: MulliganStage) -> tuple[Estimate, tuple[HandCard, ...]]:
        """Return the value of keeping the hand, and the cards that are best put on the bottom."""

    @abstractmethod
    def _scorer_with_extra_lands(self, extra: int) -> Scorer | None:
        """Return the scorer for the deck with lands in place of so many spells, or None if it has too few to swap."""

    def judge(self, hand: Hand, stage: MulliganStage, mulligans_taken: int) -> Judgement:
        keep, bottom = self.keep_value(hand, stage)
        mulligan = unseen_hand_value(_enumerate(self._scorer, self._rules.stages[mulligans_taken + 1 :]))
        return Judgement(keep, Estimate(mulligan), bottom)

    def hands_by_stage(self) -> Sequence[StageHands]:
        return _enumerate(self._scorer, self._rules.stages)

    def values_with_extra_lands(self, extra_lands: Iterable[int]) -> dict[int, float]:
        """Return the value of a first hand from the deck with each possible number of lands added or taken out."""
        values = {}
        for extra in extra_lands:
            if scorer := self._scorer_with_extra_lands(extra):
                values[extra] = unseen_hand_value(_enumerate(scorer, self._rules.stages))
        return values


class ExactGoalEngine(ExactEngine):
    """This engine gives a hand's chance of meeting a goal of counts or of cards."""

    _scorer: GoalScorer

    def __init__(self, goal: ChanceGoal, deck: PlayerDeck, rules: GameRules) -> None:
        self._goal, self._rules = goal, rules
        self._scorer = GoalScorer.of(goal, deck, rules)

    def keep_value(self, hand: Hand, stage: MulliganStage) -> tuple[Estimate, tuple[HandCard, ...]]:
        group_of = {held: self._scorer.groups.index(self._goal.group_in_hand(held)) for held in hand}
        counts = np.bincount([group_of[held] for held in hand], minlength=len(self._scorer.groups))
        hands = enumerate_hands(self._scorer, stage)
        row = np.flatnonzero((hands.dealt == counts).all(axis=1))[0]
        # The goal cannot choose within a group, so the most expensive spell goes, or the land held most often.
        copies = Counter(hand)
        spare_first = sorted(hand, key=lambda held: (-held.card.mana_value if held.card else 0, -copies[held]))
        bottom = []
        for group, bottomed in enumerate(counts - hands.kept[row]):
            bottom += [held for held in spare_first if group_of[held] == group][:bottomed]
        return Estimate(float(hands.values[row])), tuple(bottom)

    def _scorer_with_extra_lands(self, extra: int) -> Scorer | None:
        other_lands, other_spells, *named = self._scorer.group_sizes
        sizes = (other_lands + extra, other_spells - extra, *named)
        return replace(self._scorer, group_sizes=sizes) if min(sizes) >= 0 else None


class ExactCurveEngine(ExactEngine):
    """This engine gives the curve score of a hand that is known only by its count of lands."""

    def __init__(self, deck: PlayerDeck, rules: GameRules) -> None:
        self._deck, self._rules = deck, rules
        self._scorer = CurveScorer.of(deck, rules)

    def keep_value(self, hand: Hand, stage: MulliganStage) -> tuple[Estimate, tuple[HandCard, ...]]:
        """Average over the spells that the hand may hold, and bottom what is most often right for them."""
        hands, lands = enumerate_hands(self._scorer, stage), count_lands(hand)
        matching = hands.lands_dealt == lands
        likeliest_lands_kept = int(np.bincount(hands.lands_kept[matching], hands.chances[matching]).argmax())
        lands_bottomed = lands - likeliest_lands_kept
        bottom = (LAND,) * lands_bottomed + (SPELL,) * (stage.bottomed - lands_bottomed)
        return hands.value_with_lands(lands), bottom

    def _scorer_with_extra_lands(self, extra: int) -> Scorer | None:
        deck = replace(self._deck, lands=self._deck.lands + extra)
        return CurveScorer.of(deck, self._rules) if 0 <= deck.lands <= deck.size else None


def _enumerate(scorer: Scorer, stages: Iterable[MulliganStage]) -> Sequence[StageHands]:
    return [enumerate_hands(scorer, stage) for stage in stages]
