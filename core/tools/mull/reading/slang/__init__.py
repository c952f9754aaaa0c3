"""This package holds players' words for cards and for kinds of card. Both lists are model-labelled."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from core.cards.names import name_key

NOUN_AFTER_A_KIND = {True: r"(?:lands?)?", False: r"(?:spells?|cards?|pieces?)?"}  # By whether it is of lands.


class StandIn(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """This is the plain card that plays for a kind when there is no list."""

    type_line: str
    text: str
    cost: str = ""
    makes_mana: bool = False
    tapped: bool = False


class CountedKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """This is a kind of card that players count, such as fetch lands."""

    noun: str
    words: tuple[str, ...]
    cards: str  # A query in Scryfall's syntax.
    is_land: bool = False
    stand_in: StandIn | None = None


def kind_called(typed: str) -> CountedKind | None:
    """Return the kind that the words name, in the singular or the plural."""
    letters = _run_together(typed)
    return next((kind for kind, spellings in kinds().items() if spellings.fullmatch(letters)), None)


def name_behind(nickname: str) -> str | None:
    """Return the name of the card that goes by this nickname, or by its singular."""
    letters = _run_together(nickname)
    return nicknames().get(letters) or nicknames().get(letters.removesuffix("s"))


@cache
def kinds() -> dict[CountedKind, re.Pattern[str]]:
    """Return each kind, with the pattern of its spellings once they are run together."""
    entries = [msgspec.convert({"noun": noun, **entry}, CountedKind) for noun, entry in _load("kinds.toml").items()]
    return {kind: _spellings(kind) for kind in entries}


@cache
def nicknames() -> dict[str, str]:
    """Return a card's name for each nickname, which is run together."""
    return {_run_together(each): name for name, known_as in _load("nicknames.toml").items() for each in known_as}


def _spellings(kind: CountedKind) -> re.Pattern[str]:
    words = "|".join(map(_run_together, (kind.noun, *kind.words)))
    return re.compile(f"(?:{words})(?:e?s)?{NOUN_AFTER_A_KIND[kind.is_land]}")


def _run_together(words: str) -> str:
    return re.sub(r"[ .-]", "", name_key(words))


def _load(file_name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / file_name).read_text(encoding="utf-8"))
