"""The playbook says how each much-built commander wins, with its engines and key cards. It is model-labelled."""

import re
from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec import Struct

from core.cards.card import Card
from core.tools.brew.rules.theme_definitions import data_texts

PAIR = " + "
HEADING = re.compile(r"""^\[(["'])(.+)\1\]$""", re.MULTILINE)


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    plan: str
    engines: tuple[str, ...]
    cards: tuple[str, ...]


@cache
def _sections() -> dict[frozenset[str], str]:
    """Return each entry's text by its commanders. Parsing them all would take longer than building a deck."""
    sections = {}
    for text in data_texts("playbook"):
        parts = HEADING.split(text)
        for heading, body in zip(parts[2::3], parts[3::3], strict=True):
            names = heading.replace('\\"', '"').split(PAIR)
            sections[frozenset(name.partition(" // ")[0] for name in names)] = body
    return sections


def playbook_entries(commanders: Sequence[Card]) -> list[Entry]:
    """Return the entry for this commander or pair. A pair that has none gets those of its halves."""
    sections, names = _sections(), [card.front_name for card in commanders]
    keys = [frozenset(names)] if frozenset(names) in sections else [frozenset([name]) for name in names]
    return [msgspec.toml.decode(sections[key], type=Entry) for key in keys if key in sections]


def built_on(engine: str) -> list[str]:
    """Return the single commanders whose entry names this engine first."""
    start = f'engines = ["{engine}"'
    return [name for names, text in _sections().items() if len(names) == 1 and start in text for name in names]
