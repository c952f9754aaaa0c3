"""This module reads a hand as it is typed in a hurry: counts, letters, costs, kinds and card names, in any mix.

The text is cut at separators, then at commas, and last at spaces. Each step takes the longest piece that means
something, so that a name with a comma or a space in it stays whole.
"""

import re
from typing import NamedTuple

from core.errors import InputError
from core.reporting.result import Doubt
from core.reporting.wording import plural
from core.tools.mull.game.hand import LAND, SPELL, HandCard, KnownBy
from core.tools.mull.game.rules import FULL_HAND, MulliganStage
from core.tools.mull.reading.card_kinds import read_kind, spell_besides
from core.tools.mull.reading.card_names import CardNames
from core.tools.mull.reading.counts import (
    COUNT_FIRST,
    COUNT_LAST,
    LETTERS,
    MANA_COST,
    MANA_SYMBOL,
    MANA_VALUE,
    NUMBER,
    read_number,
    split_copies,
)

NUMBER_TIMES_NUMBER = re.compile(r"\dx\d", re.IGNORECASE)  # "2x3" is two three-drops, not a cost with an X.
SEPARATOR = re.compile(r"[;\n|+]|\s/\s")
FILLER_WORDS = {"and", "&", "with", "plus", "/", "-"}
SCREENSHOT = re.compile(r"https?://|\.(?:png|jpe?g|gif|webp|heic)\b", re.IGNORECASE)
SET_CODE = re.compile(r" \([A-Za-z]\w{1,4}\)(?: \S+)?$")
BASIC_BEFORE_A_NAME = re.compile(r"\bbasic (?=plains|island|swamp|mountain|forest|wastes)", re.IGNORECASE)
NUMBERED_DROPS = re.compile(rf"\b({NUMBER})[ -]?drop", re.IGNORECASE)
MAX_CHARACTERS = 600
MAX_COMMA_PARTS_IN_A_NAME = 4
MAX_WORDS_IN_A_NAME = 7
EXAMPLES = "counts (2 lands), or names and costs (2 Forest, Island, 2, 3, 1G, 5)"


class Copies(NamedTuple):
    held: HandCard
    number: int
    is_kind: bool = False


def refuse_screenshot(text_or_file_name: str) -> None:
    if SCREENSHOT.search(text_or_file_name):
        raise InputError(f"A screenshot or a link cannot be read. Type the hand as {EXAMPLES}.")


def read_hand(text: str, stage: MulliganStage, names: CardNames) -> list[HandCard]:
    """Return the cards of a typed hand. One that counts only some of its cards is filled up to the number dealt."""
    refuse_screenshot(text)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"That is too long for a hand, at over {MAX_CHARACTERS} characters. Type {EXAMPLES}.")
    if re.fullmatch(NUMBER, text.strip(), re.IGNORECASE):
        text = f"{text.strip()} lands"
    text = BASIC_BEFORE_A_NAME.sub("", text)
    items = [copies for line in SEPARATOR.split(text) for copies in _read_line(line, names)]
    items += _cards_left_unsaid(text, items, stage, names)
    size = sum(copies.number for copies in items)
    if not 1 <= size <= FULL_HAND:
        raise InputError(f"That is {plural(size, 'card')}, and an opening hand has 1 to 7. Try: 2 lands 5 spells")
    return [copies.held for copies in items for _ in range(copies.number)]


def _cards_left_unsaid(text: str, items: list[Copies], stage: MulliganStage, names: CardNames) -> list[Copies]:
    """Return the rest of a hand such as "2 lands", "5 spells" or "3 lands 1 ramp", and nothing for a whole hand."""
    size = sum(copies.number for copies in items)
    if size >= stage.dealt or re.fullmatch(r"[LS\s]+", text, re.IGNORECASE):
        return []
    missing = stage.dealt - size
    if {copies.held for copies in items} in ({LAND}, {SPELL}) and not any(copies.is_kind for copies in items):
        return [Copies(SPELL if items[0].held.is_land else LAND, missing)]
    if size == stage.kept or not _is_tally(text, items, size):
        return []
    lands = [copies for copies in items if copies.held.is_land]
    note = f"Took the hand to have {plural(sum(each.number for each in lands), 'land')} in all, and "
    note += f"{plural(missing, 'more spell')} that you did not describe."
    may_overlap = len({copies.is_kind for copies in lands}) > 1  # Are the fetches of "3 lands, 2 fetches" among the 3?
    if missing == 1 and not stage.bottomed:
        note = Doubt(f"{note} If you hold only {size} cards, give the mulligans.")
    names.notes.append(Doubt(note) if may_overlap else note)
    counted = [copies.held for copies in items if not copies.held.is_land]
    return [Copies(spell_besides(counted, names.deck), missing)]


def _is_tally(text: str, items: list[Copies], size: int) -> bool:
    """Tell whether the text counts the lands and some kinds of card, rather than going through the hand."""
    counts_drops = bool(NUMBERED_DROPS.search(text))
    others = [copies.held for copies in items if not copies.is_kind and copies.held != LAND]
    if not any(copies.held.is_land for copies in items):
        return False
    if not all(counts_drops and held.known_by is KnownBy.MANA_VALUE for held in others):
        return False
    return any(copies.is_kind for copies in items) or size < FULL_HAND - 1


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
    number, what = split_copies(text)
    if held := read_kind(what, names):
        return [Copies(held, number, is_kind=True)]
    if items := _read_unnamed(text):
        return items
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
