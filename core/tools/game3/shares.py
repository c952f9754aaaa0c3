"""This module reads a typed guess at how often each deck or lineup turns up, such as "Sultai 50, Esper 30"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core import limits
from core.errors import InputError, quoted
from core.grids import deck_names

NUMBER = r"(-?(?:\d{1,6}(?:\.\d{1,20})?|\.\d{1,20})) ?(%)?"
SHARE_LAST = re.compile(rf"(.*?[^ :=])(?: ?[:=] ?| - | )\(?{NUMBER}\)?")
SHARE_FIRST = re.compile(rf"{NUMBER} (.+)")
DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,2} ?%? ?(?:[,;]|$))")
LONGEST_ENTRY = (deck_names.LONGEST_NAME + 3) * limits.MATCH_DECKS + 30
ROUNDING_ALLOWANCE = 0.015  # Shares typed as 34, 34 and 33 are not a mistake.


class TypedShare(NamedTuple):
    """This is a name with the number beside it, if there is one, before the number's scale is known."""

    name: str
    number: float | None = None
    percent: bool = False


def read_shares(text: str, known: Sequence[str], notes: list[str]) -> list[tuple[str, float | None]]:
    """Return each entry's name, and its share as a fraction of 1 if it was given one."""
    for name in known:
        if "," in name:  # Hidden, so that it does not end the entry.
            text = re.sub(re.escape(name), lambda found: found[0].replace(",", "\0"), text, flags=re.IGNORECASE)
    parts = re.split(r"[,;\n]", DECIMAL_COMMA.sub(".", text))
    keys = set(map(deck_names.key, known))
    entries = [_read_entry(deck_names.tidy(part.replace("\0", ",")), keys) for part in parts if part.strip()]
    numbers = [entry.number for entry in entries if entry.number is not None]
    could_be_fractions = all(number <= 1 for number in numbers) and not any(entry.percent for entry in entries)
    scale = 100
    if could_be_fractions and any(0 < number < 1 for number in numbers):
        scale = 1
        notes.append(f"No share is above 1, so {numbers[0]:g} was read as {numbers[0] * 100:g}%.")
    return [(name, None if number is None else number / scale) for name, number, _ in entries]


def _read_entry(text: str, keys: set[str]) -> TypedShare:
    """Split an entry into its name and its number, which may come first or last."""
    if len(text) > LONGEST_ENTRY:
        raise InputError(f"Cannot read {quoted(text)}. Put commas between the entries.")
    if deck_names.key(text.rpartition("+")[2].strip()) in keys:  # The number in "Deck 2" is not a share.
        found = SHARE_FIRST.fullmatch(text) if deck_names.key(text.partition("+")[0].strip()) not in keys else None
        if not found or deck_names.key(text) in keys:
            return TypedShare(text)
        number, sign, name = found.groups()
    elif found := SHARE_LAST.fullmatch(text):
        name, number, sign = found.groups()
    elif found := SHARE_FIRST.fullmatch(text):
        number, sign, name = found.groups()
    else:
        return TypedShare(text)
    if float(number) < 0:
        raise InputError(f"{quoted(text)} has a share below 0. Give it in percent, such as: {name} 40")
    return TypedShare(name, float(number), bool(sign))
