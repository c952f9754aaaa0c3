"""Read what was typed as the commander: a hurried name, or two, perhaps with a budget, a bracket or a theme.

Every typed word is either understood, and named in a note, or refused.
"""

import re
from collections.abc import Iterator

from core.cards.card import BASIC_LANDS, COLOUR_NAMES
from core.cards.matching import LONGEST_TYPED, Fit, name_words
from core.cards.pool import Pool
from core.errors import InputError, quoted
from core.formats.companions import companions
from core.formats.format_rules import COMMANDER, FormatRules
from core.requests import BrewRequest
from core.requests.options import with_changes
from core.tools.brew.reading.commander_names import chooses_colour, fitting_commanders
from core.tools.brew.reading.typed_options import Option, take_brackets, take_budgets, with_options
from core.tools.brew.rules.theme_definitions import find_theme

BETWEEN_PARTNERS = re.compile(r" (?:\+|&|and|with) | ?/+ ?", re.IGNORECASE)
BASIC_BY_COLOUR_NAME = {COLOUR_NAMES[colour]: land for land, colour in BASIC_LANDS.items() if colour != "C"}
LONGEST_THEME = 3  # In words.


def read_commander_text(
    request: BrewRequest, pool: Pool, notes: list[str], rules: FormatRules = COMMANDER
) -> BrewRequest:
    """Return the request with one name in `commander` and in `partner`, and all else that they held in its option."""
    names: list[str] = []
    options: list[Option] = []
    for text in filter(None, (request.commander, request.partner)):
        if pool.find(text) or len(text) > LONGEST_TYPED:
            names.append(text)
            continue
        rest = take_budgets(take_brackets(" ".join(text.split()), options, notes), options, notes)
        rest = " ".join(rest.replace("()", " ").split()).strip(" ,-")
        rest, basic = _take_colour(rest, pool, rules)
        if basic:
            request = with_changes(request, {"rules": f"add {basic}\n{request.rules or ''}".strip()})
        names += _take_names(rest or text, pool, rules, options, notes)
    if len(names) == 3 and _is_companion(names[2], pool, rules):
        names[:2] = [f"{names[0]} + {names[1]}"]
    if len(names) > 2:
        raise InputError(f"A deck has one or two commanders, not {len(names)}. Try: Tymna and Thrasios")
    changes = dict(zip(("commander", "partner") if request.commander else ("partner",), names, strict=False))
    return with_options(with_changes(request, changes), options)


def names_in(request: BrewRequest, pool: Pool) -> list[str]:
    """Return the names in a request that has been read. Beside a companion, `commander` may still hold two."""
    texts = [text.strip() for text in (request.commander, request.partner) if text and text.strip()]
    if len(texts) == 2 and " + " in texts[0] and not pool.find(texts[0]):
        return [*texts[0].split(" + ", 1), texts[1]]
    return texts


def _is_companion(name: str, pool: Pool, rules: FormatRules) -> bool:
    return any(card.name in companions() for card in fitting_commanders(pool, name, rules))


def _take_colour(text: str, pool: Pool, rules: FormatRules) -> tuple[str, str | None]:
    """Take a colour from beside a commander that chooses one. Return the rest, and the basic land that chooses it."""
    for word, rest in _ends(text):
        if (basic := BASIC_BY_COLOUR_NAME.get(word.strip(",()").casefold())) and not pool.find(text):
            name = rest.strip(" ,-")
            halves = _split_names(name, pool, rules, Fit.initials)
            if any(chooses_colour(card) for half in halves for card in fitting_commanders(pool, half, rules)):
                return name, basic
    return text, None


def _take_names(text: str, pool: Pool, rules: FormatRules, options: list[Option], notes: list[str]) -> list[str]:
    """Move a theme in the text to the options, and return the names. A typo is assumed only as the last resort."""
    without_typos = _split_names(text, pool, rules, Fit.initials)
    for theme_words, rest in _ends(text):
        theme = find_theme(pool, theme_words.strip(",()"))
        if theme is None or _are_part_of_a_name(theme_words, without_typos, pool, rules):
            continue
        if names := _split_names(rest.strip(" ,-"), pool, rules, Fit.typo):
            options.append(("theme", theme.name))
            notes.append(f"Read {quoted(theme_words)} as the theme.")
            return names
    if names := without_typos or _split_names(text, pool, rules, Fit.typo):
        return names
    _refuse_extra_words(text, pool, rules)
    return [text]


def _are_part_of_a_name(words: str, names: list[str], pool: Pool, rules: FormatRules) -> bool:
    """Tell whether the words stand in a card name that was typed: "goblin" does in Muxus's, but "goblins" does not."""
    cards = [card for name in names for card in (pool.find(name), *fitting_commanders(pool, name, rules)) if card]
    typed = " " + " ".join(name_words(words))
    return any(typed in " " + " ".join(name_words(card.name)) for card in cards)


def _split_names(text: str, pool: Pool, rules: FormatRules, loosest: Fit) -> list[str]:
    """Return the text as one name or as two, or nothing if it names no card in either way."""

    def is_name(words: str) -> bool:
        return bool(pool.find(words) or fitting_commanders(pool, words, rules, loosest))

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


def _refuse_extra_words(text: str, pool: Pool, rules: FormatRules) -> None:
    """Name the words at fault, if the text is a commander's name and something more."""
    for extra, name in reversed(list(_ends(text))):
        if (
            fitting_commanders(pool, name, rules, Fit.given_name)
            or len(fitting_commanders(pool, name, rules, Fit.whole_words)) == 1
        ):
            raise InputError(
                f"{quoted(extra)} beside the name {quoted(name)} was not understood. After the name you can put "
                "a budget ($50), a bracket (bracket 2), one theme (tokens) or a partner (and Tymna). "
                "Anything else goes in the rules."
            )
