"""These are the pieces of rules text that every pattern shares.

Text is read in lower case, with ~ for the card's own name.
"""

import re

from core.tools.mull.game.mana import ANY_COLOUR

NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
N = rf"(?:an?|\d+|{'|'.join(NUMBER_NAMES)})\b"
COST = r"(?:\{[^{}tqe]+\})+"
KIND = r"[a-z0-9',/ -]+?"
MANA = (
    rf"(?:(?:{N} )?(?:\{{[wubrgc]\}})+(?:,? (?:or )?(?:\{{[wubrgc]\}})+)*"
    rf"|{N} mana (?:of any (?:one )?(?:color|type)|in any combination of colors|of the chosen color))"
)
SELF = re.compile(
    r"\bthis (?:creature|artifact|enchantment|land|permanent|spell|card|saga|class|aura|equipment|vehicle|token)\b"
)
ABILITY_WORD = re.compile(r"^(?![iv, ]+ —)(?!choose)[a-z' -]+ — ", re.MULTILINE)


def plain_text(text: str, name: str) -> str:
    """Return one face's text without reminders or ability words, and with each list of modes on one line."""
    text = re.sub(r" ?\([^)]*\)", "", text)
    for own_name in (name, re.split(r",| the | of ", name)[0]):
        text = re.sub(rf"\b{re.escape(own_name)}(?!\w)", "~", text) if len(own_name) > 2 else text
    text = SELF.sub("~", text.lower()).replace("enters the battlefield", "enters")
    return ABILITY_WORD.sub("", text).replace("\n•", " •")


def number(word: str) -> int:
    if word.isdecimal():
        return int(word)
    return NUMBER_NAMES.index(word) if word in NUMBER_NAMES else 1


def mana_made(text: str) -> tuple[str, ...]:
    """Return the colours that each mana may be, from words that match MANA."""
    first_word = text.split()[0]
    choices = [re.findall(r"[wubrgc]", run) for run in re.findall(r"(?:\{[wubrgc]\})+", text)]
    if not choices:
        return (ANY_COLOUR,) * number(first_word)
    by_place = zip(*choices, strict=False)
    return tuple("".join(dict.fromkeys(colours)).upper() for colours in by_place) * number(first_word)
