"""Build the pool from Scryfall's bulk files, which are JSON Lines, gzipped or not, and are read as a stream."""

import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from core.cards.card import OTHER_FORMATS, RARITIES, Card, Face, packed_legalities
from core.cards.mana import has_catch, in_order, mana_source, mana_value
from core.cards.pool import POOL_FILE, Pool, open_pool
from core.errors import InputError
from core.progress import Progress, no_progress
from core.reporting.wording import listed

TOKEN_LAYOUTS = {"token", "double_faced_token", "emblem"}
CURRENCIES = ("usd", "eur", "tix")
NOWHERE_LEGAL = dict.fromkeys(OTHER_FORMATS, "not_legal")
PROGRESS_ROWS = 500
CORE_FOLDER = Path(__file__).parents[1]
TAG_IN_A_RULE = re.compile(r"otag:([\w-]+)(?![\w{-])")  # Not a template, such as typal-{slug}.

RowType = TypeVar("RowType")
TagsRead = tuple[dict[str, set[str]], dict[str, str]]


class Images(Struct):
    normal: str = ""
    jpeg: str = ""  # Scryfall's newer name for `normal`.


class FaceRow(Struct, kw_only=True):
    name: str
    printed_name: str | None = None  # In another language, or on Arena and MTGO.
    flavor_name: str | None = None  # On a reskin.
    oracle_id: str = ""
    type_line: str = ""
    mana_cost: str = ""
    cmc: float | None = None
    oracle_text: str = ""
    colors: list[str] | None = None
    power: str | None = None
    toughness: str | None = None
    image_uris: Images | None = None


class Prices(Struct):
    usd: float | None = None
    eur: float | None = None
    tix: float | None = None


class Printing(FaceRow, kw_only=True):
    layout: str
    color_identity: list[str]
    legalities: dict[str, str]
    prices: Prices = msgspec.field(default_factory=Prices)
    card_faces: list[FaceRow] = msgspec.field(default_factory=list)
    keywords: tuple[str, ...] = ()
    produced_mana: tuple[str, ...] = ()
    rarity: str = ""
    edhrec_rank: int | None = None
    game_changer: bool = False
    oversized: bool = False
    set_type: str = ""
    set: str = ""
    collector_number: str = ""
    games: tuple[str, ...] = ()


class Tagging(Struct):
    oracle_id: str


class Tag(Struct):
    id: str
    slug: str
    child_ids: list[str]
    taggings: list[Tagging]
    aliases: list[str] | None = None


@dataclass
class CardsRead:
    """This holds what the cards file has given so far. Cards go by their oracle id, since joke cards reuse names."""

    cards: dict[str, Card] = field(default_factory=dict)
    tokens: set[str] = field(default_factory=set)
    other_names: dict[str, str] = field(default_factory=dict)
    printings: defaultdict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))  # By set and number.

    def add(self, row: Printing) -> None:
        self.cards[row.oracle_id] = _with_printing(self.cards.get(row.oracle_id), row)
        self.other_names.update(dict.fromkeys(_other_names(row), row.oracle_id))
        if row.set and row.collector_number:
            self.printings[row.set.lower()][row.collector_number.lower()] = row.oracle_id

    def names_by_id(self) -> dict[str, str]:
        """Return the name of each card that the pool keeps. Of those that share a name, that is the playable one."""
        ranked = sorted(self.cards, key=lambda key: self.cards[key].commander_legality != "not_legal")
        winners = {self.cards[key].name: key for key in ranked}
        return {key: name for name, key in winners.items()}


@dataclass
class Imported:
    cards: int = 0
    tags: int = 0
    skipped: int = 0
    missing_tags: list[str] = field(default_factory=list)  # Those that Deckhand's own rules need.

    def __str__(self) -> str:
        return f"{self.summary}\nWarning: {self.warning}" if self.warning else self.summary

    @property
    def summary(self) -> str:
        return f"Imported {self.cards:,} cards and {self.tags:,} tags. Unreadable rows skipped: {self.skipped:,}."

    @property
    def warning(self) -> str:
        if not self.missing_tags:
            return ""
        return (
            f"Deckhand's rules need tags that are missing: {listed(self.missing_tags, most=10)}. "
            "Brackets, roles and themes cannot see those cards. If Scryfall has renamed the tags, upgrade Deckhand."
        )


def import_cards(
    data: Path,
    cards: Path,
    tags: Path | None,
    progress: Progress = no_progress,
    least_share: float = 0,
    file_name: str = POOL_FILE,
) -> Imported:
    """Replace the pool in the folder `data`. On any failure the old one stays.

    With no tags file, cards keep the tags that they had. A new pool with under `least_share` of the old one's
    cards is taken for a faulty download. Under another `file_name`, the new pool is written beside the old.
    """
    imported = Imported()
    read = _read_cards(cards, imported, progress)
    names_by_id = read.names_by_id()
    by_name = {name: read.cards[key] for key, name in names_by_id.items()}
    old = open_pool(data / POOL_FILE)
    if not by_name:
        raise InputError(f"{cards.name} holds no cards. Use Scryfall's Default Cards file, in JSON Lines.")
    if old and len(by_name) < least_share * len(old.cards):
        raise InputError(f"{cards.name} holds only {len(by_name):,} cards, against {len(old.cards):,} before.")
    tagged, aliases = _read_tags(tags, names_by_id, imported, progress) if tags else _old_tags(old, by_name)
    pool = Pool.of(
        by_name.values(),
        tagged,
        read.tokens - by_name.keys(),
        tag_aliases=aliases,
        other_names=_with_names(read.other_names, names_by_id),
        printings={code: _with_names(numbers, names_by_id) for code, numbers in read.printings.items()},
    )
    pool.save(data / file_name)
    imported.cards, imported.tags = len(by_name), len(tagged)
    imported.missing_tags = sorted(name for name in _tags_in_shipped_rules() if not pool.has_tag(name))
    return imported


def _with_names(ids: dict[str, str], names_by_id: dict[str, str]) -> dict[str, str]:
    """Replace each oracle id among the values with its card's name, and drop those of cards that are not kept."""
    return {key: names_by_id[oracle_id] for key, oracle_id in ids.items() if oracle_id in names_by_id}


def _tags_in_shipped_rules() -> set[str]:
    """Return every tag that is named in the package's data files, which hold its brackets, roles and themes."""
    texts = (path.read_text(encoding="utf-8") for path in CORE_FOLDER.rglob("*.toml"))
    return {name for text in texts for name in TAG_IN_A_RULE.findall(text)}


def _rows(path: Path, kind: type[RowType], imported: Imported, progress: Progress) -> Iterator[RowType]:
    decoder = msgspec.json.Decoder(kind, strict=False)  # Prices come as strings.
    task, size = f"Reading {path.name}", path.stat().st_size
    with path.open("rb") as file:
        try:
            for number, line in enumerate(gzip.open(file) if file.peek(2)[:2] == b"\x1f\x8b" else file):  # noqa: SIM115
                if number % PROGRESS_ROWS == 0:
                    progress(task, file.tell(), size)
                if number == 0 and line.strip() == b"[":  # Only its last row would be read.
                    raise InputError(f"{path.name} is one JSON array. Use Scryfall's file in JSON Lines.")
                try:
                    yield decoder.decode(line)
                except (msgspec.DecodeError, UnicodeDecodeError):
                    if line.strip():
                        imported.skipped += 1
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise InputError(f"{path.name} is cut off or damaged. Download it again.") from None
    progress(task, size, size)


def _read_cards(path: Path, imported: Imported, progress: Progress) -> CardsRead:
    read = CardsRead()
    for row in _rows(path, Printing, imported, progress):
        if row.layout == "reversible_card" and row.card_faces:
            # One card printed on both sides: only its faces say which.
            row = msgspec.structs.replace(row, **msgspec.structs.asdict(row.card_faces[0]), card_faces=[])
        if row.layout in TOKEN_LAYOUTS or row.type_line.startswith("Token"):
            read.tokens.update([row.name, *(face.name for face in row.card_faces)])
        elif not (row.oracle_id and row.type_line):
            imported.skipped += 1
        elif row.layout != "art_series":
            read.add(row)
    return read


def _other_names(row: Printing) -> list[str]:
    """Return the names that this printing bears in place of the card's own: each face's, and the faces' together."""
    printed = [face.printed_name for face in row.card_faces if face.printed_name]
    reskinned = [face.flavor_name for face in row.card_faces if face.flavor_name]
    names = [row.printed_name, row.flavor_name, *printed, *reskinned, " // ".join(printed), " // ".join(reskinned)]
    return [name for name in names if name and name != row.name]


def _with_printing(known: Card | None, row: Printing) -> Card:
    """Return the card after seeing one more printing, which may be cheaper or describe it better."""
    playable = not row.oversized and row.set_type != "memorabilia"
    becomes_legal = known is not None and known.commander_legality == "not_legal" and _legality(row) != "not_legal"
    better = known is None or (row.layout != "reversible_card" and (known.layout == "reversible_card" or becomes_legal))
    card = _card(row) if better or known is None else known
    prices = {}
    for currency in CURRENCIES:
        seen = (known.price(currency) if known else None, getattr(row.prices, currency) if playable else None)
        prices[currency] = min((price for price in seen if price is not None), default=None)
    rarities, on_arena = (known.rarities, known.arena_rarities) if known else ("", "")
    if playable:
        rarities = _with_rarity(rarities, row.rarity)
    if "arena" in row.games:
        on_arena = _with_rarity(on_arena, row.rarity)
    return msgspec.structs.replace(card, rarities=rarities, arena_rarities=on_arena, **prices)


def _with_rarity(initials: str, rarity: str) -> str:
    return "".join(each[0] for each in RARITIES if each == rarity or each[0] in initials)


def _card(row: Printing) -> Card:
    faces: list[FaceRow] = row.card_faces or [row]
    front = faces[0]
    lands = [face for face in faces if "Land" in face.type_line.split()] if row.layout == "modal_dfc" else []
    giver = lands[0] if lands else front
    mana = mana_source(giver.type_line, giver.oracle_text, "".join(row.produced_mana))
    if mana and len(lands) == 2 and (back := mana_source(lands[1].type_line, lands[1].oracle_text)):
        mana = msgspec.structs.replace(mana, colours=in_order(mana.colours + back.colours))
    images = row.image_uris or front.image_uris
    colours = row.colors if row.colors is not None else front.colors
    return Card(
        name=row.name,
        type_line=row.type_line,
        cost=front.mana_cost,
        mana_value=row.cmc if row.cmc is not None else sum(mana_value(face.mana_cost) for face in _paid(row, faces)),
        identity=in_order("".join(row.color_identity)),
        colours=in_order("".join(colours) if colours is not None else front.mana_cost).removesuffix("C"),
        text="\n//\n".join(face.oracle_text for face in faces),
        keywords=row.keywords,
        power=row.power or front.power,
        toughness=row.toughness or front.toughness,
        layout=row.layout,
        faces=tuple(Face(face.name, face.mana_cost, face.type_line) for face in row.card_faces),
        mana=mana,
        commander_legality=_legality(row),
        game_changer=row.game_changer,
        rarity=row.rarity,
        rank=row.edhrec_rank,
        image=(images.normal or images.jpeg) if images else "",
        mana_has_catch=mana is not None and has_catch(giver.type_line, giver.oracle_text),
        legalities=packed_legalities(row.legalities if _goes_in_a_deck(row) else NOWHERE_LEGAL),
    )


def _paid(row: Printing, faces: list[FaceRow]) -> list[FaceRow]:
    """Return the faces whose costs make up the mana value."""
    return faces if row.layout == "split" else faces[:1]


def _goes_in_a_deck(row: Printing) -> bool:
    """Tell a card from Stickers, Attractions and meld results, which Scryfall calls legal too."""
    meld_result = row.layout == "meld" and not row.mana_cost and "Land" not in row.type_line
    return not (meld_result or "Sticker" in row.type_line or "Attraction" in row.type_line)


def _legality(row: Printing) -> Literal["legal", "banned", "not_legal"]:
    """Return a card's legality in Commander."""
    legality = row.legalities.get("commander") if _goes_in_a_deck(row) else None
    if legality == "banned":
        return "banned"
    return "legal" if legality == "legal" else "not_legal"


def _read_tags(path: Path, names_by_id: dict[str, str], imported: Imported, progress: Progress) -> TagsRead:
    """Return the card names under each tag or any tag below it, and the slug that each alias stands for."""
    tags, direct = {}, {}
    for tag in _rows(path, Tag, imported, progress):
        direct[tag.id] = {names_by_id[each.oracle_id] for each in tag.taggings if each.oracle_id in names_by_id}
        tags[tag.id] = msgspec.structs.replace(tag, taggings=[])
    if not tags:
        raise InputError(f"{path.name} holds no tags. Use Scryfall's Oracle Tags file, in JSON Lines.")
    tagged = {tag.slug: set().union(*(direct[key] for key in _descendants(tag, tags))) for tag in tags.values()}
    aliases = {alias.lower().replace(" ", "-"): tag.slug for tag in tags.values() for alias in tag.aliases or ()}
    return tagged, aliases


def _descendants(tag: Tag, tags: dict[str, Tag]) -> set[str]:
    seen, waiting = set(), [tag.id]
    while waiting:
        if (key := waiting.pop()) not in seen and key in tags:
            seen.add(key)
            waiting += tags[key].child_ids
    return seen


def _old_tags(old: Pool | None, by_name: dict[str, Card]) -> TagsRead:
    """Return the tags and aliases of the pool that is being replaced, for the cards that remain."""
    if old is None:
        return {}, {}
    tagged = {slug: {old.cards[index].name for index in old.tagged(slug)} & by_name.keys() for slug in old.tags}
    return tagged, old.contents.tag_aliases
