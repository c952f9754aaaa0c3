"""Read lists in JSON: a tournament file, a site's or MTGJSON's deck, an array of lists, or JSON Lines."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from core import limits
from core.decklists.readers.builder import DecklistBuilder, check_row_count
from core.decklists.readers.card_finder import CardFinder
from core.decklists.readers.text.lines import LineKind, read_line
from core.decklists.zones import Zone, zone_named
from core.errors import InputError
from core.files.text import iter_lines, split_lines

JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\]])')
EXAMPLE = '{"id": "Priya", "main": {"Lightning Bolt": 4}, "side": {}}'
TITLE_KEYS = ("player", "name", "id")
RESULT_KEYS = ("result", "rank", "place", "placing", "record")
ARCHETYPE_KEYS = ("archetype", "archetype_name", "deckname", "deck_name", "decklistname")
ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
CARD_NAME_KEYS = ("cardname", "card_name", "name", "card")
COUNT_KEYS = ("count", "quantity", "qty", "amount")
WRAPPER_KEYS = ("data", "boards")
UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


def is_json(text: str) -> bool:
    return bool(JSON_START.match(text))


def read_json(text: str, finder: CardFinder) -> Iterator[DecklistBuilder]:
    try:
        document = msgspec.json.decode(text)
    except UNREADABLE:
        if not _is_json_lines(text):
            raise InputError(f"The JSON is broken or cut off{_where_broken(text)}. Export it again.") from None
        yield from _json_lines(text, finder)
    else:
        yield from _build_lists(document, finder, "")


def _is_json_lines(text: str) -> bool:
    """Tell whether one of the first lines is a whole object, with no indent and no comma after it."""
    head = text.lstrip()[: limits.FILE_BYTES].split("\n", 3)[:3]
    return len(head) > 1 and any(line.startswith("{") and line.rstrip().endswith("}") for line in head)


def _where_broken(text: str) -> str:
    """Return words such as " at line 7". Unlike msgspec, the standard parser gives the line of a fault as a number."""
    try:
        json.loads(text, object_pairs_hook=len)  # The hook throws each object away, which saves memory.
    except json.JSONDecodeError as error:
        return f" at line {error.lineno}"
    except (ValueError, RecursionError):
        pass  # A number is too long or the nesting too deep, and the parser does not say where.
    return ""


def _json_lines(text: str, finder: CardFinder) -> Iterator[DecklistBuilder]:
    for number, line in enumerate(iter_lines(text), start=1):
        if line.strip():
            try:
                document = msgspec.json.decode(line)
            except UNREADABLE:
                document = None
            yield from _build_lists(document, finder, f"Line {number}")


def _build_lists(document: Any, finder: CardFinder, place: str) -> Iterator[DecklistBuilder]:
    fields = _unwrapped(document)
    decks = fields.get("decks") or fields.get("data") or fields or document
    if isinstance(decks, list):
        tournament = _lower_keys(fields.get("tournament"))
        for number, deck in enumerate(decks, start=1):
            builder = _build_list(_unwrapped(deck), finder, f"{place}, list {number}" if place else f"List {number}")
            builder.event = builder.event or _first_value(tournament, ("name",))
            builder.date = builder.date or _day(tournament)
            yield builder
    else:
        yield _build_list(_lower_keys(decks), finder, place or "The list")


def _unwrapped(document: Any) -> dict[str, Any]:
    """Return an object's fields, among them those that some formats keep one level down."""
    fields = _lower_keys(document)
    for key in WRAPPER_KEYS:
        if isinstance(fields.get(key), dict):
            fields.update(_lower_keys(fields.pop(key)))
    return fields


def _build_list(deck: dict[str, Any], finder: CardFinder, place: str) -> DecklistBuilder:
    builder = DecklistBuilder(finder, _first_value(deck, TITLE_KEYS), _first_value(deck, RESULT_KEYS))
    builder.archetype, builder.event, builder.date = _archetype(deck), _first_value(deck, ("event",)), _day(deck)
    for key, cards in deck.items():
        zone = _zone_of_key(key[:100])
        names_archetype = key == "deck" and isinstance(cards, str) and "\n" not in cards
        if names_archetype:
            builder.archetype = builder.archetype or cards
        elif zone and cards:
            _add_cards(builder, zone, cards, place)
    if builder.empty:
        builder.refuse(f"{place} is not a list with cards. One looks like: {EXAMPLE}")
    return builder


def _archetype(deck: dict[str, Any]) -> str:
    """Return a list's own name for its archetype, which some files keep one level down."""
    if isinstance(deck.get("archetype"), dict):
        return _first_value(_lower_keys(deck["archetype"]), ("archetype", "name"))
    return _first_value(deck, ARCHETYPE_KEYS)


def _day(fields: dict[str, Any]) -> str:
    day = ISO_DAY.match(_first_value(fields, ("date",)))
    return day[0] if day else ""


def _add_cards(builder: DecklistBuilder, zone: Zone, cards: Any, place: str) -> None:
    """Add cards that are given as {name: count}, as objects that hold both, or as lines such as "4 Opt"."""
    if isinstance(cards, dict):
        cards = cards.get("cards", cards)
    if isinstance(cards, str):
        cards = [line for line in split_lines(cards) if line.strip()]
    if not isinstance(cards, dict | list):
        builder.refuse(f"{place} has no cards in its {zone.value}. A list looks like: {EXAMPLE}")
        return
    check_row_count(len(cards))
    if _add_plain_cards(builder, zone, cards):
        return
    find = builder.finder.find
    entries = cards.items() if isinstance(cards, dict) else (("", entry) for entry in cards)
    for name, entry in entries:
        if type(entry) is int and name.strip() and 0 <= entry <= limits.COPIES:
            builder.add(zone, find(name), entry)
        elif isinstance(entry, dict):
            card = _lower_keys(entry)
            written = _first_value(_lower_keys(card.get("card")) or card, CARD_NAME_KEYS) or name
            null_count = any(card.get(key, "") is None for key in COUNT_KEYS)
            builder.add_written(zone, written, _first_value(card, COUNT_KEYS) or ("null" if null_count else ""), place)
        elif name or not isinstance(entry, str):
            builder.add_written(zone, name, str(entry), place)
        elif (line := read_line(entry, builder.finder)).kind in (LineKind.CARD, LineKind.UNCOUNTED):
            builder.add(line.zone or zone, line.mention, line.copies)
        else:
            builder.refuse(f"{place} has a line that is no card in its {zone.value}. A list looks like: {EXAMPLE}")


def _add_plain_cards(builder: DecklistBuilder, zone: Zone, cards: dict[str, Any] | list[Any]) -> bool:
    """Fill a zone at one stroke if its cards are known, distinct and plainly counted, as nearly all in an event are."""
    try:
        counts = cards if isinstance(cards, dict) else {card["CardName"]: card["Count"] for card in cards}
    except (KeyError, TypeError):
        return False
    if builder.zones[zone] or set(map(type, counts)) != {str} or set(map(type, counts.values())) != {int}:
        return False
    plain = dict(zip(map(builder.finder.pool_name, counts), counts.values(), strict=True))
    if "" in plain or len(plain) < len(cards) or min(plain.values()) < 1 or max(plain.values()) > limits.COPIES:
        return False
    builder.zones[zone] = plain
    return True


@lru_cache(maxsize=256)
def _zone_of_key(key: str) -> Zone | None:
    return Zone.MAIN if key == "cards" else zone_named(key)


def _lower_keys(value: Any) -> dict[str, Any]:
    return {key.lower(): each for key, each in value.items()} if isinstance(value, dict) else {}


def _first_value(fields: dict[str, Any], keys: tuple[str, ...]) -> str:
    """Return, as text, the value of the first of the keys that has one."""
    for key in keys:
        if key in fields and isinstance(value := fields[key], str | int | float) and value != "":
            return str(value)
    return ""
