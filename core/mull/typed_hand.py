"""A hand as typed in a hurry: counts, letters, costs and card names, in any mix."""

import re

from core.cards.card import Card
from core.cards.mana import mana_value
from core.errors import InputError
from core.mull.card_names import CardNames
from core.mull.hand import LAND, SPELL, Held, check_size

NUMBERS = {
    word: number
    for number, word in enumerate("zero one two three four five six seven eight nine ten".split())  # noqa: SIM905
} | {"no": 0, "a": 1, "an": 1}
NUMBER = rf"(?:\d{{1,4}}|(?:{'|'.join(NUMBERS)})\b)"
KIND = r"(?P<land>lands?|landers?|l)|spells?|non-?lands?|creatures?|others?|s"
COUNT = re.compile(rf"(?:(?P<count>{NUMBER})[ x-]*)?(?:{KIND})(?: hand)?", re.IGNORECASE)
COUNT_LAST = re.compile(rf"(?:{KIND}) ?[:=x] ?(?P<count>{NUMBER})", re.IGNORECASE)
LETTERS = re.compile(r"(?:\d?[LS] ?){2,20}", re.IGNORECASE)
PIP = r"(?:[WUBRGC2]/[WUBRGP](?:/P)?|[WUBRGCX]|\d{1,2}(?![/\d]))"
COST = re.compile(rf"(?:[{{(]?{PIP}[}})]?){{1,12}}", re.IGNORECASE)
DROP = re.compile(rf"(?P<value>{NUMBER})[ -]?(?:drops?|mana(?: spells?)?|mv|cmc)", re.IGNORECASE)
COPIES = re.compile(
    rf"(?P<count>{NUMBER})(?: ?[x×*] | (?!\d+$)|[x×*](?![WUBRGCX]*$))(?P<what>.+)"
    r"|(?P<what_first>.+?) (?:[x×*] ?|\()(?P<count_last>\d{1,4})\)?",
    re.IGNORECASE,
)
SEPARATOR = re.compile(r"[;\n|+]|\s/\s")
FILLER = {"and", "&", "with", "plus", "/", "-"}
SCREENSHOT = re.compile(r"https?://|\.(?:png|jpe?g|gif|webp|heic)\b", re.IGNORECASE)
SET_CODE = re.compile(r" \([A-Za-z]\w{1,4}\)(?: \S+)?$")
MOST_CHARACTERS = 600
MOST_PARTS_IN_A_NAME = 4
MOST_WORDS_IN_A_NAME = 7
EXAMPLES = "counts (2 lands), or names and costs (2 Forest, Island, 2, 3, 1G, 5)"

Items = list[tuple[Held, int]]


def number(typed: str) -> int:
    return int(typed) if typed.isdecimal() else NUMBERS[typed.casefold()]


def refuse_screenshot(text_or_file_name: str) -> None:
    if SCREENSHOT.search(text_or_file_name):
        raise InputError(f"A screenshot or a link cannot be read. Type the hand as {EXAMPLES}.")


def read_hand(text: str, dealt: int, names: CardNames) -> list[Held]:
    """A count of lands alone, or of spells alone, is filled up to the number dealt."""
    refuse_screenshot(text)
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"That is too long for a hand, at over {MOST_CHARACTERS} characters. Type {EXAMPLES}.")
    if re.fullmatch(NUMBER, text.strip(), re.IGNORECASE):
        text = f"{text.strip()} lands"
    items = [item for line in SEPARATOR.split(text) for item in _line(line, names)]
    total, kinds = sum(count for _, count in items), {held for held, _ in items}
    if kinds in ({LAND}, {SPELL}) and total < dealt and not re.fullmatch(r"[LS\s]+", text, re.IGNORECASE):
        items.append((SPELL if LAND in kinds else LAND, dealt - total))
    check_size(sum(count for _, count in items))
    return [held for held, count in items for _ in range(count)]


def _line(line: str, names: CardNames) -> Items:
    """Commas part the cards, but for those within a name: the longest name wins."""
    parts = [part for each in line.split(",") if (part := SET_CODE.sub("", " ".join(each.split()).strip(".?")))]
    items: Items = []
    while parts:
        for length in range(min(len(parts), MOST_PARTS_IN_A_NAME), 1, -1):
            if found := _name_with_commas(", ".join(parts[:length]), names):
                break
        else:
            length, found = 1, _part(parts[0], names)
        items += found
        del parts[:length]
    return items


def _name_with_commas(text: str, names: CardNames) -> Items:
    if _unnamed(text.partition(",")[0]) is not None:
        return []
    for count, what in (split_copies(text), (1, text)):
        if card := names.across_commas(what):
            return [(Held.of(names.find(names.noted(what, card).name)), count)]
    return []


def _part(text: str, names: CardNames) -> Items:
    if (items := _one_item(text, names)) is not None:
        return items
    count, what = split_copies(text.removeprefix("and "))
    if not names.exact(what) and (items := _run_together(text.split(), names)) is not None:
        return items
    return [(Held.of(names.find(what)), count)]


def split_copies(text: str) -> tuple[int, str]:
    """The count and the rest, of "2 Forest" or "Forest x2"."""
    if not (match := COPIES.fullmatch(text)):
        return 1, text
    return number(match["count"] or match["count_last"]), match["what"] or match["what_first"]


def _one_item(text: str, names: CardNames, *, among_words: bool = False) -> Items | None:
    """What the text means if it is plainly one thing, with or without a count."""
    if (items := _unnamed(text)) is not None:
        return items
    count, what = split_copies(text)
    copies = _unnamed(what) if what != text else None
    if copies is not None:
        bare_costs = among_words and COST.fullmatch(what) and text.split()[0].isdecimal()
        return None if bare_costs else [(held, each * count) for held, each in copies]
    if what != text and names.exact(text):
        count, what = 1, text  # Three Visits.
    return [(Held.of(names.find(what)), count)] if names.plain(what) else None


def _run_together(words: list[str], names: CardNames) -> Items | None:
    """Items with only spaces between them, each as long as it can be."""
    items: Items = []
    while words:
        for length in range(min(len(words), MOST_WORDS_IN_A_NAME), 0, -1):
            found: Items | None = [] if length == 1 and words[0].casefold() in FILLER else None
            if found == [] or (found := _one_item(" ".join(words[:length]), names, among_words=True)) is not None:
                break
        else:
            return None
        items += found or []
        words = words[length:]
    return items


def _unnamed(text: str) -> Items | None:
    if match := COUNT.fullmatch(text) or COUNT_LAST.fullmatch(text):
        return [(LAND if match["land"] else SPELL, number(match["count"] or "1"))]
    if LETTERS.fullmatch(text):
        letters = re.findall(r"(\d?)([LS])", text.upper())
        return [(LAND if letter == "L" else SPELL, int(count or 1)) for count, letter in letters]
    if match := DROP.fullmatch(text):
        text = str(number(match["value"]))
    if COST.fullmatch(text) and not re.search(r"\dx\d", text, re.IGNORECASE):
        symbols = [str(int(each)) if each.isdecimal() else each for each in re.findall(PIP, text.upper())]
        cost = "".join(f"{{{symbol}}}" for symbol in symbols)
        label = "".join(f"({symbol})" if "/" in symbol else symbol for symbol in symbols)
        return [(Held(label, False, Card(label, "Spell", cost, mana_value(cost))), 1)]
    return None
