"""These structs are what a brew finds. They are plain data, from which the report is written."""

from msgspec import Struct, field

from core.cards.card import Card
from core.reporting.result import Result
from core.requests import BrewRequest


class FinishedDeck(Struct):
    commanders: list[str]
    cards: dict[str, int]  # The best scored first.
    score: float
    price: float
    buy: dict[str, int]
    game_changers: list[str]
    roles: dict[str, list[str]]  # Each card once, under its heading.
    why: dict[str, str]


class Swap(Struct):
    """One card goes out and another comes in. One side is None if the deck had too many cards or too few."""

    out: str | None
    into: str | None = field(name="in")
    gain: float = 0


class RelaxedRule(Struct):
    rule: str
    why: str
    by: float  # In cards, or for the budget in money.


class DeckDetails(Struct):
    """Holds what the report needs to know about a deck, beyond its JSON."""

    deck: FinishedDeck
    cards: dict[str, Card]  # Those that the pool knows, commanders included.
    unit_prices: dict[str, int]  # In hundredths, for those that have a price.
    swaps: list[Swap] | None
    export: str
    shopping_list: str


class Workings(Struct):
    """Holds what the report needs to know about the whole brew, beyond its JSON."""

    request: BrewRequest  # As it was understood.
    decks: list[DeckDetails]
    deck_size: int
    colours: str
    owns_cards: bool
    theme_asked: bool
    rule_lines: list[str]
    default_lines: list[str]
    exports: dict[str, str]


class RangeUsed(Struct):
    rule: str
    count: int


class BrewResult(Result, kw_only=True):
    decks: list[FinishedDeck]
    optimal: bool
    relaxed: list[RelaxedRule]
    theme: str | None
    bracket: int  # The one asked for, else the default, or 4 if the deck goes beyond that.
    bracket_warning: str | None = None  # Says which of the bracket's rules could not be checked.
    ranges: list[RangeUsed]
    swaps: list[Swap] | None = None
    workings: Workings


class SuggestedCommander(Struct):
    card: Card
    cost: int  # In hundredths.


class SuggestionsResult(Result, kw_only=True):
    theme: str
    suggestions: list[str] = field(default_factory=list)
    workings: list[SuggestedCommander]
