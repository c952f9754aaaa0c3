"""This module joins one event's pairings to its lists, and counts and names whatever cannot be joined."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from core.cards.matching import nearest_names
from core.cards.names import name_key
from core.metagame.events.draft import draft_rounds
from core.metagame.events.pairings import Outcome, Pairing
from core.metagame.events.players import match_players
from core.metagame.events.repeats import each_match_once
from core.reporting.result import Doubt
from core.reporting.wording import clipped, listed, plural

NAMES_SHOWN = 6
DOUBTFUL_SHARE = 0.1  # Losing more of the matches than this could change the answer.
NEAR_SPELLING = 80


class Match(NamedTuple):
    """This is a match between two lists, by their numbers."""

    first: int
    second: int
    outcome: Outcome


@dataclass
class LeftOut:
    """This counts, over all events, the rows that did not become matches."""

    counts: Counter[str] = field(default_factory=Counter)
    names: dict[str, dict[str, None]] = field(default_factory=dict)  # The players behind each count.
    perhaps_twice: list[str] = field(default_factory=list)  # These were kept, though they may be repeats.

    def add(self, reason: str, *players: str, count: int = 1) -> None:
        if count:
            self.counts[reason] += count
            self.names.setdefault(reason, {}).update(dict.fromkeys(players))

    def notes(self, joined: int) -> Iterator[str]:
        """Yield a sentence for each reason. One that cost many matches is a doubt."""
        for reason, count in self.counts.items():
            one, many, harmless = REASONS[reason]
            players = listed(self.names[reason], most=NAMES_SHOWN)
            note = f"Left out {plural(count, one, many)}" + (f": {players}." if players else ".")
            yield note if harmless or count <= DOUBTFUL_SHARE * (joined + count) else Doubt(note)
        if self.perhaps_twice:
            pairs = listed([clipped(pair, 60) for pair in self.perhaps_twice], most=2)
            yield Doubt(f"Counted {pairs} as rematches. If both players reported one match, add a Round column.")


REASONS = {
    "bye": ("bye", "byes", True),
    "repeat": ("row that repeats a match", "rows that repeat a match", True),
    "draft": ("draft match", "draft matches", True),
    "drafter": ("match of a player with only a draft deck", "matches of players with only a draft deck", True),
    "no_result": ("match with no result", "matches with no result", False),
    "no_list": ("match of a player with no list", "matches of players with no list", False),
    "two_lists": ("match of a player with several lists", "matches of players with several lists", False),
    "conflict": ("match whose rows disagree", "matches whose rows disagree", False),
    "self": ("match of a player against themself", "matches of players against themselves", False),
}


def join(
    pairings: Sequence[Pairing], titles: Mapping[int, str], draft: Collection[int], left_out: LeftOut, *, typed: bool
) -> list[Match]:
    """Return an event's matches between the lists with these titles. People's `typed` names are matched loosely."""
    players = dict.fromkeys(name for pairing in pairings for name in (pairing.first, pairing.second) if name)
    candidates = match_players(players, titles, loosely=typed)
    lists = {player: [each for each in numbers if each not in draft] for player, numbers in candidates.items()}
    drafters = {player for player, numbers in lists.items() if not numbers}
    limited = draft_rounds(pairings, drafters, has_draft=any(number in draft for number in titles))
    unknown = _with_suggestions([player for player in players if player not in lists], titles, lists, typed)

    person = {player: lists[player][0] if len(lists.get(player, ())) == 1 else name_key(player) for player in players}
    played = [pairing for pairing in pairings if pairing.second]
    distinct, disputed, perhaps_twice = each_match_once(played, person)
    left_out.perhaps_twice += [f"{each.first} v {each.second}" for each in perhaps_twice]
    left_out.add("bye", count=len(pairings) - len(played))
    left_out.add("repeat", count=len(played) - len(distinct) - sum(map(len, disputed)))
    for rows in disputed:
        left_out.add("conflict", f"{rows[0].first} v {rows[0].second}")

    matches = []
    for pairing in distinct:
        both = pairing.first, pairing.second
        if pairing.round in limited:
            left_out.add("draft")
        elif missing := [unknown[player] for player in both if player in unknown]:
            left_out.add("no_list", *missing)
        elif drafting := [player for player in both if player in drafters]:
            left_out.add("drafter", *drafting)
        elif unsure := [player for player in both if len(lists[player]) > 1]:
            left_out.add("two_lists", *unsure)
        elif lists[pairing.first] == lists[pairing.second]:
            left_out.add("self", pairing.first)
        elif pairing.outcome is None:
            left_out.add("no_result", " v ".join(both))
        else:
            matches.append(Match(lists[pairing.first][0], lists[pairing.second][0], pairing.outcome))
    return matches


def _with_suggestions(
    unknown: list[str], titles: Mapping[int, str], lists: Mapping[str, list[int]], typed: bool
) -> dict[str, str]:
    """Return how to name each player who has no list: with the title of an unclaimed one that is spelt alike."""
    shown = {player: clipped(player, 40) for player in unknown}
    if typed and unknown:
        claimed = {number for numbers in lists.values() for number in numbers}
        unclaimed = {name_key(title): title for number, title in titles.items() if number not in claimed}
        for player in unknown[:NAMES_SHOWN]:
            for near in nearest_names(name_key(player), unclaimed, cutoff=NEAR_SPELLING):
                shown[player] += f" (is that {clipped(unclaimed[near], 40)}?)"
    return shown
