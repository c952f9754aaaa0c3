"""These Requests ask about decklists."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from core.requests.base import About, Request, SavedDefault, Source, SourceKind, SourceOption, TypedText

EXAMPLE_LIST = "4 Lightning Bolt; 20 Mountain"
EXAMPLE_NAMES = "Burn: Lightning Bolt, Lava Spike"

Lists = Annotated[
    tuple[Source, ...],
    About("Decklists, each under its player's name", main=True, example=EXAMPLE_LIST),
    SourceOption(SourceKind.deck, upload="file"),
]
Names = Annotated[TypedText | None, About(f"Your names for decks, such as {EXAMPLE_NAMES}; or New = Old + Old")]
SavedNames = Annotated[
    Source | None,
    About("A saved set of names for decks, which come after yours"),
    SourceOption(SourceKind.names, upload="names_file"),
    SavedDefault(of_server=True),
]


class Mode(StrEnum):
    bo3 = "bo3"
    bo1 = "bo1"


class GameFormat(StrEnum):
    """Each format goes by the name that Scryfall gives it."""

    standard = "standard"
    pioneer = "pioneer"
    modern = "modern"
    legacy = "legacy"
    vintage = "vintage"
    pauper = "pauper"
    commander = "commander"
    duel = "duel"
    brawl = "brawl"
    standardbrawl = "standardbrawl"
    paupercommander = "paupercommander"
    limited = "limited"


class DeckRequest(Request, frozen=True, kw_only=True):
    """Is this list legal? For Commander, also its bracket and combos."""

    command: ClassVar = "deck"
    tool: ClassVar = ("core.tools.deck.answer:answer", "core.tools.deck.report:report")
    outputs: ClassVar[tuple[str, ...]] = ("chart", "export")

    lists: Lists = ()
    format: Annotated[GameFormat | None, About("The format to check it for (default: tell from the list)")] = None

    @property
    def blank(self) -> bool:
        return not self.lists


class DedupRequest(DeckRequest, frozen=True, kw_only=True):
    """Which of these lists are really the same deck?"""

    command: ClassVar = "dedup"
    tool: ClassVar = ("core.tools.dedup.answer:answer", "core.tools.dedup.report:report")
    outputs: ClassVar[tuple[str, ...]] = ("csv", "chart", "export")

    format: None = None  # Lists are compared whatever their format, so this is no option here.
    mode: Annotated[Mode, About("bo3 compares main deck and sideboard; bo1 the main deck alone")] = Mode.bo3
    shared: Annotated[
        Annotated[int, Meta(ge=1, le=1_000)] | None,
        About("Cards that two lists must share to be alike (default: 55, or 45 in bo1)"),
    ] = None
    names: Names = None
    saved_names: SavedNames = None


class RosterRequest(DeckRequest, frozen=True, kw_only=True):
    """Check an event's lists, each of which is one Source named for its player."""

    command: ClassVar = "roster"
    tool: ClassVar = ("core.tools.roster.answer:answer", "core.tools.roster.report:report")
