"""These Requests ask about opening hands."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from core.requests.base import About, Request, SavedGoal, Source, SourceKind, SourceOption, TypedText

LONGEST_COUNTS = len("300 lands / 300 cards")  # A deck that is any longer is a list, whose games are simulated.
SIMULATION_CASES = 150
LAND_COUNTS = 8  # A guide weighs hands of 0 to 7 lands.


class Format(StrEnum):
    limited = "limited"
    constructed = "constructed"
    commander = "commander"


class Seat(StrEnum):
    play = "play"
    draw = "draw"


class MulliganRule(StrEnum):
    london = "london"
    vancouver = "vancouver"
    paris = "paris"


class Score(Struct, frozen=True, forbid_unknown_fields=True):
    """This is how a run of practice has gone. A close call is neither right nor wrong, and leaves the streak alone."""

    right: int = 0
    close: int = 0
    bad_keeps: int = 0
    bad_mulligans: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def clear_calls(self) -> int:
        return self.right + self.bad_keeps + self.bad_mulligans


class Practice(Struct, frozen=True, forbid_unknown_fields=True):
    """This is what a button of a practice hand carries: the cards that were dealt, and what the player chose."""

    dealt: tuple[str, ...]
    choice: Literal["keep", "mulligan"] | None = None  # None shows the same hand again.
    score: Score = Score()
    tricky: bool = False  # Deal only first hands whose land count does not settle the matter.


class MullGuideRequest(Request, frozen=True, kw_only=True):
    """A deck's whole table of keeps and mulligans."""

    command: ClassVar = "mullguide"
    tool: ClassVar = ("core.tools.mull.guide_answer:answer", "core.tools.mull.reply.guide_report:report")
    outputs: ClassVar[tuple[str, ...]] = ("csv", "chart")

    deck: Annotated[
        Source | None,
        About("Lands/cards, such as 17/40, or a decklist"),
        SourceOption(SourceKind.deck, upload="deck_file", takes_text=True),
    ] = None
    format: Annotated[Format | None, About("The format (default: by the deck's size, else limited)")] = None
    rule: Annotated[MulliganRule, About("The mulligan rule")] = MulliganRule.london
    goal: Annotated[
        TypedText,
        About("curve, start, low-curve, '3 lands, 5 spells by turn 4' or 'Sol Ring in hand'"),
        SavedGoal(deck="deck"),
    ] = "curve"

    @property
    def cases(self) -> int:
        return LAND_COUNTS * self._cases_for_one_hand()

    @property
    def _has_list(self) -> bool:
        return self.deck is not None and len(self.deck.data) > LONGEST_COUNTS

    def _cases_for_one_hand(self) -> int:
        return SIMULATION_CASES if self._has_list else 0


class MullRequest(MullGuideRequest, frozen=True, kw_only=True):
    """Keep or mulligan this hand?"""

    command: ClassVar = "mull"
    tool: ClassVar = ("core.tools.mull.command:answer", "core.tools.mull.command:report")
    outputs: ClassVar[tuple[str, ...]] = ()

    hand: Annotated[
        TypedText,
        About("Counts, names or costs. To practise, give only a decklist", main=True, example="2 lands"),
    ] = ""
    seat: Annotated[Seat, About("On the play or on the draw")] = Seat.play
    mulligans: Annotated[int, Meta(ge=0, le=7), About("Mulligans already taken, a free one included")] = 0
    practice: Practice | None = None

    @property
    def blank(self) -> bool:
        return not self.hand.strip() and not self._has_list

    @property
    def cases(self) -> int:
        return self._cases_for_one_hand()
