"""This Request asks about events."""

from typing import Annotated, ClassVar

from core.requests.base import About, Request, Source, SourceKind, SourceOption
from core.requests.lists import EXAMPLE_LIST, Names, SavedNames

EXAMPLE_SHEET = "Round,Player,Opponent,Result; 1,Ana,Ben,2-1"


class MetaRequest(Request, frozen=True, kw_only=True):
    """From an event's results: its archetypes, their matchups, and the deck to bring."""

    command: ClassVar = "meta"
    tool: ClassVar = ("core.tools.meta.answer:answer", "core.tools.meta.report:report")
    outputs: ClassVar[tuple[str, ...]] = ("csv", "chart", "export")

    lists: Annotated[
        tuple[Source, ...],
        About("Tournament files, or decklists under their players' names", main=True, example=EXAMPLE_LIST),
        SourceOption(SourceKind.deck, upload="file"),
    ] = ()
    results: Annotated[
        Source | None,
        About("Who beat whom, with columns such as Player, Opponent, Result", example=EXAMPLE_SHEET),
        SourceOption(SourceKind.results, upload="results_file"),
    ] = None
    names: Names = None
    saved_names: SavedNames = None

    @property
    def blank(self) -> bool:
        return not self.lists
