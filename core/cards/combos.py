"""Commander Spellbook's combos are kept in one file beside the pool, and looked up by the cards of a deck.

The file holds the combos packed, the most played first, and for each card the positions of the combos that use it.
Counting how often each position comes up over a deck's cards tells which combos it has. Only those are unpacked.
"""

import logging
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from core.files.atomic import file_version

COMBOS_FILE = "combos.msgpack"
COMBOS_FORMAT = 1
CREDIT = "Commander Spellbook"
SITE = "https://commanderspellbook.com"

# A lock that keeps its player from losing, or takes over each of an opponent's turns, decides the game too.
LOOP_OR_WIN = re.compile(r"infinite|(?:win|lose)s? the game|control .* on each of their turns", re.IGNORECASE)
ENDLESS_TURNS = re.compile(r"infinite (?:extra )?turns", re.IGNORECASE)

log = logging.getLogger(__name__)


class Combo(Struct, frozen=True, kw_only=True):
    """A Combo is one of Commander Spellbook's variants. Its cards go by Scryfall's names."""

    id: str
    cards: tuple[str, ...]  # A card of which it takes several copies is here that many times.
    commanders: tuple[str, ...] = ()  # Those of its cards that must be a commander.
    requires: tuple[str, ...] = ()  # Further cards that it describes but does not name, such as "Persist Creature".
    produces: tuple[str, ...] = ()  # The results that matter by themselves come first.
    tag: str = ""  # Spellbook's bracket tag: R is for bracket 4, S 3-4, P 3, O 2-3, C 2, E any, and B is banned.
    popularity: int = 0  # How many decks on EDHREC hold it.
    needs_setup: bool = False  # It has a notable prerequisite, which its page gives.

    @property
    def url(self) -> str:
        return f"{SITE}/combo/{self.id}"

    @property
    def loops_or_wins(self) -> bool:
        return any(LOOP_OR_WIN.search(result) for result in self.produces)

    @property
    def is_pair(self) -> bool:
        """This tells whether it is a two-card combo as the brackets mean it: two named cards alone loop or win."""
        return len(self.cards) == 2 and not self.requires and self.loops_or_wins

    @property
    def is_turn_loop(self) -> bool:
        """This tells whether its named cards alone, however many, chain extra turns."""
        return not self.requires and any(ENDLESS_TURNS.search(result) for result in self.produces)


class NearCombo(Struct, frozen=True):
    """This is a combo that one more card would complete."""

    missing: str
    combo: Combo


class PackedCombo(Struct, array_like=True, gc=False):
    """This is a Combo as it is stored, with each name replaced by its position in CombosFile.names."""

    id: str
    cards: list[int]
    commanders: list[int]
    requires: list[int]
    produces: list[int]
    tag: str
    popularity: int
    needs_setup: bool


class CombosFile(Struct, array_like=True):
    """Positions and offsets are packed as arrays of unsigned ints, since lists of them are slow to open."""

    format: int
    names: list[str]  # Of cards, templates and results.
    records: bytes  # Each PackedCombo, end to end.
    offsets: bytes  # Where each record starts, and where the last one ends.
    sizes: bytes  # One byte a combo: how many different cards it names.
    by_card: dict[str, bytes]
    pairs: bytes
    turn_loops: bytes


class Combos:
    """This answers questions about combos. Every list that it returns has the most played first."""

    def __init__(self, contents: CombosFile) -> None:
        self._contents = contents
        self._offsets = _numbers(contents.offsets)
        self._decoder = msgspec.msgpack.Decoder(PackedCombo)

    def __len__(self) -> int:
        return len(self._contents.sizes)

    @cached_property
    def pairs(self) -> list[Combo]:
        """This lists the two-card combos that the brackets limit."""
        return [self._unpack(position) for position in _numbers(self._contents.pairs)]

    @cached_property
    def turn_loops(self) -> list[Combo]:
        """This lists the combos of any size that chain extra turns."""
        return [self._unpack(position) for position in _numbers(self._contents.turn_loops)]

    def in_deck(self, main: Mapping[str, int], commanders: Collection[str] = ()) -> list[Combo]:
        """Return the combos that a deck surely has: it holds all of their cards, and they require no other."""
        return [combo for combo in self.named_in_deck(main, commanders) if not combo.requires]

    def named_in_deck(self, main: Mapping[str, int], commanders: Collection[str] = ()) -> list[Combo]:
        """Return the combos whose named cards a deck holds, including those that also require a kind of card."""
        deck = _pooled(main, commanders)
        return [combo for combo in self._short_by(0, deck) if _is_playable(combo, deck, commanders)]

    def one_card_short(
        self, main: Mapping[str, int], commanders: Collection[str], may_add: Callable[[str], bool], most: int
    ) -> list[NearCombo]:
        """Return up to `most` cards that would complete a combo, each with the most played one that it completes."""
        deck = _pooled(main, commanders)
        near: dict[str, NearCombo] = {}
        for combo in self._short_by(1, deck):
            if len(near) == most:
                break
            missing = next(card for card in combo.cards if card not in deck)
            if missing in near or combo.requires or not may_add(missing):
                continue
            if _is_playable(combo, deck | {missing: 1}, commanders):
                near[missing] = NearCombo(missing, combo)
        return list(near.values())

    def _short_by(self, lacking: int, deck: Mapping[str, int]) -> Iterator[Combo]:
        """Yield the combos that name some card of the deck, and exactly `lacking` cards that are not in it."""
        held = Counter(_numbers(b"".join(self._contents.by_card.get(card, b"") for card in deck)))
        sizes = self._contents.sizes
        return map(
            self._unpack, sorted(position for position, count in held.items() if sizes[position] - count == lacking)
        )

    def _unpack(self, position: int) -> Combo:
        packed = self._decoder.decode(self._contents.records[self._offsets[position] : self._offsets[position + 1]])
        name = self._contents.names.__getitem__
        return Combo(
            id=packed.id,
            cards=tuple(map(name, packed.cards)),
            commanders=tuple(map(name, packed.commanders)),
            requires=tuple(map(name, packed.requires)),
            produces=tuple(map(name, packed.produces)),
            tag=packed.tag,
            popularity=packed.popularity,
            needs_setup=packed.needs_setup,
        )


def _numbers(packed: bytes) -> Sequence[int]:
    return memoryview(packed).cast("I")


def _pooled(main: Mapping[str, int], commanders: Collection[str]) -> dict[str, int]:
    return dict(Counter(main) + Counter(commanders))


def _is_playable(combo: Combo, deck: Mapping[str, int], commanders: Collection[str]) -> bool:
    """Tell whether a deck that has each of a combo's cards has enough copies, and the right ones as commanders."""
    enough = all(deck[card] >= combo.cards.count(card) for card in combo.cards)
    return enough and all(card in commanders for card in combo.commanders)


def open_combos(path: Path) -> Combos | None:
    """Return the combos in a file, or None if it is missing, damaged or of another format."""
    version = file_version(path)
    return _read_combos(path, version) if version else None


@lru_cache(maxsize=1)
def _read_combos(path: Path, version: object) -> Combos | None:
    try:
        contents = msgspec.msgpack.decode(path.read_bytes(), type=CombosFile)
    except (OSError, ValueError, msgspec.DecodeError):
        contents = None
    if contents is None or contents.format != COMBOS_FORMAT:
        log.warning("%s is damaged or from another version. To replace it, run: deckhand cards update", path)
        return None
    return Combos(contents)
