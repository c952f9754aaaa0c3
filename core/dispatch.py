"""This module takes a Request to its tool, which is imported only then."""

from pathlib import Path
from pkgutil import resolve_name

from core.context import Context
from core.reporting.report import Report
from core.reporting.result import Result
from core.requests import Request
from core.requests.options import missing_option_error, with_changes

STARTER_NOTE = (
    "This used the small built-in card pool, whose facts and prices are model-labelled and rough. "
    "For every card, run: deckhand cards update (the bot does so by itself)."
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
    result.notes = list(dict.fromkeys([*context.notes, *result.notes]))
    if context.used_starter:
        result.notes.append(STARTER_NOTE)
    return result


def describe(request: Request, result: Result) -> Report:
    """Have the Request's tool write the Report on its Result."""
    report: Report = resolve_name(request.tool[1])(request, result)
    return report
