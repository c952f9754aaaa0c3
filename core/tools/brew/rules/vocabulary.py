"""Turn a player's words for a kind of card into a query, and a query back into words."""

import re
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec import Struct

from core.cards.card import BASIC_LANDS
from core.cards.pool import Pool
from core.cards.search.card_index import card_index
from core.tools.brew.rules.theme_definitions import data_text, find_theme

PADDING = re.compile(
    r"^(?:(?:any|the|all|of|pieces|sources|copies|other)\b ?)+|(?: (?:cards?|pieces|effects|sources))+$"
)
ADJECTIVES_AT_MOST = 3
TOKEN_TYPES = ("token", "treasure", "food", "clue", "blood", "dungeon")  # Players mean the cards that make these.
WITH_KEYWORD = re.compile(r"(.+?) with (.+)")
SIMPLE_TERM = re.compile(r'(t|kw|theme):(?:([^\s"]+)|"([^"]+)")(?: or kw:changeling)?')


class CardKind(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of card has a query and the names that players give it."""

    query: str
    names: tuple[str, ...]
    banned: str = ""  # A wider query, for ruling the kind out.
    step: int = 0  # How far "more" and "fewer" move its count, if not by the usual share.

    @property
    def name(self) -> str:
        return self.names[0]

    def narrowed(self, query: str, name: str) -> "CardKind":
        """Return the cards of this kind that also match a query, under a new name."""
        return CardKind(f"{self.query} {query}".strip(), (name,), f"{self.banned} {query}" if self.banned else "")


ANY_CARD = CardKind("", ("cards",))


class WordsFile(Struct, frozen=True, forbid_unknown_fields=True):
    kinds: list[CardKind]
    adjectives: dict[str, str]
    sayings: dict[str, list[str]]


class Vocabulary(NamedTuple):
    by_name: dict[str, CardKind]
    by_query: dict[str, CardKind]
    adjectives: dict[str, str]
    sayings: dict[str, str]


@cache
def vocabulary() -> Vocabulary:
    file = msgspec.toml.decode(data_text("words.toml"), type=WordsFile)
    return Vocabulary(
        by_name={_key(form): kind for kind in file.kinds for name in kind.names for form in _forms(name)},
        by_query={kind.query: kind for kind in file.kinds},
        adjectives=file.adjectives,
        sayings={saying: rule for rule, sayings in file.sayings.items() for saying in sayings},
    )


def find_kind(pool: Pool, typed: str) -> CardKind | None:
    """Return the kind of card that every one of the words goes to describe, if there is one."""
    words = PADDING.sub("", typed.casefold())
    if kind := _noun(pool, typed.casefold()) or _described_noun(pool, words):
        return kind
    if (match := WITH_KEYWORD.fullmatch(words)) and match[2] in card_index(pool).by_keyword:
        kind = _described_noun(pool, match[1])
        return kind and kind.narrowed(f'kw:"{match[2]}"', f"{kind.name} with {match[2]}")
    return None


def name_of(query: str) -> str | None:
    """Return a player's words for a query, if it is a known kind or a single type, keyword or theme."""
    known = vocabulary().by_query
    if kind := known.get(query) or known.get(f"({query})"):
        return kind.name
    if not (match := SIMPLE_TERM.fullmatch(query)):
        return None
    word = match[2] or match[3]
    return f"{word.title() if match[1] == 't' else word} cards"


def _described_noun(pool: Pool, words: str, adjectives_left: int = ADJECTIVES_AT_MOST) -> CardKind | None:
    if kind := _noun(pool, words):
        return kind
    first, _, rest = words.partition(" ")
    query = vocabulary().adjectives.get(_key(first))
    if not (query and adjectives_left):
        return None
    kind = _described_noun(pool, rest or "cards", adjectives_left - 1)
    return kind and kind.narrowed(query, f"{first} {kind.name}")


def _noun(pool: Pool, words: str) -> CardKind | None:
    """Find a kind by a name of its own, else as a type, a keyword or a theme."""
    if words in ("card", "cards"):
        return ANY_CARD
    if kind := vocabulary().by_name.get(_key(words)):
        return kind
    index, theme = card_index(pool), find_theme(pool, words) if words else None
    if theme and theme.creature_type:
        return CardKind(_term("t", theme.creature_type.lower()), (f"{theme.creature_type} cards",))
    for form in _forms(words):
        if form.title() in BASIC_LANDS:
            return CardKind(f"!{form.title()}", (form.title().removesuffix("s") + "s",))
        if form.isalpha() and form in index.type_lines_by_word and not (theme and form in TOKEN_TYPES):
            return CardKind(f"t:{form}", (words,))
    if theme:
        return CardKind(_term("theme", theme.name), (f"{theme.name} cards",))
    if words in index.by_keyword:
        return CardKind(_term("kw", words), (f"cards with {words}",))
    if words.endswith(" spells") and (kind := _noun(pool, words.removesuffix(" spells"))):
        return kind
    return None


def _term(key: str, value: str) -> str:
    return f"{key}:{value}" if value.isalpha() else f'{key}:"{value}"'


def _forms(name: str) -> list[str]:
    """Return a name as it is, and each singular or plural that it could have."""
    return [name, name.removesuffix("s"), name.removesuffix("es"), re.sub("ies$", "y", name), name + "s"]


def _key(words: str) -> str:
    return re.sub(r"[\s-]", "", words.casefold())
