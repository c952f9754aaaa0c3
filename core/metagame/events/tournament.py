"""This module reads the pairings in a tournament file, whose lists the decklist readers have read."""

from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from core.decklists.decklist import LONGEST_TITLE, one_line
from core.files.tables import is_workbook
from core.files.text import decode_text
from core.metagame.events.pairings import (
    Outcome,
    Pairing,
    UnclearResultError,
    agreed,
    check_match_count,
    is_bye,
    read_result,
)
from core.requests import Source


class Tournament(NamedTuple):
    format: str  # It is as the file gives it, in lower case.
    pairings: list[Pairing]


def read_tournament(source: Source) -> Tournament | None:
    """Return a file's format and pairings, or None if it is not a tournament file."""
    fields = _top_level(source)
    if "decks" not in fields or not fields.keys() & {"tournament", "rounds", "standings"}:
        return None
    about = _lower_keys(_decoded(fields.get("tournament")))
    pairings: list[Pairing] = []
    for number, each in enumerate(map(_lower_keys, _items(_decoded(fields.get("rounds")))), start=1):
        name = f"{number}. {_text(each.get('roundname') or each.get('name'))}"  # Names may repeat on a second day.
        matches = _items(each.get("matches"))
        check_match_count(len(pairings) + len(matches))
        pairings += [_pairing(name, _lower_keys(match)) for match in matches]
    return Tournament(_text(about.get("formats") or about.get("format")).lower(), pairings)


def _top_level(source: Source) -> dict[str, msgspec.Raw]:
    """Return the fields of a file that is one JSON object, without decoding what they hold."""
    if b"{" not in source.data or is_workbook(source):
        return {}
    text = decode_text(source)
    try:
        fields = msgspec.json.decode(text[text.find("{") : text.rfind("}") + 1], type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return {}
    return _lower_keys(fields)


def _pairing(round_name: str, match: dict[str, Any]) -> Pairing:
    players = [name for seat in ("player1", "player2") if not is_bye(name := _text(match.get(seat)))]
    first, second = [*players, "", ""][:2]
    result = _text(match.get("result"))
    if match.get("winner") or any(map(str.isalpha, result)):
        return Pairing(round_name, first, second, _outcome(_text(match.get("winner")) or result, first, second))
    return Pairing(round_name, first, second, _outcome(result))


@lru_cache(maxsize=256)
def _outcome(result: str, first: str = "", second: str = "") -> Outcome | None:
    """Read a result. Most are bare scores, which need no names and so are read only once."""
    try:
        return agreed(*read_result(result, first, second))
    except UnclearResultError:
        return None


def _decoded(raw: msgspec.Raw | None) -> Any:
    return None if raw is None else msgspec.json.decode(raw)


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _lower_keys(value: Any) -> dict[str, Any]:
    return {key.lower(): each for key, each in value.items()} if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    return _tidied(str(value)[: 4 * LONGEST_TITLE]) if isinstance(value, str | int | float) else ""


@lru_cache(maxsize=4_096)
def _tidied(text: str) -> str:
    """Put a name or a score on one line. Each comes again in every round."""
    return one_line(text, LONGEST_TITLE)
