"""This module reads the phrases by which cards name kinds of card, such as "colorless Eldrazi spells"."""

import re
from collections.abc import Callable
from functools import lru_cache

from core.cards.card import COLOUR_NAMES, Card
from core.cards.mana import LAND_TYPES

Test = Callable[[Card], bool]

COLOUR_OF = {name: colour for colour, name in COLOUR_NAMES.items()}
QUALIFIED = re.compile(
    r"(?P<nouns>[a-z',/ -]+?)"
    r"(?: with (?:mana value (?P<value>\d+)(?: or (?P<side>less|greater|more))?|(?P<keyword>[a-z]+)))?"
)
FILLER = re.compile(r"\b(?:an?|another|other|target|untapped|nontoken|cards?|spells?|you (?:cast|control))\b")
GRAMMAR_WORDS = {"that", "with", "of", "the", "from", "named", "your", "their", "this", "each", "in", "and", "to"}
ADJECTIVES: dict[str, Test] = {
    "colorless": lambda card: not card.colours,
    "colored": lambda card: bool(card.colours),
    "multicolored": lambda card: len(card.colours) > 1,
    "permanent": lambda card: not _type_words(card) & {"instant", "sorcery"},
    "historic": lambda card: bool(_type_words(card) & {"artifact", "legendary", "saga"}),
}


def is_kind(phrase: str) -> bool:
    """Return whether the phrase can be read as a kind of card."""
    return _read(phrase) is not None


def is_of_kind(card: Card, phrase: str) -> bool:
    """Return whether the card's front is of that kind. No card is of a kind that cannot be read."""
    return any(all(test(card) for test in tests) for tests in _read(phrase) or ())


@lru_cache(maxsize=2_048)
def _read(phrase: str) -> list[list[Test]] | None:
    """Return the alternatives that the phrase offers, each as the tests that a card must pass."""
    phrase = phrase.lower().replace("with a basic land type", "typed").replace("with mana cost", "with mana value")
    alternatives = []
    for part in re.split(r"(?<=card) or (?=an? )", phrase):
        match = QUALIFIED.fullmatch(part)
        if not match:
            return None
        nouns = re.sub(r", (?=non)", " ", match["nouns"])
        choices = [FILLER.sub("", each).split() for each in re.split(r",? (?:or|and/or|and) |, ", nouns)]
        if any(GRAMMAR_WORDS.intersection(words) for words in choices):
            return None
        shared = ["basic"] if "basic" in choices[0] else []
        alternatives += [[*map(_word_test, shared + words), *_qualifiers(match)] for words in choices]
    return alternatives


def _qualifiers(match: re.Match[str]) -> list[Test]:
    if match["keyword"]:
        return [lambda card: match["keyword"].capitalize() in card.keywords]
    if not match["value"]:
        return []
    value = int(match["value"])
    least = 0 if match["side"] == "less" else value
    most = value if match["side"] in (None, "less") else float("inf")
    return [lambda card: least <= card.mana_value <= most]


def _word_test(word: str) -> Test:
    if word.startswith("non"):
        test = _word_test(word.removeprefix("non").lstrip("-"))
        return lambda card: not test(card)
    if word in COLOUR_OF:
        return lambda card: COLOUR_OF[word] in card.colours
    if word == "typed":
        return lambda card: any(kind in card.front_type for kind in LAND_TYPES)
    forms = {word, word.removesuffix("s"), re.sub("ves$", "f", word), re.sub("ies$", "y", word)}
    return ADJECTIVES.get(word.removesuffix("s"), ADJECTIVES.get(word)) or (
        lambda card: bool(forms & _type_words(card))
    )


def _type_words(card: Card) -> set[str]:
    return set(card.front_type.lower().split())
