"""This module says what /meta finds, as plain data."""

from typing import Any

from msgspec import Struct, field

from core.decklists.decklist import Decklist
from core.reporting.result import Result


class ArchetypeResult(Struct, kw_only=True):
    """With no results, an archetype has only its lists and its share."""

    name: str
    colours: str
    members: list[int]
    typical: int  # This is the member that shares the most with the others.
    share: float
    record: tuple[int, int, int]  # These are its matches won, lost and drawn, against Other too, but without mirrors.
    against_field: float | None = None
    range: tuple[float, float] | None = None  # Nine times in ten, the true `against_field` lies in it.
    chance_best: float | None = None  # This is the chance that it really is the best against this field.
    best_matchups: list[str] = field(default_factory=list)
    worst_matchups: list[str] = field(default_factory=list)


class MetaWorkings(Struct):
    lists: list[Decklist]  # A list with no result of its own has its record in the matches.
    typical: list[Decklist]  # There is one for each archetype, under Arena's names for its cards.
    names_text: str  # These are the rules for names, typed and saved, or nothing if none were typed.


class MetaResult(Result, kw_only=True):
    decks: int
    matches: int  # These are between two known lists, with draws and mirrors.
    archetypes: list[ArchetypeResult]  # The largest comes first.
    other: list[int]  # These are all the lists in no archetype, those set aside among them.
    other_share: float
    set_aside: list[int]  # Draft decks among Constructed ones count in no share.
    records: dict[str, dict[str, tuple[int, int]]] = field(default_factory=dict)
    grid: dict[str, dict[str, float]] = field(default_factory=dict)
    mix: dict[str, float] = field(default_factory=dict)
    mix_is_known: bool = False  # Enough matches stand behind `mix` for the reply to state it.
    best: str | None = None
    too_few: bool = False  # There are too few matches for `best` to be advice.
    too_close: list[str] = field(default_factory=list)  # The results cannot tell these from the best.
    overplayed: list[str] = field(default_factory=list)
    underplayed: list[str] = field(default_factory=list)
    format: str = ""
    skipped: list[str]
    workings: MetaWorkings

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `--json` prints, which has `best` even when that is null."""
        return super().to_dict() | {"best": self.best}

    def archetype(self, name: str) -> ArchetypeResult:
        return next(each for each in self.archetypes if each.name == name)
