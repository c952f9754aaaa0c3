"""The result of /deck is each list as it was read, with what the checks found."""

from msgspec import Struct, field

from core import limits
from core.cards.card import Card
from core.cards.combos import Combo, NearCombo
from core.decklists.decklist import Decklist
from core.decklists.sheet.contents import DeckSheet
from core.formats.brackets import BracketReason
from core.formats.format_rules import CONSTRUCTED, FORMAT_RULES, FormatRules
from core.formats.legality import Problem, ProblemKind
from core.reporting.result import Result
from core.requests import GameFormat


class CheckedList(Decklist, kw_only=True):
    """This is a list with its verdict. None always means unknown or not applicable, and never "no" or "none"."""

    format: GameFormat | None = None  # The one asked for, or Commander for a list with commanders.
    legal: bool | None = None
    problems: dict[ProblemKind, list[str]] = field(default_factory=dict)  # The cards at fault.
    faults: list[Problem] = field(default_factory=list)  # The same in words, each with its remedy.
    unchecked: list[str] = field(default_factory=list)  # The cards that are unknown, or whose legality is.

    # With no format asked for, each format that suits the list is tried.
    legal_in: list[GameFormat] | None = None
    perhaps_legal_in: list[GameFormat] | None = None  # No problem was found there, but some card is unchecked.
    nearest_format: GameFormat | None = None  # When it fits none: the one that `faults` is about.

    bracket: int | None = None
    bracket_reasons: list[BracketReason] = field(default_factory=list)
    game_changers: list[str] = field(default_factory=list)
    combos: list[Combo] | None = None  # Among several lists, only those of a format with commanders have them.

    # These are worked out only when there is a single list.
    colours: str | None = None
    roles: dict[str, int] | None = None
    possible_combos: list[Combo] | None = None  # It has their named cards, and they also require some kind of card.
    near_combos: list[NearCombo] | None = None

    @property
    def rules(self) -> FormatRules:
        """This returns the rules of its format, or with none those that the sixty-card formats share."""
        return FORMAT_RULES[self.format] if self.format else CONSTRUCTED

    @property
    def is_collection(self) -> bool:
        """This tells whether it is only a pile of cards, for which nobody wants a verdict unless they name a format."""
        return self.format is None and not self.legal_in and (self.collection or self.size > limits.SHEET_CARDS)

    @property
    def is_unchecked(self) -> bool:
        """This tells whether it has no known problem, yet could not be shown to be legal."""
        return not (self.faults or self.legal or self.legal_in)


class DeckWorkings(Struct):
    cards: dict[str, Card]  # Those of a single list that the pool knows.
    sheet: DeckSheet | None  # Of a single list that is small enough to draw.
    exports: list[Decklist]  # The lists under Arena's names for their cards.


class DeckResult(Result, kw_only=True):
    decks: list[CheckedList]
    skipped: list[str] = field(default_factory=list)
    suggestions: dict[str, str] = field(default_factory=dict)  # The likeliest card, by unknown name.
    workings: DeckWorkings
