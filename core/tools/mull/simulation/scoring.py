"""This module plays a kept hand through a goal's turns, and says what the game was worth."""

from typing import NamedTuple

from core.tools.mull.game.goals import ChanceGoal, Goal, PlanGoal
from core.tools.mull.game.rules import FULL_HAND, GameRules, MulliganStage
from core.tools.mull.simulation.play.game_card import GameCard
from core.tools.mull.simulation.play.game_deck import GameDeck
from core.tools.mull.simulation.play.game_state import GameState
from core.tools.mull.simulation.play.goal_progress import GameGoal, GoalProgress
from core.tools.mull.simulation.play.goldfish import Goldfish, cards_to_bottom

# What a card is worth in mana. The seventh card of a Constructed list is fitted to players' choices (see docs/mull.md).
CARD_WORTH = 1.0
SEVENTH_CARD_IN_CONSTRUCTED = 0.2
BEYOND_A_FULL_CURVE = 0.5  # What each mana counts for once more is spent than one land a turn would give.

# A plan that is on time with seven useful cards is worth 1, and these are shares of that.
PLAN_A_TURN_LATE = 0.6
PLAN_WITHOUT_PAYOFF = 0.4
PLAN_LOST_PER_CARD = 0.07
FAIR_GAME_LOST_PER_CARD = 0.06  # A deck loses this much more if its fair game is as good as its plan.


class GameResult(NamedTuple):
    score: float
    outcome: float  # The mana put to work, or 1 if the goal was met on time.
    is_a_turn_late: bool = False  # This is known only for a plan.


class GameScorer:
    """A scorer plays one deck for one goal under one seat's rules."""

    def __init__(self, deck: GameDeck, seventh_card_worth: float, goal: Goal, rules: GameRules) -> None:
        self.deck, self.rules = deck, rules
        self.goal = GameGoal.of(goal, deck) if isinstance(goal, ChanceGoal) else None
        self.last_turn = self.goal.turn if self.goal else rules.curve_turns
        self._plan = goal if isinstance(goal, PlanGoal) else None
        self._seventh_card_worth = seventh_card_worth

    def opening(self, hand: list[GameCard]) -> GameState:
        """Return a game with only a hand in it, for choosing what to put on the bottom."""
        game = GameState(self.deck, hand + self.deck.commanders, [])
        game.goal = GoalProgress(self.goal, game) if self.goal else None
        return game

    def usual_bottom(self, hand: list[GameCard], count: int) -> list[GameCard]:
        """Return the cards that the policy would put on the bottom."""
        return cards_to_bottom(self.opening(hand), count) if count else []

    def play(
        self, kept: list[GameCard], library: list[GameCard], random_number: int, stage: MulliganStage
    ) -> GameResult:
        """Play one game. The library is used up."""
        game = GameState(self.deck, kept.copy(), library, random_number)
        goldfish = Goldfish(game, self.rules.draws_on_turn_one, self.last_turn, self.goal)
        goldfish.begin(stage.scry)
        while game.turn < self.last_turn and goldfish.goal_met_on is None:
            goldfish.take_turn()
        if self._plan:
            return self._score_plan(goldfish, self._plan, kept)
        if self.goal:
            on_time = float(goldfish.goal_met_on is not None)
            return GameResult(on_time, on_time)
        return self._score_curve(game, kept)

    def _score_curve(self, game: GameState, kept: list[GameCard]) -> GameResult:
        """Add the mana put to work and the cards that are of use. Mana sources that the deck has no use for are not."""
        mana = game.spent - (1 - BEYOND_A_FULL_CURVE) * max(0, game.spent - _full_curve(self.last_turn))
        spare_sources = max(0, sum(card.is_only_mana for card in kept) - self.deck.useful_lands)
        cards = CARD_WORTH * (len(kept) - spare_sources)
        if len(kept) < FULL_HAND:
            cards += CARD_WORTH - self._seventh_card_worth
        return GameResult(mana + cards, game.spent)

    def _score_plan(self, goldfish: Goldfish, plan: PlanGoal, kept: list[GameCard]) -> GameResult:
        """Take the better of the plan and the fair game. A land that neither has a use for is as a card lost."""
        game, is_on_time = goldfish.game, goldfish.goal_met_on is not None
        worth, fair_game = float(is_on_time), 0.0
        if plan.turn and not is_on_time:
            goldfish.take_turn()
            worth = PLAN_A_TURN_LATE * (goldfish.goal_met_on is not None)
            fair_game = plan.fair * min(1, game.spent / _full_curve(game.turn))
        is_a_turn_late = bool(worth) and not is_on_time
        if self.goal and self.goal.payoffs and self.goal.payoffs.isdisjoint(game.seen):
            worth *= PLAN_WITHOUT_PAYOFF
        lands_used = max(1, plan.turn) + plan.fair  # Only the fair game has a use for one more than the plan.
        spare_lands = max(0, sum(card.is_land and card.is_only_mana for card in kept) - lands_used)
        left_per_card = 1 - PLAN_LOST_PER_CARD - FAIR_GAME_LOST_PER_CARD * plan.fair
        score = max(worth, fair_game) * left_per_card ** (FULL_HAND - len(kept) + spare_lands)
        return GameResult(score, is_on_time, is_a_turn_late)


def _full_curve(turns: int) -> int:
    return turns * (turns + 1) // 2
