"""Cards as sets of named terms, such as "tag:ramp", "word:draw", "phrase:you cast" and "subtype:goblin".

The model's weights are keyed by these names, so they carry over to cards and tags that it has never seen.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.cards.card import Card
from core.cards.pool import Pool

Positions = NDArray[np.int32]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

PUNCTUATION = '.,:;()"•—'
PLURAL = re.compile(r"(?<=x)es$|(?<=[cs]h)es$|(?<=\w\w[^su'])s$")
TOKEN_REACH = 4  # In "Goblin Warrior artifact creature token", a type stands this many words before "token".
LEAST_CARDS = 2  # A term on one card links it to no other.


class Kind(NamedTuple):
    """Terms of one kind. `cards[starts[n]:starts[n + 1]]` are the positions in the pool of those with term n."""

    numbers: dict[str, int]
    names: Sequence[str]
    starts: NDArray[np.intp]
    cards: Positions
    rarity: Floats  # Inverse document frequency, from 0 to about 1.
    lengths: Floats  # Of each card's vector of rarities.

    def cards_with(self, name: str) -> Positions:
        number = self.numbers.get(name)
        return self.cards[:0] if number is None else self.cards[self.starts[number] : self.starts[number + 1]]

    def terms_of(self, positions: Iterable[int]) -> list[str]:
        """The terms that any of these cards has."""
        places = np.concatenate([np.flatnonzero(self.cards == position) for position in positions])
        return [self.names[number] for number in np.unique(np.searchsorted(self.starts, places, side="right") - 1)]

    def rarity_of(self, name: str) -> float:
        return float(self.rarity[self.numbers[name]]) if name in self.numbers else 0.0


class Stream(NamedTuple):
    """Terms in the order met: the number of each in `names`, and the card that it is on."""

    names: Sequence[str]
    terms: Positions
    cards: Positions

    def test(self, holds: Callable[[str], bool]) -> Mask:
        return np.array([holds(name) for name in self.names], dtype=bool)[self.terms]

    def where(self, kept: Mask) -> "Stream":
        return Stream(self.names, self.terms[kept], self.cards[kept])

    def respelt(self, spell: Callable[[str], str]) -> "Stream":
        spellings = _stream([map(spell, self.names)])
        return Stream(spellings.names, spellings.terms[self.terms], self.cards)

    def indexed(self, size: int) -> Kind:
        return _index(self.terms, self.cards, size, self.names.__getitem__)


def index_terms(pool: Pool) -> dict[str, Kind]:
    """Every kind of term, on the cards that are legal in Commander.

    Of a subtype such as Goblin, a card may be one ("subtype"), make tokens of it ("makes"), speak of it otherwise
    ("names"), or be tagged as caring for it ("typal").
    """
    size = len(pool.cards)
    legal = np.array([card.commander_legality == "legal" for card in pool.cards], dtype=bool)

    def read(terms_of: Callable[[Card], Iterable[str]]) -> Stream:
        return _stream(terms_of(card) if card.commander_legality == "legal" else () for card in pool.cards)

    subtypes = read(lambda card: _subtypes(card.type_line)).respelt(singular)
    printed = read(_words)
    words = printed.respelt(lambda word: singular(word.strip(PUNCTUATION)))
    is_subtype, of_token = words.test(set(subtypes.names).__contains__), _before_token(words)
    tags = _tag_stream({slug: pool.tagged(slug) for slug in pool.tags})
    tags = tags.where(legal[tags.cards])
    typal = tags.where(tags.test(lambda slug: slug.startswith("typal-")))
    typal = typal.respelt(lambda slug: singular(slug.removeprefix("typal-")))
    streams = {
        "tag": tags,
        "word": words,
        "fact": read(lambda card: _facts(card.mana_value, card.identity, card.power, card.toughness, "X" in card.cost)),
        "type": read(lambda card: _types(card.type_line)).respelt(singular),
        "keyword": read(lambda card: card.keywords).respelt(singular),
        "subtype": subtypes,
        "makes": words.where(is_subtype & of_token),
        "names": words.where(is_subtype & ~of_token),
        "typal": typal.where(typal.test(set(subtypes.names).__contains__)),
    }
    kinds = {name: stream.indexed(size) for name, stream in streams.items()}
    return kinds | {"phrase": _phrases(words, printed.test(lambda word: "." in word), size)}


def singular(word: str) -> str:
    """One spelling for a word and its plural, though not always a right one: "Zombies" and "zombie" give "zomby"."""
    word = word.lower()
    if word.endswith("s"):
        word = PLURAL.sub("", word)
    return word[:-2] + "y" if word.endswith("ie") else word[:-2] + "f" if word.endswith(("lve", "rve")) else word


def _types(type_line: str) -> list[str]:
    return [word for face in type_line.split("//") for word in face.partition("—")[0].split()]


def _subtypes(type_line: str) -> list[str]:
    faces = type_line.replace("Time Lord", "Time-Lord").split("//")  # Or every "time" in rules text would name it.
    return [word for face in faces for word in face.partition("—")[2].split()]


def _words(card: Card) -> list[str]:
    """Its text, with "~" for its own name."""
    name = card.front_name
    return card.text.replace(name, "~").replace(name.partition(",")[0], "~").split()


@lru_cache(maxsize=4096)
def _facts(mana_value: float, identity: str, power: str | None, toughness: str | None, has_x: bool) -> list[str]:
    body = [f"power {power}", f"toughness {toughness}"] if power else []
    return [f"mana value {min(mana_value, 9):.0f}", *identity, *body, *"X" * has_x]


def _stream(terms_by_card: Iterable[Iterable[str]]) -> Stream:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    terms: list[int] = []
    ends = [0]
    for each in terms_by_card:
        terms += map(numbers.__getitem__, each)
        ends.append(len(terms))
    cards = np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends))
    return Stream(list(numbers), np.array(terms, dtype=np.int32), cards)


def _tag_stream(tagged: Mapping[str, Sequence[int]]) -> Stream:
    terms = np.repeat(np.arange(len(tagged), dtype=np.int32), [len(cards) for cards in tagged.values()])
    return Stream(list(tagged), terms, np.concatenate([terms[:0], *tagged.values()], dtype=np.int32))


def _before_token(words: Stream) -> Mask:
    is_token = words.test("token".__eq__)
    before = np.zeros_like(is_token)
    for distance in range(1, TOKEN_REACH + 1):
        before[:-distance] |= is_token[distance:]
    return before


def _phrases(words: Stream, ends_sentence: Mask, size: int) -> Kind:
    """Two words running, within a sentence."""
    joined = ~ends_sentence[:-1] & (words.cards[:-1] == words.cards[1:])
    names, width = words.names, len(words.names)
    pairs = words.terms[:-1][joined] * np.int64(width) + words.terms[1:][joined]
    return _index(pairs, words.cards[1:][joined], size, lambda pair: f"{names[pair // width]} {names[pair % width]}")


def _index(terms: NDArray[np.integer], cards: Positions, size: int, name_of: Callable[[int], str]) -> Kind:
    keys = terms.astype(np.int64) * size + cards
    keys.sort()
    keys = keys[_changes(keys)]
    firsts = np.flatnonzero(_changes(keys // size))
    counts = np.diff(firsts, append=len(keys))
    kept = counts >= LEAST_CARDS
    names = [name_of(term) for term in (keys[firsts[kept]] // size).tolist()]
    cards, counts = (keys[kept.repeat(counts)] % size).astype(np.int32), counts[kept]
    rarity = (np.log((size + 1) / counts) / 8).astype(np.float32)
    lengths = np.sqrt(np.bincount(cards, (rarity**2).repeat(counts), size)).astype(np.float32)
    return Kind(dict(zip(names, count())), names, np.append(0, np.cumsum(counts)), cards, rarity, lengths)


def _changes(values: NDArray[np.int64]) -> Mask:
    """Which values differ from the one before."""
    changes = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return changes
