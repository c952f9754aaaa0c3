"""These Requests build decks, and teach /brew from an operator's lists."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from core.requests.base import About, Request, SavedDefault, Source, SourceKind, SourceOption, TypedText
from core.requests.lists import GameFormat, Lists

COMMANDER_CARDS = 30_000
MOST_BUDGET = 1_000_000
SIXTY_CARD_FORMATS = ("pauper", "standard", "pioneer", "modern", "legacy", "vintage")  # The fewest legal cards first.
OTHER_FORMATS = tuple(each for each in GameFormat if each not in SIXTY_CARD_FORMATS)

Amount = Annotated[float, Meta(ge=0, le=MOST_BUDGET)]


class Currency(StrEnum):
    usd = "usd"
    eur = "eur"
    tix = "tix"


class Objective(StrEnum):
    balanced = "balanced"
    popular = "popular"


class BrewRequest(Request, frozen=True, kw_only=True):
    """Build me a deck within my budget and rules."""

    command: ClassVar = "brew"
    tool: ClassVar = ("core.tools.brew.answer:answer", "core.tools.brew.reply.report:report")
    outputs: ClassVar[tuple[str, ...]] = ("csv", "chart", "export")

    commander: Annotated[TypedText | None, About("The commander", main=True, example="Krenko, Mob Boss")] = None
    partner: Annotated[TypedText | None, About("A partner, a Background or a companion")] = None
    budget: Annotated[Amount | TypedText | None, About("The most to spend")] = None  # Text has a sign, as in $50.
    currency: Annotated[Currency, About("The currency of the budget and prices")] = Currency.usd
    theme: Annotated[TypedText | None, About("A theme such as tokens, or a creature type")] = None
    bracket: Annotated[Annotated[int, Meta(ge=1, le=5)] | None, About("The Commander bracket (default: 3)")] = None
    rules: Annotated[TypedText | None, About("Rules, such as: 38 lands; more removal; no Sol Ring")] = None
    collection: Annotated[
        Source | None,
        About("Cards that I own, which cost nothing"),
        SourceOption(SourceKind.collection, "collection_file"),
        SavedDefault(),
    ] = None
    alternatives: Annotated[int, Meta(ge=1, le=5), About("How many different decks to offer")] = 1
    upgrade: Annotated[
        Source | None, About("A deck that I own, to improve"), SourceOption(SourceKind.deck, upload="upgrade_file")
    ] = None
    swaps: Annotated[int, Meta(ge=0, le=99), About("The most cards to change in an upgrade")] = 10
    objective: Annotated[
        Objective, About("balanced spreads a budget over the whole deck; popular buys the most played cards first")
    ] = Objective.balanced
    format: Annotated[GameFormat | None, About("The format (default: commander)")] = None
    around: Annotated[TypedText | None, About("For sixty cards: the cards or the archetype to build around")] = None
    lists: Annotated[
        tuple[Source, ...],
        About("For sixty cards: events or lists to learn from"),
        SourceOption(SourceKind.lists, upload="lists_file"),
        SavedDefault(of_server=True, only_with=("format", "around"), not_for=OTHER_FORMATS),
    ] = ()
    previous: dict[str, int] | None = None  # The deck before an Edit or a Swap.
    previous_side: dict[str, int] | None = None
    drop: TypedText | None = None  # For a Swap: the cards of `previous` to replace.
    shown_defaults: tuple[str, ...] = ()  # For an Edit: lines of `rules` that are still defaults if left untouched.
    collection_unasked: bool = False  # Any collection is a saved default, which alone asks for nothing.

    @property
    def cases(self) -> int:
        return COMMANDER_CARDS

    @property
    def blank(self) -> bool:
        has_collection = self.collection and not self.collection_unasked
        has_lists = self.from_lists or self.around or self.lists
        return not (self.commander or self.theme or self.upgrade or has_collection or has_lists)

    @property
    def from_lists(self) -> bool:
        """Tell whether it asks for sixty cards and a sideboard. With no format, the lists say which."""
        if self.format:
            return self.format in SIXTY_CARD_FORMATS
        return bool(self.around or self.lists) and not self.commander


class CorpusRequest(Request, frozen=True, kw_only=True):
    """Learn card scores from Commander lists."""

    command: ClassVar = "import"
    tool: ClassVar = ("core.tools.brew.scores.corpus_import:answer", "core.tools.brew.scores.corpus_import:report")

    lists: Lists = ()

    @property
    def blank(self) -> bool:
        return not self.lists
