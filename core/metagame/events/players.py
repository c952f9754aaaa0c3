"""This module finds the list of each player that an event's pairings name."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping

from core.cards.names import name_key

TITLE_PARTS = re.compile(r" [-–—|/] |[:()\[\]]|^\d+[.)] | by ")
# Pairings show pronouns, a record or points beside a name.
STANDING = re.compile(r"\b(?:he|she|they)/\w+|[(\[](?:\d+-\d+(?:-\d+)?|\d+ ?(?:pts?|points?))[)\]]", re.I)
# Anything else in brackets may be a deck, or may tell two players apart. "(W)" is a result, and so it stays.
REMARK = re.compile(r"[(\[](?!(?:[wld]|w[io]n|winner|los[st])[)\]])[^()\[\]]*[)\]]", re.I)


def name_words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name_key(name))


def plainer_names(players: Collection[str], titles: Mapping[int, str]) -> dict[str, str]:
    """Return a name that finds a list for each player whose own does not: one without remarks, or a whole name.

    Names that only a remark tells apart are left alone, and so is a first name that could be another player's.
    """
    bare = {player: _without(REMARK, _without(STANDING, player)) for player in players}
    spellings = {_without(STANDING, player).casefold(): name.casefold() for player, name in bare.items()}
    people = Counter(spellings.values())
    found = match_players({*players, *bare.values()} - {""}, titles, loosely=True)
    taken = {number for numbers in found.values() for number in numbers}
    by_first_word: dict[str, list[int]] = {}
    for number, title in titles.items():
        for word in name_words(title)[:1]:
            by_first_word.setdefault(word, []).append(number)

    plainer = {}
    for player, name in bare.items():
        if player in found or people[name.casefold()] > 1:
            continue
        fitting = by_first_word.get(" ".join(name_words(name)), [])
        if name in found:
            plainer[player] = name
        elif len(fitting) == 1 and fitting[0] not in taken:
            plainer[player] = titles[fitting[0]]
    return plainer


def _without(pattern: re.Pattern[str], name: str) -> str:
    return " ".join(pattern.sub(" ", name).split())


def match_players(players: Collection[str], titles: Mapping[int, str], *, loosely: bool) -> dict[str, list[int]]:
    """Return the lists that each player could have, by the closest way in which any list's title fits.

    A misspelt name is never corrected: "Player 12" and "Player 13" are two people.
    """
    ways = [_as_written, _in_any_case, _in_any_order, _as_part_of_a_title] if loosely else [_as_written, _in_any_case]
    found: dict[str, list[int]] = {}
    free = dict(titles)
    for way in ways:
        waiting = [player for player in players if player not in found]
        if not waiting:
            break
        lists: dict[str, list[int]] = {}
        for number, title in free.items():
            for key in way(title):
                lists.setdefault(key, []).append(number)
        key_of: Callable[[str], Iterable[str]] = _in_any_order if way is _as_part_of_a_title else way
        found |= {player: lists[key] for player in waiting for key in key_of(player) if key in lists}
        if way is _in_any_order:  # "Ana" does not get the list "Ana (B)" if that is someone's whole name.
            taken = {number for numbers in found.values() for number in numbers}
            free = {number: title for number, title in free.items() if number not in taken}
    return found


def _as_written(name: str) -> set[str]:
    return {name}


def _in_any_case(name: str) -> set[str]:
    return {name_key(name)}


def _in_any_order(name: str) -> set[str]:
    """Make "Silva, Ana", "@ana_silva" and "Ana Silva" one key."""
    return {" ".join(sorted(name_words(name)))} - {""}


def _as_part_of_a_title(title: str) -> set[str]:
    """Return the keys of the parts of a title such as "Ana Silva - Burn (5-0)"."""
    return {
        key for part in TITLE_PARTS.split(title) for key in _in_any_order(part) if not key.replace(" ", "").isdigit()
    }
