"""Reads a hand as it is typed in a hurry: counts, letters, costs and card names, in any mix.

The text is cut at separators, then at commas, and last at spaces. Each step takes the longest piece that means
something, so that a name with a comma or a space in it stays whole.
"""

import re
from typing import NamedTuple

from core.errors import InputError
from core.reporting.wording import plural
from core.tools.mull.game.hand import LAND, SPELL, HandCard
from core.tools.mull.game.rules import FULL_HAND
from core.tools.mull.reading.card_names import CardNames
from core.tools.mull.reading.counts import COUNT_FIRST, COUNT_LAST, NUMBER, read_number, split_copies

LETTERS = re.compile(r"(?:\d?[LS] ?){2,20}", re.IGNORECASE)  # "LLSSSSS" or "2L5S".
MANA_SYMBOL = r"(?:[WUBRGC2]/[WUBRGP](?:/P)?|[WUBRGCX]|\d{1,2}(?![/\d]))"
MANA_COST = re.compile(rf"(?:[{{(]?{MANA_SYMBOL}[}})]?){{1,12}}", re.IGNORECASE)
MANA_VALUE = re.compile(rf"(?P<value>{NUMBER})[ -]?(?:drops?|mana(?: spells?)?|mv|cmc)", re.IGNORECASE)
NUMBER_TIMES_NUMBER = re.compile(r"\dx\d", re.IGNORECASE)  # "2x3" is two three-drops, not a cost with an X.
SEPARATOR = re.compile(r"[;\n|+]|\s/\s")
FILLER_WORDS = {"and", "&", "with", "plus", "/", "-"}
SCREENSHOT = re.compile(r"https?://|\.(?:png|jpe?g|gif|webp|heic)\b", re.IGNORECASE)
SET_CODE = re.compile(r" \([A-Za-z]\w{1,4}\)(?: \S+)?$")
MAX_CHARACTERS = 600
MAX_COMMA_PARTS_IN_A_NAME = 4
MAX_WORDS_IN_A_NAME = 7
EXAMPLES = "counts (2 lands), or names and costs (2 Forest, Island, 2, 3, 1G, 5)"


class Copies(NamedTuple):
    held: HandCard
    number: int


def refuse_screenshot(text_or_file_name: str) -> None:
    if SCREENSHOT.search(text_or_file_name):
        raise InputError(f"A screenshot or a link cannot be read. Type the hand as {EXAMPLES}.")


def read_hand(text: str, dealt: int, names: CardNames) -> list[HandCard]:
    """Return the cards of a typed hand. A count of lands alone, or of spells alone, is filled up to `dealt` cards."""
    refuse_screenshot(text)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"That is too long for a hand, at over {MAX_CHARACTERS} characters. Type {EXAMPLES}.")
    if re.fullmatch(NUMBER, text.strip(), re.IGNORECASE):
        text = f"{text.strip()} lands"
    items = [copies for line in SEPARATOR.split(text) for copies in _read_line(line, names)]
    size = sum(copies.number for copies in items)
    described = {copies.held for copies in items}
    is_letter_per_card = re.fullmatch(r"[LS\s]+", text, re.IGNORECASE)
    if described in ({LAND}, {SPELL}) and size < dealt and not is_letter_per_card:
        items.append(Copies(SPELL if LAND in described else LAND, dealt - size))
        size = dealt
    if not 1 <= size <= FULL_HAND:
        raise InputError(f"That is {plural(size, 'card')}, and an opening hand has 1 to 7. Try: 2 lands 5 spells")
    return [held for held, number in items for _ in range(number)]


def _read_line(line: str, names: CardNames) -> list[Copies]:
    """Read cards that have commas between them, and perhaps within their names."""
    tidied = (SET_CODE.sub("", " ".join(part.split()).strip(".?")) for part in line.split(","))
    parts = [part for part in tidied if part]
    items = []
    while parts:
        for length in range(min(len(parts), MAX_COMMA_PARTS_IN_A_NAME), 1, -1):
            if copies := _read_name_with_commas(", ".join(parts[:length]), names):
                items.append(copies)
                del parts[:length]
                break
        else:
            items += _read_part(parts.pop(0), names)
    return items


def _read_name_with_commas(text: str, names: CardNames) -> Copies | None:
    if _read_unnamed(text.partition(",")[0]):
        return None
    for number, name in (split_copies(text), (1, text)):
        if card := names.find_with_commas(name):
            return Copies(HandCard.of(card), number)
    return None


def _read_part(text: str, names: CardNames) -> list[Copies]:
    """Read text without commas as one clear item, else as several with spaces between, else as a mistyped name."""
    if items := _read_item(text, names):
        return items
    number, name = split_copies(text.removeprefix("and "))
    if not names.find_exact(name):
        spaced_items = _read_spaced_items(text.split(), names)
        if spaced_items is not None:
            return spaced_items
    return [Copies(HandCard.of(names.resolve(name)), number)]


def _read_spaced_items(words: list[str], names: CardNames) -> list[Copies] | None:
    """Read items that have only spaces between them. Return None if some word belongs to no item."""
    items = []
    while words:
        for length in range(min(len(words), MAX_WORDS_IN_A_NAME), 0, -1):
            if length == 1 and words[0].casefold() in FILLER_WORDS:
                break
            if found := _read_item(" ".join(words[:length]), names, among_words=True):
                items += found
                break
        else:
            return None
        words = words[length:]
    return items


def _read_item(text: str, names: CardNames, *, among_words: bool = False) -> list[Copies]:
    """Read text that is clearly one item, with or without a count. Return nothing if it is not."""
    if items := _read_unnamed(text):
        return items
    number, what = split_copies(text)
    if what != text:
        if items := _read_unnamed(what):
            # In "forest 2 1G", the 2 is a spell of its own rather than a count.
            is_two_costs = among_words and MANA_COST.fullmatch(what) and text.split()[0].isdecimal()
            return [] if is_two_costs else [Copies(copies.held, copies.number * number) for copies in items]
        if names.find_exact(text):  # The number is part of the name, as in Three Visits.
            number, what = 1, text
    if not names.find_unambiguous(what):
        return []
    return [Copies(HandCard.of(names.resolve(what)), number)]


def _read_unnamed(text: str) -> list[Copies]:
    """Read a count of lands or spells, a row of letters, or a cost. Return nothing if the text is none of those."""
    if match := COUNT_FIRST.fullmatch(text) or COUNT_LAST.fullmatch(text):
        return [Copies(LAND if match["land"] else SPELL, read_number(match["count"] or "1"))]
    if LETTERS.fullmatch(text):
        letters = re.findall(r"(\d?)([LS])", text.upper())
        return [Copies(LAND if letter == "L" else SPELL, int(number or 1)) for number, letter in letters]
    if match := MANA_VALUE.fullmatch(text):
        text = str(read_number(match["value"]))
    if MANA_COST.fullmatch(text) and not NUMBER_TIMES_NUMBER.search(text):
        symbols = [str(int(each)) if each.isdecimal() else each for each in re.findall(MANA_SYMBOL, text.upper())]
        return [Copies(HandCard.costing(symbols), 1)]
    return []
