"""This module chooses between exact counting and simulation. Both commands get their engine here."""

from collections.abc import Sequence
from typing import ClassVar, Protocol

from core.tools.mull.exact.engine import ExactCurveEngine, ExactEngine, ExactGoalEngine
from core.tools.mull.exact.hand_odds import HandOdds
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal, Goal, PlanGoal
from core.tools.mull.game.hand import Hand, known_cards
from core.tools.mull.game.mana import on_time_turn
from core.tools.mull.game.rules import GameRules, MulliganStage
from core.tools.mull.mulligan_value import Judgement, StageHands
from core.tools.mull.results import CastOnTime
from core.tools.mull.simulation.engine import SimulationEngine
from core.tools.mull.simulation.play.game_deck import game_deck_of
from core.tools.mull.simulation.timing import chances_on_time


class Engine(Protocol):
    """An engine values the hands of one deck, for one goal, under one seat's rules."""

    is_sampled: ClassVar[bool]

    def judge(self, hand: Hand, stage: MulliganStage, mulligans_taken: int) -> Judgement:
        """Set keeping the hand against taking one more mulligan and choosing as well as possible from there."""

    def hands_by_stage(self) -> Sequence[StageHands]:
        """Return the valued hands of every stage, starting with the first seven."""


def choose_engine(goal: Goal, deck: PlayerDeck, rules: GameRules) -> Engine:
    """Simulate where what a list's cards do bears on the goal. Work out all else exactly."""
    if deck.has_list and needs_playing(goal, deck):
        return SimulationEngine(goal, deck, rules)
    return exact_engine(goal, deck, rules)


def needs_playing(goal: Goal, deck: PlayerDeck) -> bool:
    """Return whether counting the cards drawn is not enough, since some must be cast or can find the goal's."""
    if not isinstance(goal, ChanceGoal) or isinstance(goal, PlanGoal) or not goal.only_counts_cards:
        return True
    if not goal.names_cards or not goal.turn:
        return False
    names = {name for requirement in goal.requirements for name in requirement.names}
    return game_deck_of(deck.cards, deck.commanders).can_reach(names)


def exact_engine(goal: Goal, deck: PlayerDeck, rules: GameRules) -> ExactEngine:
    """Return the goal's exact engine. For the curve goal, it sees only the mana values of a list's spells."""
    if isinstance(goal, ChanceGoal):
        return ExactGoalEngine(goal, deck, rules)
    return ExactCurveEngine(deck, rules)


def deck_to_play(hand: Hand, deck: PlayerDeck) -> PlayerDeck:
    """Give a deck of counts a made-up list if the hand has real cards, so that one policy plays keep and mulligan."""
    return deck.with_made_up_list(known_cards(hand)) if known_cards(hand) and not deck.has_list else deck


def cast_on_time(odds: HandOdds, played_deck: PlayerDeck) -> list[CastOnTime]:
    """Return the chance for each kept spell and commander, with everything that is played.

    The exact chance from lands alone stands where no card does more, and is a floor unless a land in hand has a catch.
    """
    cards = list(dict.fromkeys([*odds.kept_spells, *odds.deck.commanders]))
    if not cards:
        return []
    game_deck, from_lands = game_deck_of(played_deck.cards, played_deck.commanders), odds.chances_to_cast(cards)
    lands = [game_deck.card_for[held.card] for held in odds.kept if held.is_land and held.card in game_deck.card_for]
    floors = {} if any(land.has_a_catch for land in lands) else from_lands
    if not (from_lands and game_deck.has_only_plain_cards):
        in_doubt = [card for card in cards if floors.get(card, 0) < 1]
        played = chances_on_time(odds.hand, odds.bottom, in_doubt, played_deck, odds.rules)
        floors = {card: max(floors.get(card, 0), played.get(card, 0)) for card in cards if card in floors | played}
    return [CastOnTime(card, on_time_turn(card), chance) for card, chance in floors.items()]


def judge_hand(hand: Hand, goal: Goal, deck: PlayerDeck, rules: GameRules, mulligans_taken: int) -> Judgement:
    """Set the value of keeping a hand against that of taking another mulligan."""
    stage = rules.stages[mulligans_taken]
    if len(hand) < stage.dealt:  # It was typed after bottoming.
        stage = MulliganStage(dealt=len(hand), kept=len(hand))
    return choose_engine(goal, deck_to_play(hand, deck), rules).judge(hand, stage, mulligans_taken)
