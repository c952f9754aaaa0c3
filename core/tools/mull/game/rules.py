"""These rules decide how many cards a player is dealt, keeps and draws."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from core.requests import Format, MulliganRule, Seat

FULL_HAND = 7
LAST_TURN = 20  # No goal may look further ahead.
FREE_LABEL = "free"


@dataclass(frozen=True)
class MulliganStage:
    """A stage says how a hand is dealt and kept after a given number of mulligans."""

    dealt: int
    kept: int
    scry: bool = False
    free: bool = False  # Sending it back costs no card.

    @property
    def label(self) -> str:
        """Return the stage's key in the guide's tables."""
        return FREE_LABEL if self.free else str(self.kept)

    @property
    def bottomed(self) -> int:
        return self.dealt - self.kept


@dataclass(frozen=True)
class GameRules:
    """These are the rules as they apply to one seat in one format."""

    mulligan_rule: MulliganRule
    draws_on_turn_one: bool
    is_commander: bool = False

    @classmethod
    def of(cls, format: Format, mulligan_rule: MulliganRule, seat: Seat) -> Self:
        is_commander = format is Format.commander
        return cls(mulligan_rule, is_commander or seat is Seat.draw, is_commander)

    @cached_property
    def stages(self) -> tuple[MulliganStage, ...]:
        """Return every stage down to a hand of one card, indexed by the number of mulligans taken."""
        stages = [MulliganStage(FULL_HAND, FULL_HAND, free=True)] if self.is_commander else []
        for kept in range(FULL_HAND, 0, -1):
            dealt = FULL_HAND if self.mulligan_rule is MulliganRule.london else kept
            scry = self.mulligan_rule is MulliganRule.vancouver and kept < FULL_HAND
            stages.append(MulliganStage(dealt, kept, scry))
        return tuple(stages)

    @property
    def curve_turns(self) -> int:
        """Return how many turns the curve goal plays. Over four, Commander would keep two lands and send back five."""
        return 6 if self.is_commander else 4

    def draws_by(self, turn: int) -> int:
        """Return how many cards are drawn up to and including that turn. Turn 0 is the opening hand."""
        return turn if self.draws_on_turn_one else max(0, turn - 1)
