"""Plays a kept hand through a goal's turns, and says what the game was worth."""

from typing import NamedTuple

from core.tools.mull.game.goals import ChanceGoal, Goal, PlanGoal
from core.tools.mull.game.rules import FULL_HAND, GameRules, MulliganStage
from core.tools.mull.simulation.play.goldfish import Goldfish, cards_to_bottom
from core.tools.mull.simulation.play.kit import Kit
from core.tools.mull.simulation.play.pieces import Piece
from core.tools.mull.simulation.play.pursuit import Pursuit, steps_of
from core.tools.mull.simulation.play.table import Table

# What a card lost to a mulligan costs, in mana. A Constructed list's is fitted to players' choices (see docs/mull.md).
CARD_WORTH = 1.0
CARD_WORTH_IN_CONSTRUCTED = 0.3
BEYOND_A_FULL_CURVE = 0.5  # What each mana counts for once more is spent than one land a turn would give.
PLAN_A_TURN_LATE = 0.6
# The share of a plan's worth that each mulligan takes, and how much more in a deck whose fair game is as good.
PLAN_LOST_PER_MULLIGAN = 0.07
FAIR_GAME_LOST_PER_MULLIGAN = 0.06


class GameResult(NamedTuple):
    score: float
    outcome: float  # The mana spent, or 1 if the goal was met on time.


class Scorer:
    """A scorer plays one deck for one goal under one seat's rules."""

    def __init__(self, kit: Kit, card_worth: float, goal: Goal, rules: GameRules) -> None:
        self.kit, self.goal, self.rules = kit, goal, rules
        self.steps = steps_of(goal, self.kit) if isinstance(goal, ChanceGoal) else []
        self.last_turn = goal.turn if isinstance(goal, ChanceGoal) else rules.curve_turns
        self._card_worth = card_worth

    def opening(self, hand: list[Piece]) -> Table:
        """Return a table with only a hand on it, for choosing what to put on the bottom."""
        table = Table(self.kit, hand + self.kit.commanders, [])
        table.pursuit = Pursuit(self.steps, self.last_turn, table) if self.steps else None
        return table

    def usual_bottom(self, hand: list[Piece], count: int) -> list[Piece]:
        """Return the cards that the policy would put on the bottom."""
        return cards_to_bottom(self.opening(hand), count) if count else []

    def play(self, kept: list[Piece], library: list[Piece], luck: int, stage: MulliganStage) -> GameResult:
        """Play one game. The library is used up."""
        table = Table(self.kit, kept.copy(), library, luck)
        goldfish = Goldfish(table, self.rules.draws_on_turn_one, self.last_turn, self.steps)
        goldfish.begin(stage.scry)
        if not isinstance(self.goal, ChanceGoal):
            for _ in range(self.last_turn):
                goldfish.take_turn()
            cards_lost = self._card_worth * (FULL_HAND - len(kept))
            spent = table.spent - (1 - BEYOND_A_FULL_CURVE) * max(0, table.spent - _full_curve(self.last_turn))
            return GameResult(spent + FULL_HAND - cards_lost - _spare_lands(kept, self.kit.useful_lands), table.spent)
        while table.turn < self.last_turn and goldfish.goal_met_on is None:
            goldfish.take_turn()
        on_time = float(goldfish.goal_met_on is not None)
        if not isinstance(self.goal, PlanGoal):
            return GameResult(on_time, on_time)
        worth = on_time or self._worth_of_a_miss(goldfish, self.goal, kept)
        left = 1 - PLAN_LOST_PER_MULLIGAN - FAIR_GAME_LOST_PER_MULLIGAN * self.goal.fair
        return GameResult(worth * left ** (FULL_HAND - len(kept)), on_time)

    def _worth_of_a_miss(self, goldfish: Goldfish, plan: PlanGoal, kept: list[Piece]) -> float:
        """Play one more turn, and return the better of the plan done late and the fair game that was played."""
        if not plan.turn:
            return 0.0
        goldfish.take_turn()
        turns = goldfish.table.turn
        spent = goldfish.table.spent - _spare_lands(kept, min(self.kit.useful_lands, turns - 0.5))
        fair_game = plan.fair * min(1, spent / _full_curve(turns))
        return max(fair_game, PLAN_A_TURN_LATE * (goldfish.goal_met_on is not None))


def _full_curve(turns: int) -> int:
    return turns * (turns + 1) // 2


def _spare_lands(kept: list[Piece], useful_lands: float) -> float:
    """Return how many of the kept lands there is no use for. One that is also a spell, or cycles, is never spare."""
    return max(0.0, sum(piece.is_land and not piece.options for piece in kept) - useful_lands)
