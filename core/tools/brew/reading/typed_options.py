"""Move each budget and bracket to its own option, wherever it was typed, and read the theme."""

import re
from typing import Any

from core.cards.pool import Pool
from core.cards.search.terms import no_such
from core.errors import InputError, quoted
from core.requests import BrewRequest
from core.requests.brew import MOST_BUDGET
from core.requests.options import with_changes
from core.tools.brew.rules.amounts import AMOUNT, SIGN, amount_of, currency_of
from core.tools.brew.rules.parser import rule_lines
from core.tools.brew.rules.theme_definitions import Theme, find_theme, theme_spellings

CEILING = r"\b(?:under|below|less than|up to|at most|max|budget(?: of)?):?|<=?"
BUDGET = re.compile(
    rf"(?:\b(?:for|on a|with a) )?(?P<ceiling>(?:{CEILING}) ?)?(?<![^\s,(<=:])(?:(?P<before>{SIGN}) ?)?"
    rf"(?P<amount>{AMOUNT})(?: ?(?P<after>{SIGN}))?(?P<word> budget)?(?![^\s,)])(?!,\d)",
    re.IGNORECASE,
)
BRACKET = re.compile(r"\b(?:(?:bracket:? ?|b)(?P<number>\d)|cedh)(?![^\s,)])", re.IGNORECASE)
CEDH_BRACKET = 5
NO_THEME = ("none", "no", "no theme", "goodstuff", "good stuff")
OWNED_ONLY = re.compile(
    r"(?:use )?(?:only )?(?:(?:cards|what) (?:that )?i (?:own|have)|owned cards|my collection)(?: only)?|buy nothing",
    re.IGNORECASE,
)

Option = tuple[str, Any]  # A field of the request, and its value.


def read_typed_options(request: BrewRequest, notes: list[str]) -> BrewRequest:
    """Return the request with a number for its budget, and with no budget or bracket left among its rules."""
    options: list[Option] = []
    if isinstance(request.budget, str):
        options += _typed_budget(request.budget)
        request = with_changes(request, {"budget": None})
    lines = [line for _, line in rule_lines(request.rules or "")]
    rules = [line for line in lines if not _take_line(line, options, notes)]
    if rules != lines:
        request = with_changes(request, {"rules": "\n".join(rules)})
    return with_options(request, options)


def _typed_budget(typed: str) -> list[Option]:
    text = " ".join(typed.split())
    if not text:
        return []
    match = BUDGET.fullmatch(re.sub(r"^\.(?=\d)", "0.", text))
    if not match or amount_of(match["amount"]) > MOST_BUDGET:
        raise InputError(
            f"budget must be a number from 0 to {MOST_BUDGET:,}, such as 49.50, $50 or 40 euros, not {quoted(typed)}."
        )
    return _budget_options(match)


def _budget_options(match: re.Match[str]) -> list[Option]:
    currencies = [("currency", currency_of(sign)) for sign in (match["before"], match["after"]) if sign]
    return [("budget", amount_of(match["amount"])), *currencies]


def _take_line(line: str, options: list[Option], notes: list[str]) -> bool:
    """Move a line of the rules to the options if all of it is one, and tell whether it was."""
    if OWNED_ONLY.fullmatch(line):
        options.append(("budget", 0.0))
        notes.append(f"Read {quoted(line)} as a budget of nothing.")
        return True
    is_option = BUDGET.fullmatch(line) or BRACKET.fullmatch(line)
    return bool(is_option) and not take_budgets(take_brackets(line, options, notes), options, notes)


def take_brackets(text: str, options: list[Option], notes: list[str]) -> str:
    """Move each bracket in the text to the options, and return the rest of the text."""
    for match in BRACKET.finditer(text):
        bracket = int(match["number"] or CEDH_BRACKET)
        options.append(("bracket", bracket))
        notes.append(f"Read {quoted(match[0])} as bracket {bracket}.")
    return BRACKET.sub("", text)


def take_budgets(text: str, options: list[Option], notes: list[str]) -> str:
    """Move each budget in the text to the options, and return the rest. A bare number is not a budget."""
    for match in list(BUDGET.finditer(text)):
        if match["before"] or match["after"] or match["ceiling"] or match["word"]:
            options += _budget_options(match)
            notes.append(f"Read {quoted(match[0])} as the budget.")
            text = text.replace(match[0], "", 1)
    return text


def with_options(request: BrewRequest, options: list[Option]) -> BrewRequest:
    """Return the request with these options set, refusing one that was given twice with different values."""
    blank = BrewRequest()
    values: dict[str, Any] = {}
    for name, value in options:
        earlier = values.get(name, getattr(request, name))
        was_given = name in values or earlier != getattr(blank, name)
        if was_given and str(earlier).casefold() != str(value).casefold() and earlier != value:
            raise InputError(
                f"The {name} was given twice, as {quoted(str(earlier))} and {quoted(str(value))}. Keep one."
            )
        values[name] = value
    return with_changes(request, values)


def read_theme(pool: Pool, typed: str) -> Theme | None:
    """Return the theme that was typed, or None if the user asked for no theme."""
    if typed.casefold() in NO_THEME:
        return None
    if theme := find_theme(pool, typed):
        return theme
    fault = no_such("theme", typed, sorted(set(theme_spellings(pool).values())))
    raise InputError(
        f"{fault} A theme is a strategy such as tokens, aristocrats, landfall or spellslinger, "
        "or any creature type, card type or keyword."
    )
