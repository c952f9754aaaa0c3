"""Index a pool's facts as columns, each of which is built when a query first needs it and kept from then on."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.cards.card import BASIC_LANDS, COLOURS, RARITIES, Card
from core.cards.names import name_key
from core.cards.pool import Pool, kept, per_pool
from core.cards.search.card_set import CardSet
from core.cards.search.text_index import TextIndex

COLOUR_BITS = {colour: 1 << index for index, colour in enumerate(COLOURS + "C")}
REMINDER = re.compile(r" ?\([^)]*\)")
LEADING_NUMBER = re.compile(r"[-+]?\d*\.?\d+")
GIVEN_NAME = re.compile(r"(?!the )([^,]+?) (?:of|the) ")  # Lavinia of the Tenth calls herself Lavinia.
SELF = re.compile(r"\bthis (?:creature|land|artifact|enchantment|spell|card|permanent|equipment|aura|vehicle|saga)\b")


def colour_bits(colours: Iterable[str]) -> int:
    return sum(COLOUR_BITS[colour] for colour in set(colours))


def colours_given(card: Card) -> str:
    """Return the colours of mana that a card makes, or that the lands it fetches do."""
    if card.mana is None:
        return ""
    found = COLOURS if "Land" in card.mana.finds else "".join(BASIC_LANDS.get(kind, "") for kind in card.mana.finds)
    return card.mana.colours + found


def _stat(printed: str | None) -> float | None:
    """Return a power or toughness as Scryfall compares it, with a star counting as zero."""
    if printed is None:
        return None
    return float(number[0]) if (number := LEADING_NUMBER.match(printed)) else 0


NUMBERS: dict[str, Callable[[Card], float | None]] = {
    "mv": lambda card: card.mana_value,
    "pow": lambda card: _stat(card.power),
    "tou": lambda card: _stat(card.toughness),
    "usd": lambda card: card.usd,
    "eur": lambda card: card.eur,
    "tix": lambda card: card.tix,
    "r": lambda card: RARITIES.index(card.rarity) if card.rarity in RARITIES else None,
}
COLOURINGS: dict[str, Callable[[Card], str]] = {
    "c": lambda card: card.colours,
    "id": lambda card: card.identity,
    "produces": colours_given,
}


class CardIndex:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.size = len(pool.cards)
        self.everything = CardSet((1 << self.size) - 1)

    def where(self, test: Callable[[Card], object]) -> CardSet:
        return CardSet.where([bool(test(card)) for card in self.pool.cards])

    def numbers(self, name: str) -> NDArray[np.float64]:
        """Return one of NUMBERS for each card, with NaN where it has none."""
        return _numbers(self.pool, name)

    def colours(self, name: str) -> NDArray[np.uint8]:
        """Return one of COLOURINGS for each card, as bits."""
        return _colours(self.pool, name)

    @cached_property
    def legal(self) -> CardSet:
        return self.where(lambda card: card.commander_legality == "legal")

    @property
    def by_type_line(self) -> dict[str, list[int]]:
        return _by_type_line(self.pool)

    @cached_property
    def type_lines_by_word(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for line in self.by_type_line:
            for word in set(line.split()):
                found[word].append(line)
        return dict(found)

    @property
    def by_keyword(self) -> dict[str, list[int]]:
        return _by_keyword(self.pool)

    @property
    def creature_types(self) -> list[str]:
        """This lists the types of legal creatures, as printed, the commonest first."""
        return _creature_types(self.pool)

    def with_text(self, phrase: str) -> CardSet:
        """Return the cards whose rules text holds a phrase in lower case, in which ~ stands for the card itself."""
        return CardSet.of(_rules_texts(self.pool, "~" in phrase).holding(phrase))

    def with_name(self, part: str) -> CardSet:
        """Return the cards whose name holds some letters, however they are spelt."""
        return CardSet.of(_name_keys(self.pool).holding(name_key(part)))


@per_pool
def card_index(pool: Pool) -> CardIndex:
    return CardIndex(pool)


@kept
def _numbers(pool: Pool, name: str) -> NDArray[np.float64]:
    return np.array(list(map(NUMBERS[name], pool.cards)), dtype=float)


@kept
def _colours(pool: Pool, name: str) -> NDArray[np.uint8]:
    letters = list(map(COLOURINGS[name], pool.cards))
    bits = {each: colour_bits(each) for each in set(letters)}
    return np.array([bits[each] for each in letters], dtype=np.uint8)


@kept
def _by_type_line(pool: Pool) -> dict[str, list[int]]:
    found = defaultdict(list)
    for position, card in enumerate(pool.cards):
        found[card.type_line.lower().replace("’", "'")].append(position)
    return dict(found)


@kept
def _by_keyword(pool: Pool) -> dict[str, list[int]]:
    found = defaultdict(list)
    for position, card in enumerate(pool.cards):
        for keyword in card.keywords:
            found[keyword.lower()].append(position)
    return dict(found)


@kept
def _rules_texts(pool: Pool, with_tildes: bool) -> TextIndex:
    """Index each card's rules text in lower case, without reminders."""
    texts = [REMINDER.sub("", card.text).lower() for card in pool.cards]
    return TextIndex.of(list(map(_with_tildes, texts, pool.cards)) if with_tildes else texts)


def _with_tildes(text: str, card: Card) -> str:
    for name in card.name.lower().split(" // "):
        text = text.replace(name, "~").replace(name.partition(",")[0], "~")
        if "Legendary Creature" in card.type_line and (given := GIVEN_NAME.match(name)):
            text = text.replace(f"{given[1]} ", "~ ")
    return SELF.sub("~", text)


@kept
def _name_keys(pool: Pool) -> TextIndex:
    return TextIndex.of([name_key(card.name) for card in pool.cards])


@kept
def _creature_types(pool: Pool) -> list[str]:
    counts: dict[str, int] = defaultdict(int)
    others = set()
    for positions in _by_type_line(pool).values():
        cards = [pool.cards[position] for position in positions]
        if legal := sum(card.commander_legality == "legal" for card in cards):
            kinds, _, subtypes = cards[0].front_type.partition(" — ")
            if "Creature" in kinds:
                for subtype in subtypes.replace("Time Lord", "Time_Lord").split():
                    counts[subtype.replace("_", " ")] += legal
            elif "Kindred" not in kinds and "Tribal" not in kinds:
                others.update(subtypes.split())  # Such as Equipment and Forest, which some creatures are too.
    return sorted(counts.keys() - others, key=lambda subtype: (-counts[subtype], subtype))
