"""Read lists, check each one, and say what could not be checked."""

from msgspec.structs import asdict

from core import limits
from core.cards.pool import Pool
from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.export import for_arena
from core.decklists.read import read_lists
from core.decklists.sheet.contents import DeckSheet, deck_sheet
from core.decklists.unknown import suggestions, unknown_names
from core.formats.format_rules import FORMAT_RULES
from core.reporting.result import Doubt
from core.requests import DeckRequest, GameFormat
from core.tools.deck.checks import add_deck_advice, check_list
from core.tools.deck.commanders import with_unmarked_commanders
from core.tools.deck.doubts import what_was_not_checked
from core.tools.deck.result import CheckedList, DeckResult, DeckWorkings


def answer(request: DeckRequest, context: Context) -> DeckResult:
    pool = context.cards
    reading = read_lists(request.lists, pool, context.notes, context.progress)
    lists = [with_unmarked_commanders(each, request.format, context) for each in reading.lists]
    decks = _check_lists(lists, request.format, context)
    workings = DeckWorkings({}, None, [for_arena(each, pool) for each in lists])
    if len(decks) == 1:
        (deck,) = decks
        workings.cards = {name: card for name in deck.cards() if (card := pool.find(name))}
        if not deck.is_collection:
            add_deck_advice(deck, context)
            workings.sheet = _sheet(deck, pool) if len(deck.cards()) <= limits.SHEET_CARDS else None
    suggested = suggestions(unknown_names(lists), pool)
    context.notes.extend(what_was_not_checked(decks, suggested, context))
    return DeckResult(decks=decks, skipped=reading.skipped, suggestions=suggested, workings=workings)


def _check_lists(lists: list[Decklist], game_format: GameFormat | None, context: Context) -> list[CheckedList]:
    """Check lists until half of the job's time is gone, which leaves enough to write out all of them."""
    reserve = context.seconds_left / 2
    decks: list[CheckedList] = []
    for decklist in lists:
        if decks and context.seconds_left <= reserve:
            context.notes.append(Doubt(f"There was time to check only the first {len(decks):,} lists."))
            return decks + [CheckedList(**asdict(each)) for each in lists[len(decks) :]]
        decks.append(check_list(decklist, game_format, context))
        context.progress("Checking lists", len(decks), len(lists))
    return decks


def _sheet(deck: CheckedList, pool: Pool) -> DeckSheet:
    phrases = []
    if deck.format:
        title = FORMAT_RULES[deck.format].title
        phrases.append(f"Not legal in {title}" if deck.faults else title)
    if deck.bracket:
        phrases.append(f"Bracket {deck.bracket}")
    return deck_sheet(deck, pool, subtitle=" · ".join(phrases))
