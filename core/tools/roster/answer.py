"""Check each player's list against the event's format."""

from msgspec import Struct
from msgspec.structs import replace

from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.export import for_arena
from core.decklists.read import read_list
from core.formats.format_rules import FORMAT_RULES
from core.formats.legality import check_deck
from core.reporting.result import Result
from core.requests import RosterRequest, Source

ORDER = (False, None, True)  # Of `legal`: what needs a look comes first.


class RosterLine(Struct, frozen=True):
    deck: Decklist  # Under the player's name, and with the names by which Arena imports its cards.
    legal: bool | None
    problems: list[str]
    unchecked: list[str]  # The cards whose legality is unknown.


class RosterResult(Result, kw_only=True):
    lines: list[RosterLine]


def answer(request: RosterRequest, context: Context) -> RosterResult:
    lines = [_check(source, request, context) for source in request.lists]
    return RosterResult(lines=sorted(lines, key=lambda line: (ORDER.index(line.legal), line.deck.name.casefold())))


def _check(source: Source, request: RosterRequest, context: Context) -> RosterLine:
    pool = context.cards
    deck = read_list(Source("", source.data), pool, notes=[])  # Its player had the notes, in their receipt.
    exported = replace(for_arena(deck, pool), name=source.name.removesuffix(".txt"))
    if request.format is None:
        return RosterLine(exported, None, [], [])
    verdict = check_deck(pool, FORMAT_RULES[request.format], deck.main, deck.side, deck.commanders, deck.companion)
    return RosterLine(exported, verdict.legal, [problem.fault for problem in verdict.problems], verdict.unchecked)
