"""This module takes a Request to its tool, which is imported only then."""

from pathlib import Path
from pkgutil import resolve_name

from msgspec.structs import replace

from core.context import Context
from core.reporting.report import Report, Show
from core.reporting.result import Doubt, Result
from core.requests import Request
from core.requests.options import missing_option_error, with_changes

STARTER_NOTE = Doubt(
    "This used the small built-in card pool, whose facts and prices are model-labelled and rough. "
    "For every card, run: deckhand cards update"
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
