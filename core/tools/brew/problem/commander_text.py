"""Read what was typed as the commander: a hurried name, or two, perhaps with a budget, a bracket or a theme.

Every typed word is either understood, and named in a note, or refused.
"""

import re
from collections.abc import Iterator
from typing import Any

from core.cards.matching import LONGEST_TYPED, Fit, name_words
from core.cards.pool import Pool
from core.errors import InputError, quoted
from core.requests import BrewRequest, Currency
from core.requests.options import with_changes
from core.tools.brew.problem.commander_names import fitting_commanders
from core.tools.brew.rules.theme_definitions import find_theme

AMOUNT = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:[.,]\d{1,2})?"
CEILING = r"\b(?:under|below|less than|up to|at most|max|budget(?: of)?):?|<=?"
CURRENCY_SIGNS = {
    Currency.usd: r"\$|usd|dollars?|bucks",
    Currency.eur: r"€|eur|euros?",
    Currency.tix: r"tix|tickets",
}
SIGN = "|".join(CURRENCY_SIGNS.values())
BUDGET = re.compile(
    rf"(?:\b(?:for|on a|with a) )?(?P<ceiling>(?:{CEILING}) ?)?(?<![^\s,(<=:])(?:(?P<before>{SIGN}) ?)?"
    rf"(?P<amount>{AMOUNT})(?: ?(?P<after>{SIGN}))?(?P<word> budget)?(?![^\s,)])(?!,\d)",
    re.IGNORECASE,
)
BRACKET = re.compile(r"\b(?:(?:bracket:? ?|b)(?P<number>\d)|cedh)(?![^\s,)])", re.IGNORECASE)
CEDH_BRACKET = 5
BETWEEN_PARTNERS = re.compile(r" (?:\+|&|and|with) | ?/+ ?", re.IGNORECASE)
LONGEST_THEME = 3  # In words.

Option = tuple[str, Any]  # A field of the request, and its value.


def read_commander_text(request: BrewRequest, pool: Pool, notes: list[str]) -> BrewRequest:
    """Return the request with one name in `commander` and in `partner`, and all else that they held in its option."""
    names: list[str] = []
    options: list[Option] = []
    for text in filter(None, (request.commander, request.partner)):
        if pool.find(text) or len(text) > LONGEST_TYPED:
            names.append(text)
            continue
        rest = _take_budgets(_take_brackets(" ".join(text.split()), options, notes), options, notes)
        rest = " ".join(rest.replace("()", " ").split()).strip(" ,-")
        names += _take_names(rest or text, pool, options, notes)
    if len(names) > 2:
        raise InputError(f"A deck has one or two commanders, not {len(names)}. Try: Tymna and Thrasios")
    changes = dict(zip(("commander", "partner") if request.commander else ("partner",), names, strict=False))
    return with_changes(request, changes | _without_contradictions(request, options))


def _take_brackets(text: str, options: list[Option], notes: list[str]) -> str:
    """Move each bracket in the text to the options, and return the rest of the text."""
    for match in BRACKET.finditer(text):
        bracket = int(match["number"] or CEDH_BRACKET)
        options.append(("bracket", bracket))
        notes.append(f"Read {quoted(match[0])} as bracket {bracket}.")
    return BRACKET.sub("", text)


def _take_budgets(text: str, options: list[Option], notes: list[str]) -> str:
    """Move each budget in the text to the options, and return the rest. A bare number is not a budget."""
    for match in list(BUDGET.finditer(text)):
        signs = [sign for sign in (match["before"], match["after"]) if sign]
        if not (signs or match["ceiling"] or match["word"]):
            continue
        amount = re.sub(r",(?=\d{3})", "", match["amount"]).replace(",", ".")
        options.append(("budget", float(amount)))
        for currency, pattern in CURRENCY_SIGNS.items():
            options += [("currency", currency) for sign in signs if re.fullmatch(pattern, sign, re.IGNORECASE)]
        notes.append(f"Read {quoted(match[0])} as the budget.")
        text = text.replace(match[0], "", 1)
    return text


def _take_names(text: str, pool: Pool, options: list[Option], notes: list[str]) -> list[str]:
    """Move a theme in the text to the options, and return the names. A typo is assumed only as the last resort."""
    without_typos = _split_names(text, pool, Fit.initials)
    for theme_words, rest in _ends(text):
        theme = find_theme(pool, theme_words.strip(",()"))
        if theme is None or _are_part_of_a_name(theme_words, without_typos, pool):
            continue
        if names := _split_names(rest.strip(" ,-"), pool, Fit.typo):
            options.append(("theme", theme.name))
            notes.append(f"Read {quoted(theme_words)} as the theme.")
            return names
    if names := without_typos or _split_names(text, pool, Fit.typo):
        return names
    _refuse_extra_words(text, pool)
    return [text]


def _are_part_of_a_name(words: str, names: list[str], pool: Pool) -> bool:
    """Tell whether the words stand in a card name that was typed: "goblin" does in Muxus's, but "goblins" does not."""
    cards = [card for name in names for card in (pool.find(name), *fitting_commanders(pool, name)) if card]
    typed = " " + " ".join(name_words(words))
    return any(typed in " " + " ".join(name_words(card.name)) for card in cards)


def _split_names(text: str, pool: Pool, loosest: Fit) -> list[str]:
    """Return the text as one name or as two, or nothing if it names no card in either way."""

    def is_name(words: str) -> bool:
        return bool(pool.find(words) or fitting_commanders(pool, words, loosest))

    if is_name(text):
        return [text]
    for joint in BETWEEN_PARTNERS.finditer(text):
        halves = [text[: joint.start()], text[joint.end() :]]
        if all(map(is_name, halves)):
            return halves
    return []


def _ends(text: str) -> Iterator[tuple[str, str]]:
    """Yield the last few words and the first few, each with the rest of the text."""
    words = text.split()
    for count in range(min(LONGEST_THEME, len(words) - 1), 0, -1):
        yield " ".join(words[-count:]), " ".join(words[:-count])
        yield " ".join(words[:count]), " ".join(words[count:])


def _refuse_extra_words(text: str, pool: Pool) -> None:
    """Name the words at fault, if the text is a commander's name and something more."""
    for extra, name in reversed(list(_ends(text))):
        if fitting_commanders(pool, name, Fit.given_name) or len(fitting_commanders(pool, name, Fit.whole_words)) == 1:
            raise InputError(
                f"{quoted(extra)} beside the name {quoted(name)} was not understood. After the name you can put "
                "a budget ($50), a bracket (bracket 2), one theme (tokens) or a partner (and Tymna). "
                "Anything else goes in the rules."
            )


def _without_contradictions(request: BrewRequest, options: list[Option]) -> dict[str, Any]:
    """Return the options by name, refusing one that was given twice with different values."""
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
    return values
