"""The pool is all known cards with their tags, and is kept in one file."""

import logging
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, wraps
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from core.cards.card import Card
from core.cards.matching import nearest_names
from core.cards.names import name_key
from core.files.atomic import file_version, replace_file

POOL_FILE = "cards.msgpack"
POOL_FORMAT = 1  # A new field goes last and has a default, so that a file from an earlier release still opens.
SUGGESTION_CUTOFF = 75

T = TypeVar("T")
log = logging.getLogger(__name__)


class PoolFile(msgspec.Struct, array_like=True):
    format: int
    cards: list[Card]
    tags: dict[str, bytes]  # Packed positions in `cards`, since lists of them are slow to open.
    tokens: list[str]
    tag_aliases: dict[str, str] = {}  # The slug that each of a tag's other names stands for.


class Pool:
    """Holds the cards in order of name, with their tags. A tag includes the cards of every tag below it."""

    def __init__(self, contents: PoolFile, *, starter: bool = False) -> None:
        self.contents = contents
        self.cards: Sequence[Card] = contents.cards
        self.starter = starter
        self.derived: dict[object, Any] = {}

    @classmethod
    def of(
        cls,
        cards: Iterable[Card],
        tags: Mapping[str, Iterable[str]],
        tokens: Iterable[str] = (),
        starter: bool = False,
        tag_aliases: Mapping[str, str] | None = None,
    ) -> "Pool":
        """Make a pool from cards, the card names under each tag, and the names of tokens that are no card's."""
        ordered = sorted(cards, key=lambda card: card.name)
        position = {card.name: index for index, card in enumerate(ordered)}
        packed = {
            slug: array("I", sorted({position[name] for name in names})).tobytes() for slug, names in tags.items()
        }
        return cls(PoolFile(POOL_FORMAT, ordered, packed, sorted(tokens), dict(tag_aliases or {})), starter=starter)

    def save(self, path: Path) -> None:
        replace_file(path, msgspec.msgpack.encode(self.contents))

    @cached_property
    def position(self) -> dict[str, int]:
        """Maps each card's exact name to its place in `cards`."""
        return {card.name: index for index, card in enumerate(self.cards)}

    def find(self, name: str) -> Card | None:
        """Return the card of that name, however it is spelt.

        A whole name beats a front face, which beats a back face.
        """
        index = self.position.get(name)
        return self.cards[index] if index is not None else self.by_key.get(name_key(name))

    @cached_property
    def by_key(self) -> dict[str, Card]:
        """Maps the `name_key` of each card's name, and of its faces' names, to the card."""
        cards = sorted(self.cards, key=lambda card: card.commander_legality != "not_legal")  # Later entries win.
        backs = {name_key(face.name): card for card in cards for face in card.faces[1:]}
        fronts = {name_key(card.front_name): card for card in cards if card.faces}
        return backs | fronts | {name_key(card.name): card for card in cards}

    def is_token(self, name: str) -> bool:
        """Tell whether a name that `find` does not know is that of a token or an emblem."""
        return name_key(name) in self._token_keys

    @cached_property
    def _token_keys(self) -> frozenset[str]:
        return frozenset(map(name_key, self.contents.tokens))

    def suggest(self, name: str) -> Card | None:
        """Return the card that a misspelt name most likely means."""
        nearest = nearest_names(name_key(name), self.by_key, cutoff=SUGGESTION_CUTOFF)
        return self.by_key[nearest[0]] if nearest else None

    @property
    def tags(self) -> Iterable[str]:
        return self.contents.tags.keys()

    def has_tag(self, name: str) -> bool:
        """Tell whether a tag has this name, as its slug or as an alias."""
        return self._slug(name) in self.contents.tags

    def tagged(self, name: str) -> Sequence[int]:
        """Return the positions in `cards` of those under a tag, given by slug or alias. An unknown tag has none."""
        return memoryview(self.contents.tags.get(self._slug(name), b"")).cast("I")

    def _slug(self, name: str) -> str:
        return name if name in self.contents.tags else self.contents.tag_aliases.get(name, name)


def per_pool(derive: Callable[[Pool], T]) -> Callable[[Pool], T]:
    """Cache what a function derives from a pool, for as long as that pool is in use."""

    @wraps(derive)
    def cached(pool: Pool) -> T:
        if derive not in pool.derived:
            pool.derived[derive] = derive(pool)
        value: T = pool.derived[derive]
        return value

    return cached


def open_pool(path: Path) -> Pool | None:
    """Return the pool in a file, or None if it is missing, damaged or of another format."""
    version = file_version(path)
    return _read_pool(path, version) if version else None


@lru_cache(maxsize=1)
def _read_pool(path: Path, version: object) -> Pool | None:
    try:
        contents = msgspec.msgpack.decode(path.read_bytes(), type=PoolFile)
    except (OSError, ValueError, msgspec.DecodeError):
        contents = None
    if contents is None or contents.format != POOL_FORMAT:
        log.warning("%s is damaged or from another version. To replace it, run: deckhand cards update", path)
        return None
    return Pool(contents)
