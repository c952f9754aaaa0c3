"""The pool is all known cards with their tags, and is kept in one file."""

import logging
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, get_type_hints

import msgspec

from core.cards.card import Card
from core.cards.names import name_key
from core.files.atomic import file_version, replace_file
from core.files.derived_files import DerivedFiles

POOL_FILE = "cards.msgpack"
NEXT_POOL_FILE = "cards-next.msgpack"  # A new pool waits here while it is indexed.
POOL_FORMAT = 1  # A new field goes last and has a default, so that a file from an earlier release still opens.
SUGGESTION_CUTOFF = 75
ARENA_SET_CODES = {"dar": "dom", "conf": "con"}  # Where Arena's differ from Scryfall's.

T = TypeVar("T")
P = ParamSpec("P")
log = logging.getLogger(__name__)


class PoolFile(msgspec.Struct, array_like=True):
    format: int
    cards: list[Card]
    tags: dict[str, bytes]  # Packed positions in `cards`, since lists of them are slow to open.
    tokens: list[str]
    tag_aliases: dict[str, str] = {}  # The slug that each of a tag's other names stands for.
    other_names: dict[str, int] = {}  # The position in `cards` for each name that some printing has instead.
    printings: dict[str, bytes] = {}  # By set: positions by collector number, packed until that set is asked for.


class Pool:
    """This holds the cards in order of name, with their tags. A tag includes the cards of every tag below it."""

    def __init__(self, contents: PoolFile, *, starter: bool = False, files: DerivedFiles | None = None) -> None:
        self.contents = contents
        self.cards: Sequence[Card] = contents.cards
        self.starter = starter
        self.files = files  # Only a pool that was read from a data folder has any.
        self.derived: dict[object, Any] = {}
        self._unpacked_sets: dict[str, dict[str, int]] = {}

    @classmethod
    def of(
        cls,
        cards: Iterable[Card],
        tags: Mapping[str, Iterable[str]],
        tokens: Iterable[str] = (),
        starter: bool = False,
        tag_aliases: Mapping[str, str] | None = None,
        other_names: Mapping[str, str] | None = None,
        printings: Mapping[str, Mapping[str, str]] | None = None,
    ) -> "Pool":
        """Make a pool from cards, the card names under each tag, and the names of tokens that are no card's.

        `other_names` gives a card's name for each of its other names, and `printings` by set and collector number.
        """
        ordered = sorted(cards, key=lambda card: card.name)
        position = {card.name: index for index, card in enumerate(ordered)}
        packed = {
            slug: array("I", sorted({position[name] for name in names})).tobytes() for slug, names in tags.items()
        }
        contents = PoolFile(POOL_FORMAT, ordered, packed, sorted(tokens), dict(tag_aliases or {}))
        contents.other_names = {other: position[name] for other, name in (other_names or {}).items()}
        for code, names in (printings or {}).items():
            contents.printings[code] = msgspec.msgpack.encode({number: position[names[number]] for number in names})
        return cls(contents, starter=starter)

    def save(self, path: Path) -> None:
        replace_file(path, msgspec.msgpack.encode(self.contents))

    @cached_property
    def position(self) -> dict[str, int]:
        """This maps each card's exact name to its place in `cards`."""
        return {card.name: index for index, card in enumerate(self.cards)}

    def find(self, name: str) -> Card | None:
        """Return the card of that name, however it is spelt.

        A whole name beats a front face, which beats a back face, which beats the name on a reskin or translation.
        """
        index = self.position.get(name)
        return self.cards[index] if index is not None else self.by_key.get(name_key(name))

    @cached_property
    def by_key(self) -> dict[str, Card]:
        """This maps the `name_key` of each card's name, of its faces' names and of its other names to the card."""
        return {key: self.cards[position] for key, position in _positions_by_key(self).items()}

    def find_printing(self, set_code: str, number: str) -> Card | None:
        """Return the card that has this collector number in this set, in any letter case."""
        code = ARENA_SET_CODES.get(set_code.lower(), set_code.lower())
        if code not in self.contents.printings:
            return None
        if code not in self._unpacked_sets:
            self._unpacked_sets[code] = msgspec.msgpack.decode(self.contents.printings[code])
        index = self._unpacked_sets[code].get(number.lower().lstrip("0") or "0")
        return None if index is None else self.cards[index]

    @cached_property
    def knows_formats(self) -> bool:
        """This tells whether it has every format's legalities, unlike the starter pool and the first release's."""
        return not self.starter and any(card.legalities for card in self.cards)

    def is_token(self, name: str) -> bool:
        """Tell whether a name that `find` does not know is that of a token or an emblem."""
        return name_key(name) in self._token_keys

    @cached_property
    def _token_keys(self) -> frozenset[str]:
        return frozenset(map(name_key, self.contents.tokens))

    def suggest(self, name: str) -> Card | None:
        """Return the card that a misspelt name most likely means."""
        from core.cards.matching import nearest_names  # Slow to import, and most commands never need it.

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


def per_pool(derive: Callable[Concatenate[Pool, P], T]) -> Callable[Concatenate[Pool, P], T]:
    """Cache what a function derives from a pool and any further arguments, for as long as that pool is in use."""

    @wraps(derive)
    def cached(pool: Pool, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (derive, *args, *kwargs.items())
        if key not in pool.derived:
            pool.derived[key] = derive(pool, *args, **kwargs)
        value: T = pool.derived[key]
        return value

    return cached


def kept(derive: Callable[Concatenate[Pool, P], T]) -> Callable[Concatenate[Pool, P], T]:
    """Cache as `per_pool` does, and also on disk beside the pool, for other processes and later ones.

    Each set of arguments gets a file, so there must be few. The result must be of the type that the function declares,
    made of plain data, dataclasses and arrays, and must never be changed.
    """

    @wraps(derive)
    def from_disk(pool: Pool, /, *args: P.args, **kwargs: P.kwargs) -> T:
        work_out = partial(derive, pool, *args, **kwargs)
        if pool.files is None:
            return work_out()
        name, kind = f"{derive.__module__}.{derive.__qualname__}", get_type_hints(derive)["return"]
        return pool.files.value(name, [args, kwargs], kind, work_out, pool)

    return per_pool(from_disk)


@kept
def _positions_by_key(pool: Pool) -> dict[str, int]:
    cards = sorted(enumerate(pool.cards), key=lambda each: each[1].commander_legality != "not_legal")  # Later ones win.
    backs = {name_key(face.name): position for position, card in cards for face in card.faces[1:]}
    fronts = {name_key(card.front_name): position for position, card in cards if card.faces}
    others = {name_key(name): position for name, position in pool.contents.other_names.items()}
    return others | backs | fronts | {name_key(card.name): position for position, card in cards}


def open_pool(path: Path) -> Pool | None:
    """Return the pool in a file, or None if it is missing, damaged or of another format."""
    version = file_version(path)
    return _read_pool(path, version) if version else None


@lru_cache(maxsize=1)
def _read_pool(path: Path, version: object) -> Pool | None:
    try:
        packed = path.read_bytes()
        contents = msgspec.msgpack.decode(packed, type=PoolFile)
    except (OSError, ValueError, msgspec.DecodeError):
        contents = None
    if contents is None or contents.format != POOL_FORMAT:
        log.warning("%s is damaged or from another version. To replace it, run: deckhand cards update", path)
        return None
    return Pool(contents, files=DerivedFiles(path.parent, packed, in_use=path.name != NEXT_POOL_FILE))
