"""Read lists, and look up what the report says about them."""

from msgspec import Struct, field

from core.cards.card import Card
from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.export import for_arena
from core.decklists.read import read_lists
from core.decklists.unknown import suggestions, unknown_names
from core.reporting.result import Result
from core.requests import DeckRequest


class Workings(Struct):
    cards: dict[str, Card]  # Those of a single list that the pool knows.
    starter: bool
    exports: list[Decklist]  # The lists under Arena's names for their cards.


class DeckResult(Result, kw_only=True):
    decks: list[Decklist]
    skipped: list[str] = field(default_factory=list)
    suggestions: dict[str, str] = field(default_factory=dict)  # The likeliest card, by unknown name.
    workings: Workings


def answer(request: DeckRequest, context: Context) -> DeckResult:
    pool = context.cards
    reading = read_lists(request.lists, pool, context.notes, context.progress)
    names = reading.lists[0].cards() if len(reading.lists) == 1 else ()
    known = {name: card for name in names if (card := pool.find(name))}
    return DeckResult(
        decks=reading.lists,
        skipped=reading.skipped,
        suggestions=suggestions(unknown_names(reading.lists), pool),
        workings=Workings(known, pool.starter, [for_arena(each, pool) for each in reading.lists]),
    )
