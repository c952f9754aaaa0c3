"""This is the engine for real cards.

It plays more games, a batch at a time, only while they could change the answer.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from core.requests import Format
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal, Goal, PlanGoal
from core.tools.mull.game.hand import Hand
from core.tools.mull.game.rules import GameRules, MulliganStage
from core.tools.mull.mulligan_value import Estimate, Judgement, StageHands
from core.tools.mull.simulation.fresh_hands import Sample, as_stage_hands, sample_stage, value_of_first_stage
from core.tools.mull.simulation.own_hand import OwnHand
from core.tools.mull.simulation.play.game_deck import game_deck_of
from core.tools.mull.simulation.scoring import CARD_WORTH, SEVENTH_CARD_IN_CONSTRUCTED, GameScorer

# A batch is so many games of the player's hand, or of each stage that mulligans lead to.
OWN_GAMES = 112
CURVE_GAMES = (160, 48, 12)
CHANCE_GAMES = (110, 60, 30, 14)  # A deck that mulligans for cards goes deeper.
FEWEST_PER_LAND_COUNT = 1

MOST_BATCHES = 8  # Of both kinds together.
FEWEST_BATCHES_FOR_A_TYPED_GOAL = 7  # Its chances are the answer, so they should be good to a point or two.
CLEAR_STANDARD_ERRORS = 2.5

# These are for the guide, by the cards kept. Three cards are needed only as the mulligan from four.
GUIDE_GAMES = {7: 700, 6: 450, 5: 160, 4: 60, 3: 20}
GUIDE_FEWEST_PER_LAND_COUNT = {7: 48, 6: 48, 5: 24, 4: 24, 3: 6}


class SimulationEngine:
    """This engine values the hands of a list by playing them out."""

    is_sampled: ClassVar[bool] = True

    def __init__(self, goal: Goal, deck: PlayerDeck, rules: GameRules) -> None:
        self._goal, self._rules = goal, rules
        is_real_constructed = deck.format is Format.constructed and not deck.is_made_up
        seventh_card_worth = SEVENTH_CARD_IN_CONSTRUCTED if is_real_constructed else CARD_WORTH
        self._scorer = _scorer_of(game_deck_of(deck.cards, deck.commanders), seventh_card_worth, goal, rules)

    def judge(self, hand: Hand, stage: MulliganStage, mulligans_taken: int) -> Judgement:
        """Sample whichever side is less certain, until it is clear what the verdict is and whether it is close."""
        own = OwnHand(self._scorer, hand, stage)
        keep, samples = own.play(OWN_GAMES), self._next_stages(mulligans_taken, batch=0)
        mulligan = value_of_first_stage(samples)
        is_typed = isinstance(self._goal, ChanceGoal) and not isinstance(self._goal, PlanGoal)
        mulligan_batches = 1
        for batches in range(2, MOST_BATCHES):
            is_enough = not is_typed or batches >= FEWEST_BATCHES_FOR_A_TYPED_GOAL
            if is_enough and self._is_clear(Judgement(keep, mulligan)):
                break
            if keep.variance * 1.5 >= mulligan.variance:  # Its batches are the smaller.
                keep = own.play(OWN_GAMES * (2 if is_typed else 1))
            else:
                more = self._next_stages(mulligans_taken, mulligan_batches)
                samples = [so_far + new for so_far, new in zip(samples, more, strict=True)]
                mulligan, mulligan_batches = value_of_first_stage(samples), mulligan_batches + 1
        return Judgement(self._in_range(keep), self._in_range(mulligan), own.bottom, own.share_a_turn_late)

    def hands_by_stage(self) -> Sequence[StageHands]:
        stages = [stage for stage in self._rules.stages if stage.kept in GUIDE_GAMES]
        return as_stage_hands(
            [
                sample_stage(self._scorer, each, GUIDE_GAMES[each.kept], GUIDE_FEWEST_PER_LAND_COUNT[each.kept], 0)
                for each in stages
            ]
        )

    def _next_stages(self, mulligans_taken: int, batch: int) -> list[Sample]:
        games = CHANCE_GAMES if isinstance(self._goal, ChanceGoal) else CURVE_GAMES
        stages = zip(self._rules.stages[mulligans_taken + 1 :], games, strict=False)
        return [sample_stage(self._scorer, stage, count, FEWEST_PER_LAND_COUNT, batch) for stage, count in stages]

    def _is_clear(self, judgement: Judgement) -> bool:
        error = CLEAR_STANDARD_ERRORS * judgement.standard_error
        return judgement.gap >= max(error, judgement.close_gap(self._goal) + error / 2)

    def _in_range(self, estimate: Estimate) -> Estimate:
        """Keep a chance between 0 and 1, which control variates may not have done."""
        if not isinstance(self._goal, ChanceGoal):
            return estimate
        value, outcome = (min(1.0, max(0.0, figure)) for figure in (estimate.value, estimate.outcome or 0))
        return Estimate(value, estimate.variance, outcome)


# One scorer serves every hand of a deck, so that the samples of its mulligans are found again.
_scorer_of = lru_cache(maxsize=16)(GameScorer)
