"""This is what /mull and /mullguide find, as plain data. Every field but `workings` is part of the JSON."""

from typing import Literal

from msgspec import Struct

from core.cards.card import Card
from core.reporting.result import Result
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import Goal
from core.tools.mull.game.hand import Hand
from core.tools.mull.game.rules import GameRules


class KeepAndMulligan(Struct):
    keep: float
    mulligan: float


class PlanUsed(Struct):
    """This is the plan that decided, with the chance of its aim by its turn."""

    name: str
    aim: str
    turn: int
    keep: float
    mulligan: float
    keep_a_turn_later: float


class GameSetup(Struct):
    """This is the request as it was understood."""

    deck: PlayerDeck
    goal: Goal
    rules: GameRules


class CastOnTime(Struct):
    """This is the chance that a card can be cast by the turn of its mana value."""

    card: Card
    turn: int
    chance: float


class HandWorkings(GameSetup):
    """This is what the report on a hand needs besides the JSON's fields."""

    hand: Hand  # As typed.
    bottom: Hand
    lands_kept: int
    cast_on_time: list[CastOnTime]  # For the kept spells, then the commanders.
    mana_spent: KeepAndMulligan | None  # Under the curve goal, with real cards.


class MullResult(Result, kw_only=True):
    """This is the verdict on one hand, with the figures behind it."""

    verdict: Literal["keep", "mulligan"]
    close: bool
    sure: bool  # False if the cards in `unread` could turn the verdict.
    unread: list[str]  # Cards that might matter, whose effects are not played.
    keep: float
    mulligan: float
    standard_error: float  # Of the gap between the two; 0 where they are exact.
    reason: str
    goal: str
    mulligans: int
    hand: dict[str, int]
    deck: dict[str, int]
    bottom: list[str]
    land_drops: dict[int, float]  # The chance of n lands by turn n.
    land_drops_late: dict[int, float]  # The chance of n lands by turn n + 1.
    start: KeepAndMulligan
    castable: dict[str, float]
    commanders_castable: dict[str, float]
    on_time: dict[str, float]  # As those two, but with everything that is played, and not lands alone.
    plan: PlanUsed | None = None
    workings: HandWorkings


class SeatGuide(Struct):
    """These are one seat's tables, by the cards kept ("free" for Commander's first seven) and then the lands dealt."""

    value: float
    keeps: dict[str, list[int]]
    close: dict[str, list[int]]
    keep_values: dict[str, dict[int, float]]
    mulligan_values: dict[str, float]
    hand_sizes: dict[str, float]  # How often the game starts with each.
    lands_by_turn: dict[int, float]
    growth_by_turn: dict[int, float]
    library_land_share: float
    value_by_lands: dict[int, float]  # The value of the same deck with other numbers of lands.


class UsualTurn(Struct):
    """This is the first turn by which the plan or the commander lands in half of the games, and its chance by then."""

    what: str  # Such as "Tron in play" or "Krenko, Mob Boss cast".
    turn: int
    chance: float


class GuideWorkings(GameSetup):
    hardest: list[CastOnTime]


class GuideResult(Result, kw_only=True):
    """This is a deck's guide for both seats, and how the seats compare."""

    goal: str
    deck: dict[str, int]
    play: SeatGuide
    draw: SeatGuide
    draw_lead_by_turn: dict[int, float]  # How many more lands the second player has.
    first_to_lands: dict[int, float]
    usual_turn: dict[str, UsualTurn] | None = None  # By seat. This and the next are for sevens with 2 to 4 lands.
    hardest_to_cast: dict[str, float] | None = None  # The chance to cast each on time on the play, the lowest first.
    workings: GuideWorkings
