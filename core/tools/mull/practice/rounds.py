"""This module plays one round of practice: marks the choice on the last hand, and deals the next without judging it."""

from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.cards.card import Card
from core.context import Context
from core.errors import InputError
from core.reporting.result import Result
from core.requests import MullRequest, Seat
from core.requests.mull import Practice, Score
from core.tools.mull.answer import answer
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.hand import known_cards
from core.tools.mull.game.rules import GameRules
from core.tools.mull.reading.card_names import CardNames
from core.tools.mull.reading.hand_checks import stage_after
from core.tools.mull.reading.situation import dealt_hand
from core.tools.mull.reading.typed_deck import read_deck
from core.tools.mull.reading.typed_goal import read_goal
from core.tools.mull.reading.typed_hand import refuse_screenshot
from core.tools.mull.results import GameSetup, MullResult

Mark = Literal["right", "wrong", "close"]

SMALLEST_HAND = 4  # A mulligan from here starts a new game, since smaller hands teach nothing.
TRICKY_LAND_COUNTS = (1, 2, 5)
TRICKY_DEALS = 50  # A deck may have no such hand.


class PracticeWorkings(GameSetup):
    cards: list[Card]
    tricky: bool
    last: MullResult | None  # The verdict on the hand before this one.


class PracticeResult(Result, kw_only=True):
    """This is a hand to decide on. Nothing here tells its verdict."""

    dealt: list[str]
    seat: Seat
    mulligans: int
    score: Score
    mark: Mark | None  # For the choice on the hand before.
    workings: PracticeWorkings


class Game(Struct):
    seat: Seat
    mulligans: int


def next_round(request: MullRequest, context: Context) -> PracticeResult:
    """Mark the request's choice, if it carries one, and deal the hand that follows."""
    practice = request.practice or Practice(dealt=())
    game, score = Game(request.seat, request.mulligans), practice.score
    last, mark = None, None
    if practice.choice:
        last = answer(request, context)
        setup: GameSetup = last.workings
        mark = _mark(practice.choice, last)
        score = _scored(score, practice.choice, mark)
        game = _game_after(game, practice.choice, setup.rules)
    else:
        setup = _read_setup(request, context)
    deck = setup.deck
    rules = GameRules.of(deck.format, request.rule, game.seat)
    size = stage_after(game.mulligans, rules).dealt
    if practice.dealt and not practice.choice:
        cards = known_cards(dealt_hand(practice.dealt, deck))
    else:
        cards = _deal(deck, size, context.random, tricky=practice.tricky and not game.mulligans)
    return PracticeResult(
        dealt=[card.name for card in cards],
        seat=game.seat,
        mulligans=game.mulligans,
        score=score,
        mark=mark,
        workings=PracticeWorkings(deck, setup.goal, rules, cards, practice.tricky, last),
    )


def _read_setup(request: MullRequest, context: Context) -> GameSetup:
    """Read the deck and the goal, so that a fault in either is refused before the first hand."""
    if request.deck:
        refuse_screenshot(request.deck.name)
    deck = read_deck(request, context)
    if not deck.has_list:
        raise InputError("Give a hand, such as: 2 lands. To be dealt hands for practice, give a whole decklist.")
    goal = read_goal(request.goal, deck, CardNames(deck, context))
    return GameSetup(deck, goal, GameRules.of(deck.format, request.rule, request.seat))


def _mark(choice: str, verdict: MullResult) -> Mark:
    """Mark a choice. A verdict that is close or in doubt is no ground for calling either choice right or wrong."""
    if verdict.close or not verdict.sure:
        return "close"
    return "right" if choice == verdict.verdict else "wrong"


def _scored(score: Score, choice: str, mark: Mark) -> Score:
    if mark == "close":
        return replace(score, close=score.close + 1)
    if mark == "right":
        streak = score.streak + 1
        return replace(score, right=score.right + 1, streak=streak, best_streak=max(score.best_streak, streak))
    if choice == "keep":
        return replace(score, bad_keeps=score.bad_keeps + 1, streak=0)
    return replace(score, bad_mulligans=score.bad_mulligans + 1, streak=0)


def _game_after(game: Game, choice: str, rules: GameRules) -> Game:
    """Follow the player's mulligan, right or wrong. Otherwise start a new game in the other seat."""
    if choice == "mulligan" and rules.stages[game.mulligans].kept > SMALLEST_HAND:
        return Game(game.seat, game.mulligans + 1)
    return Game(Seat.draw if game.seat is Seat.play else Seat.play, 0)


def _deal(deck: PlayerDeck, size: int, random: Random, *, tricky: bool) -> list[Card]:
    """Deal a hand, with its lands first and then its spells from the cheapest up."""
    for _ in range(TRICKY_DEALS):
        cards = random.sample(deck.cards, size)
        if not tricky or sum(card.plays_as_land for card in cards) in TRICKY_LAND_COUNTS:
            break
    return sorted(cards, key=lambda card: (not card.is_land, not card.plays_as_land, card.mana_value, card.name))
