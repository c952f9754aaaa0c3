"""This module looks a deck up in the table of lasting archetypes, known.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from core.cards.names import front_face, name_key

COLOURS_MARK = "*"
SEVERAL_COPIES = 1.75  # These are averages over a deck's lists, and a few of those always differ.
ONE_COPY = 0.6


class KeyCard(NamedTuple):
    key: str
    copies: float


@cache
def known_archetypes() -> dict[str, list[list[KeyCard]]]:
    """Return what each archetype needs: one card from each of several choices."""
    table = tomllib.loads(files(__package__).joinpath("known.toml").read_text(encoding="utf-8"))
    return {name: [[_key_card(card) for card in need.split("|")] for need in needs] for name, needs in table.items()}


def known_name(average_copies: Mapping[str, float], colours: str) -> str:
    """Return the table's name for a deck with these cards, or nothing. `colours` is a word such as Boros."""
    played = {card_key(name): copies for name, copies in average_copies.items() if copies >= ONE_COPY}
    for name, choices in _first_choices().items():
        if not choices.isdisjoint(played) and _plays(played, known_archetypes()[name]):
            return name.replace(COLOURS_MARK, colours).strip()
    return ""


@lru_cache(maxsize=50_000)
def card_key(name: str) -> str:
    """Return one spelling for a card, whether or not its back face is written."""
    return name_key(front_face(name))


@cache
def _first_choices() -> dict[str, frozenset[str]]:
    """Return the cards of each archetype's first need, which rule most archetypes out at once."""
    return {name: frozenset(card.key for card in needs[0]) for name, needs in known_archetypes().items()}


def _plays(played: Mapping[str, float], needs: list[list[KeyCard]]) -> bool:
    return all(any(played.get(card.key, 0) >= card.copies for card in choices) for choices in needs)


def _key_card(written: str) -> KeyCard:
    name = written.strip().removeprefix("1 ")
    return KeyCard(card_key(name), SEVERAL_COPIES if name == written.strip() else ONE_COPY)
