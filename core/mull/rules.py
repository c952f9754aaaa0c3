"""How hands are dealt and cards are drawn."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from core.requests import Format, MulliganRule, Seat

FULL_HAND = 7


@dataclass(frozen=True)
class Stage:
    """A hand after some number of mulligans."""

    dealt: int
    kept: int
    scry: bool = False
    free: bool = False  # Sending it back costs no card.

    @property
    def label(self) -> str:
        return "free" if self.free else str(self.kept)

    @property
    def bottomed(self) -> int:
        return self.dealt - self.kept


@dataclass(frozen=True)
class Rules:
    rule: MulliganRule
    draws_first: bool  # Whether there is a draw on turn 1.
    commander: bool = False

    @classmethod
    def of(cls, format: Format, rule: MulliganRule, seat: Seat) -> Self:
        commander = format is Format.commander
        return cls(rule, commander or seat is Seat.draw, commander)

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """Each hand down to one card, by the number of mulligans taken."""
        paid = tuple(
            Stage(
                dealt=FULL_HAND if self.rule is MulliganRule.london else size,
                kept=size,
                scry=self.rule is MulliganRule.vancouver and size < FULL_HAND,
            )
            for size in range(FULL_HAND, 0, -1)
        )
        return (Stage(FULL_HAND, FULL_HAND, free=True), *paid) if self.commander else paid

    @property
    def curve_turns(self) -> int:
        """How long the curve goal plays. Over four turns, Commander would keep two lands and send back five."""
        return 6 if self.commander else 4

    def draws(self, turn: int) -> int:
        """Cards drawn by that turn. Turn 0 is the opening hand."""
        return turn if self.draws_first else max(0, turn - 1)
