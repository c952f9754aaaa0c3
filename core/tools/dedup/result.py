"""This module says what /dedup finds, as plain data."""

from msgspec import Struct, field

from core.decklists.decklist import Decklist
from core.reporting.result import Result
from core.tools.dedup.rule import Rule


class Group(Struct):
    keep: int
    members: list[int]  # They are in input order, with `keep` among them.
    name: str
    colours: str
    share: float


class DedupWorkings(Struct):
    lists: list[Decklist]
    better_rule: Rule | None
    exports: dict[int, Decklist]  # These are the kept lists by their numbers, under Arena's names for their cards.
    names_text: str  # These are the rules for names, typed and saved, or nothing if none were typed.


class DedupResult(Result, kw_only=True):
    decks: int
    optimal: bool
    lower_bound: int
    groups: list[Group]  # The largest comes first.
    first_come: int | None  # This many lists are kept by taking each that is unlike those kept before it.
    rule: Rule
    names: list[str]
    skipped: list[str] = field(default_factory=list)
    workings: DedupWorkings
