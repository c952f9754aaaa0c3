"""Chooses between exact counting and simulation. Both commands get their engine here."""

from collections.abc import Sequence
from typing import ClassVar, Protocol

from core.tools.mull.exact.engine import ExactCurveEngine, ExactEngine, ExactGoalEngine
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal, Goal
from core.tools.mull.game.hand import Hand, HandCard, known_cards
from core.tools.mull.game.rules import GameRules, MulliganStage
from core.tools.mull.mulligan_value import Estimate, Judgement, StageHands
from core.tools.mull.simulation.engine import SimulationEngine


class Engine(Protocol):
    """An engine values the hands of one deck, for one goal, under one seat's rules."""

    is_sampled: ClassVar[bool]

    def keep_value(self, hand: Hand, stage: MulliganStage) -> tuple[Estimate, tuple[HandCard, ...]]:
        """Return the value of keeping the hand, and the cards that are best put on the bottom."""

    def mulligan_value(self, mulligans_taken: int) -> Estimate:
        """Return the value of taking one more mulligan and choosing as well as possible from there."""

    def hands_by_stage(self) -> Sequence[StageHands]:
        """Return the valued hands of every stage, starting with the first seven."""


def choose_engine(goal: Goal, deck: PlayerDeck, rules: GameRules) -> Engine:
    """Simulate the curve goal for a list, whose cards are too many to count over. Work out all else exactly."""
    if deck.has_list and not isinstance(goal, ChanceGoal):
        return SimulationEngine(deck, rules)
    return exact_engine(goal, deck, rules)


def exact_engine(goal: Goal, deck: PlayerDeck, rules: GameRules) -> ExactEngine:
    """Return the goal's exact engine. For the curve goal, it sees only the mana values of a list's spells."""
    if isinstance(goal, ChanceGoal):
        return ExactGoalEngine(goal, deck, rules)
    return ExactCurveEngine(deck, rules)


def judge_hand(hand: Hand, goal: Goal, deck: PlayerDeck, rules: GameRules, mulligans_taken: int) -> Judgement:
    """Set the value of keeping a hand against that of taking another mulligan."""
    keep_engine = mulligan_engine = choose_engine(goal, deck, rules)
    if known_cards(hand) and not deck.has_list:
        # The hand's real cards need a list to be played from. Nothing is known of the next hand's.
        keep_engine = choose_engine(goal, deck.with_made_up_list(known_cards(hand)), rules)
    stage = rules.stages[mulligans_taken]
    if len(hand) < stage.dealt:  # It was typed after bottoming.
        stage = MulliganStage(dealt=len(hand), kept=len(hand))
    keep, bottom = keep_engine.keep_value(hand, stage)
    return Judgement(keep, mulligan_engine.mulligan_value(mulligans_taken), bottom)
