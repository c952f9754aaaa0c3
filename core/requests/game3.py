"""Requests about matchup grids."""

import re
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from core import limits
from core.requests.base import About, Document, Kind, Request, Source, Typed

EXAMPLE_GRID = "Sultai Esper; Blue 56 48; WW 39 57"
QUICK_GRID_BYTES = 1_000
SAVED_GRID_BYTES = 256 * 1024  # Room for 100 decks a side, with a record in every cell.
QUICK_CHOICES = 8  # Decks chosen from a saved grid, on each side.
QUICK_MATCH_DECKS = 4
PACKED = (b"PK", b"\x1f\x8b")  # A workbook, a zip or a gzip may be far larger than it looks.


class MatchFormat(StrEnum):
    game = "game"
    duo = "duo"
    conquest = "conquest"
    lhs = "lhs"


class LineupFormat(StrEnum):
    duo = "duo"
    conquest = "conquest"
    lhs = "lhs"


GridOption = Annotated[
    Source | None,
    About("How often my deck (row) beats theirs (column)", main=True, example=EXAMPLE_GRID),
    Document(Kind.grid, upload="file", typed=True),
]
Bans = Annotated[int, Meta(ge=0, le=limits.MATCH_DECKS - 1), About("Decks that each side bans first")]
Raw = Annotated[bool, About("Use win-loss records as they are, without pulling them toward 50%")]


class GridRequest(Request, frozen=True, kw_only=True):
    """Show how a matchup grid is read."""

    command: ClassVar = "grid"
    tool: ClassVar = ("core.game3.preview:answer", "core.game3.preview:report")

    grid: GridOption = None

    @property
    def heavy(self) -> bool:
        return not self._is_text_within(QUICK_GRID_BYTES)

    @property
    def blank(self) -> bool:
        return self.grid is None

    def _is_text_within(self, size: int) -> bool:
        return self.grid is None or (len(self.grid.data) <= size and not self.grid.data.startswith(PACKED))


class Game3Request(GridRequest, frozen=True, kw_only=True):
    """Which deck do I play in the deciding game?"""

    command: ClassVar = "game3"
    tool: ClassVar = ("core.game3.answer:answer", "core.game3.report:report")
    outputs: ClassVar[tuple[str, ...]] = ("csv", "chart")

    mine: Annotated[Typed | None, About("My decks, with commas between: rows to use, or names for bare numbers")] = None
    theirs: Annotated[Typed | None, About("Their decks, with commas between: columns to use, or their names")] = None
    format: Annotated[MatchFormat, About("One game, Duo Standard, Conquest or Last Hero Standing")] = MatchFormat.game
    bans: Bans = 0
    read: Annotated[Typed | None, About("My guess at what they play, in percent, such as: Sultai 50")] = None
    raw: Raw = False
    previous: dict[str, float] | None = None  # My mix before an Edit.

    @property
    def heavy(self) -> bool:
        """Judged without reading the grid, from its size and from how many decks are chosen."""
        long_match = self.format in (MatchFormat.conquest, MatchFormat.lhs)
        most = QUICK_MATCH_DECKS if long_match else QUICK_CHOICES
        if all(
            decks and decks.strip(" ,;\n") and len(re.split("[,;\n]", decks)) <= most
            for decks in (self.mine, self.theirs)
        ):
            return not self._is_text_within(SAVED_GRID_BYTES)
        if self.grid is None or not self._is_text_within(QUICK_GRID_BYTES):
            return self.grid is not None
        figures = len(re.findall(rb"(?<![A-Za-z\d])\d[\d.-]*", self.grid.data))
        return figures > most * most


class LineupRequest(GridRequest, frozen=True, kw_only=True):
    """Which decks do I bring?"""

    command: ClassVar = "lineup"
    tool: ClassVar = ("core.game3.lineups:answer", "core.game3.lineup_report:report")
    outputs: ClassVar[tuple[str, ...]] = ("csv",)

    mine: Annotated[Typed | None, About("The decks that I could bring, with commas between")] = None
    theirs: Annotated[Typed | None, About("The decks that they could bring, with commas between")] = None
    size: Annotated[int, Meta(ge=1, le=limits.MATCH_DECKS), About("Decks to bring, before bans")] = 2
    format: Annotated[LineupFormat, About("Duo Standard, Conquest or Last Hero Standing")] = LineupFormat.duo
    bans: Bans = 0
    field: Annotated[Typed | None, About("The lineups I expect, in percent, such as: A+B 40, C+D 60")] = None
    top: Annotated[int, Meta(ge=1, le=1_000), About("How many lineups to show")] = 5
    raw: Raw = False

    @property
    def heavy(self) -> bool:
        return True
