"""These Requests ask about matchup grids."""

import re
from enum import StrEnum
from math import comb, isqrt
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from core import limits
from core.requests.base import (
    About,
    RememberedChoice,
    Request,
    SavedDefault,
    Source,
    SourceKind,
    SourceOption,
    TypedText,
)

EXAMPLE_GRID = "Sultai Esper; Blue 56 48; WW 39 57"
SAVED_GRID_BYTES = 256 * 1024  # Room for 100 decks a side, with a record in every cell.
FIGURE = re.compile(rb"(?<![A-Za-z\d])\d[\d.-]*")


class MatchFormat(StrEnum):
    game = "game"
    duo = "duo"
    conquest = "conquest"
    lhs = "lhs"


class LineupFormat(StrEnum):
    duo = "duo"
    conquest = "conquest"
    lhs = "lhs"


class StepKind(StrEnum):
    i_banned = "i_banned"
    they_banned = "they_banned"
    won = "won"
    lost = "lost"


class MatchStep(Struct, frozen=True):
    """A MatchStep is a ban or a game that really happened, with the decks of each side that it concerns."""

    kind: StepKind
    mine: tuple[str, ...] = ()
    theirs: tuple[str, ...] = ()


GridOption = Annotated[
    Source | None,
    About("How often my deck (row) beats theirs (column), or an event file", main=True, example=EXAMPLE_GRID),
    SourceOption(SourceKind.grid, upload="file", takes_text=True),
]
Bans = Annotated[int, Meta(ge=0, le=limits.MATCH_DECKS - 1), About("Decks that each side bans first")]
Raw = Annotated[bool, About("Use win-loss records as they are, without pulling them toward 50%")]


class GridRequest(Request, frozen=True, kw_only=True):
    """Show how a matchup grid is read."""

    command: ClassVar = "grid"
    tool: ClassVar = ("core.tools.game3.preview:answer", "core.tools.game3.reply.preview_report:report")

    grid: GridOption = None

    @property
    def blank(self) -> bool:
        return self.grid is None

    def _deck_count(self, chosen: str | None) -> int:
        """Count the decks chosen for one side or, if none are, guess them from the grid's figures."""
        if chosen and chosen.strip(" ,;\n"):
            return len(re.split("[,;\n]", chosen))
        return isqrt(len(FIGURE.findall(self.grid.data, 0, limits.QUICK_SIZE))) if self.grid else 0


def _match_cases(match_format: str, mine: int, theirs: int) -> int:
    """Count the pairings of decks or, where decks drop out game by game, the sets of decks that may be left."""
    if match_format in (MatchFormat.conquest, MatchFormat.lhs):
        return 1 << (mine + theirs)
    return mine * theirs


class Game3Request(GridRequest, frozen=True, kw_only=True):
    """Which deck do I play in the deciding game?"""

    command: ClassVar = "game3"
    tool: ClassVar = ("core.tools.game3.answer:answer", "core.tools.game3.reply.game3_report:report")
    outputs: ClassVar[tuple[str, ...]] = ("csv", "chart")

    # A bare /game3 opens the form even where there is a default, as the whole grid is rarely the question.
    grid: Annotated[GridOption, SavedDefault(of_server=True, only_with=("mine", "theirs"))] = None
    mine: Annotated[
        TypedText | None,
        About("My decks, with commas between: rows to use, or names for bare numbers"),
        RememberedChoice(grid="grid", only_with="theirs"),
    ] = None
    theirs: Annotated[TypedText | None, About("Their decks, with commas between: columns to use, or their names")] = (
        None
    )
    format: Annotated[MatchFormat, About("One game, Duo Standard, Conquest or Last Hero Standing")] = MatchFormat.game
    bans: Bans = 0
    read: Annotated[TypedText | None, About("My guess at what they play, in percent, such as: Sultai 50")] = None
    raw: Raw = False
    previous: dict[str, float] | None = None  # My mix before an Edit.
    steps: tuple[MatchStep, ...] = ()  # The match so far.
    seed: int | None = None  # It fixes the random picks for the whole of a match.

    @property
    def cases(self) -> int:
        return _match_cases(self.format, self._deck_count(self.mine), self._deck_count(self.theirs))


class LineupRequest(GridRequest, frozen=True, kw_only=True):
    """Which decks do I bring?"""

    command: ClassVar = "lineup"
    tool: ClassVar = ("core.tools.game3.lineups:answer", "core.tools.game3.reply.lineup_report:report")
    outputs: ClassVar[tuple[str, ...]] = ("csv",)

    grid: Annotated[GridOption, SavedDefault(of_server=True)] = None
    mine: Annotated[TypedText | None, About("The decks that I could bring, with commas between")] = None
    theirs: Annotated[TypedText | None, About("The decks that they could bring, with commas between")] = None
    size: Annotated[
        int, Meta(ge=1, le=limits.MATCH_DECKS), About("Decks to bring, before bans. 1 ranks single decks")
    ] = 2
    format: Annotated[LineupFormat, About("Duo Standard, Conquest or Last Hero Standing")] = LineupFormat.duo
    bans: Bans = 0
    field: Annotated[
        TypedText | None, About("What I expect to meet, in percent: A 40, B 60, or A+B 40, C+D 60, or the word event")
    ] = None
    top: Annotated[int, Meta(ge=1, le=1_000), About("How many lineups to show")] = 5
    raw: Raw = False

    @property
    def cases(self) -> int:
        matches = comb(self._deck_count(self.mine), self.size) * comb(self._deck_count(self.theirs), self.size)
        return matches * _match_cases(self.format, self.size, self.size)
