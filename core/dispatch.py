"""From a Request to its tool, which is imported only now."""

from pathlib import Path
from pkgutil import resolve_name

from core.context import Context
from core.report import Report
from core.requests import Request
from core.requests.options import missing_option_error, with_changes
from core.result import Result

STARTER_NOTE = (
    "This used the small built-in card pool, whose facts and prices are model-labelled and rough. "
    "For every card, run: deckhand cards update (the bot does so by itself)."
)


def answer(request: Request, *, data: Path | None = None) -> Result:
    """Answer a Request, with the cards and corpus in the folder `data`, else with the starter cards.

    Raises InputError for input that the caller can mend. `to_dict()` on the result gives its JSON form.
    """
    checked = with_changes(request, {})  # A Struct's constructor checks no bounds.
    return solve(checked, Context(data))


def solve(request: Request, context: Context) -> Result:
    if request.blank:
        raise missing_option_error(type(request))
    context.notes.clear()
    result: Result = resolve_name(request.tool[0])(request, context)
    result.notes = list(dict.fromkeys([*context.notes, *result.notes]))
    if context.used_starter:
        result.notes.append(STARTER_NOTE)
    return result


def describe(request: Request, result: Result) -> Report:
    report: Report = resolve_name(request.tool[1])(request, result)
    return report
