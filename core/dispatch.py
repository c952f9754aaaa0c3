"""This module takes a Request to its tool, which is imported only then."""

from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

from msgspec.structs import replace

from core.cards.pool import NEXT_POOL_FILE, POOL_FILE, Pool, open_pool
from core.context import Context
from core.errors import InputError
from core.reporting.report import Report, Show
from core.reporting.result import Doubt, Result
from core.requests import BrewRequest, DeckRequest, Request, Source
from core.requests.options import missing_option_error, with_changes

STARTER_NOTE = Doubt(
    "This used the small built-in card pool, whose facts and prices are model-labelled and rough. "
    "For every card, run: deckhand cards update"
)
# Between them, these need whatever is slow to derive from a pool. The rest is kept when it is first asked for.
REHEARSALS = (
    BrewRequest(commander="krenko mob boss", budget=75),
    BrewRequest(commander="Atraxa, Praetors' Voice", bracket=4, rules='1+ o:"~ enters" or name:ring'),
    DeckRequest(lists=(Source.of("Commander; 1 Krenko, Mob Boss; Deck; 1 Sol Ring; 98 Mountain"),)),
)


def answer(request: Request, *, data: Path | None = None) -> Result:
    """Answer a Request, with the cards and corpus in the folder `data`, else with the starter cards.

    Raises InputError for input that the caller can fix. `to_dict()` on the result gives its JSON form.
    """
    checked = with_changes(request, {})  # A Struct's constructor checks no bounds.
    return solve(checked, Context(data))


def solve(request: Request, context: Context) -> Result:
    """Run the Request's tool, and give its Result the notes that were made on the way."""
    if request.blank:
        raise missing_option_error(type(request))
    context.notes.clear()
    result: Result = resolve_name(request.tool[0])(request, context)
    notes = [*context.notes, *result.notes]
    if context.used_starter:
        notes.append(STARTER_NOTE)
    result.doubts = list(dict.fromkeys(str(note) for note in notes if isinstance(note, Doubt)))
    result.notes = list(dict.fromkeys([*result.doubts, *map(str, notes)]))
    return result


def derive_ahead(data: Path) -> None:
    """Work out now what is kept beside a data folder's pool, so that no command has to wait for it."""
    _rehearse(Context(data).cards)


def switch_to_next_pool(data: Path) -> None:
    """Index the pool that is waiting, and only then put it in place of the one that commands are using."""
    pool = open_pool(data / NEXT_POOL_FILE)
    if pool is None or pool.files is None:
        raise InputError("The new cards could not be read back, so the pool is unchanged.")
    _rehearse(pool)
    (data / NEXT_POOL_FILE).replace(data / POOL_FILE)
    pool.files.remove_others()


def _rehearse(pool: Pool) -> None:
    for request in REHEARSALS:
        context = Context()
        context.cards = pool
        with suppress(InputError):  # An operator's own pool may lack these cards.
            solve(request, context)


def describe(request: Request, result: Result) -> Report:
    """Have the Request's tool write the Report on its Result."""
    report: Report = resolve_name(request.tool[1])(request, result)
    return _with_doubts(report, result.doubts)


def _with_doubts(report: Report, doubts: list[str]) -> Report:
    """Move the doubts from a Report's notes to its top, and to the top of any copy that it offers to share."""
    follow_ups = [
        replace(each, report=_with_doubts(each.report, doubts)) if isinstance(each, Show) and each.public else each
        for each in report.follow_ups
    ]
    notes = [note for note in report.notes if note not in doubts]
    return replace(report, doubts=doubts, notes=notes, follow_ups=follow_ups)
