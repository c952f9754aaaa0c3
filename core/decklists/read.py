"""From Sources to Decklists."""

import json
import re
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct, field

from core import files
from core.cards.pool import Pool
from core.decklists.decklist import Decklist
from core.errors import InputError
from core.requests import Source


class Reading(Struct):
    lists: list[Decklist] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_lists(sources: Iterable[Source], pool: Pool) -> Reading:
    reading = Reading()
    for source in files.unpack(sources):
        text = files.decode(source)
        if text.startswith("{"):
            for row in map(json.loads, text.strip().split("\n")):
                deck = Decklist(name=row.get("name", row.get("id", "")))
                for zone, key in (("commander", "commanders"), ("main", "main"), ("main", "cards"), ("side", "side")):
                    for name, count in Counter(row.get(key, {})).items():
                        _add(deck, zone, name, count, pool)
                reading.lists.append(deck)
            continue
        deck, zone = Decklist(), "main"
        for line in map(str.strip, files.lines(text)):
            if match := re.fullmatch(r"(\d{1,4})x? ([^(\[#]+).*", line):
                _add(deck, zone, match[2].strip(), int(match[1]), pool)
            elif heading := {"deck": "main", "sideboard": "side", "commander": "commander"}.get(line.lower()):
                zone = heading
            elif not line and sum(deck.main.values()) >= 40:
                zone = "side"
            elif pool.find(line):
                _add(deck, zone, line, 1, pool)
        if not deck.main:
            raise InputError(f"No cards were found in {files.title(source)}. Write a card a line: 4 Lightning Bolt")
        reading.lists.append(deck)
    return reading


def _add(deck: Decklist, zone: str, typed: str, count: int, pool: Pool) -> None:
    card = pool.find(typed)
    name = card.name if card else typed
    if not card and name not in deck.unknown:
        deck.unknown.append(name)
    if zone == "commander":
        deck.commanders.append(name)
    else:
        cards = getattr(deck, zone)
        cards[name] = cards.get(name, 0) + count


def read_list(source: Source, pool: Pool) -> tuple[Decklist, list[str]]:
    reading = read_lists([source], pool)
    if len(reading.lists) != 1:
        raise InputError(f"{files.title(source)} holds {len(reading.lists):,} lists. Give just one.")
    return reading.lists[0], reading.notes


def read_collection(source: Source, pool: Pool) -> tuple[dict[str, int], list[str]]:
    reading = read_lists([source], pool)
    counts: Counter[str] = Counter()
    for deck in reading.lists:
        for zone in (deck.main, deck.side, deck.commanders):
            counts.update(zone)
    return dict(counts), reading.notes
