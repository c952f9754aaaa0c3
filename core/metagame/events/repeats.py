"""This module counts each match once, though files give draws twice and many sheets have a row for each player."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from core.metagame.events.pairings import Outcome, Pairing

BOTH_SIDES_SHARE = 0.7  # A sheet has a row for each player if this many of its meetings are told from both sides.

Person = int | str  # It is the same for every spelling of one player's name.


class MeetingRows(NamedTuple):
    """This holds the rows of two players, parted by which of the two is written first."""

    ours: list[Pairing]
    theirs: list[Pairing]

    @property
    def rows(self) -> list[Pairing]:
        return self.ours + self.theirs

    @property
    def outcomes(self) -> tuple[Counter[Outcome], Counter[Outcome]]:
        """Count how it went for our player, by our rows and by theirs."""
        ours = Counter(row.outcome for row in self.ours if row.outcome is not None)
        return ours, Counter(row.outcome.reversed for row in self.theirs if row.outcome is not None)

    @property
    def sides_agree(self) -> bool:
        """Tell whether the player with fewer rows only repeats the other."""
        ours, theirs = self.outcomes
        return ours <= theirs or theirs <= ours


class Counted(NamedTuple):
    distinct: list[Pairing]  # There is one for each match.
    disputed: list[list[Pairing]]  # These are the rows of each match whose rows disagree.
    perhaps_twice: list[Pairing]  # Each was counted as a rematch, but could be the other player's report.


def each_match_once(pairings: Sequence[Pairing], person: Mapping[str, Person]) -> Counted:
    """Sort the rows into matches.

    Two players meet once in a round. With no rounds they may meet often, so their rows repeat each other only if the
    sheet as a whole has a row for each player.
    """
    meetings = _meetings(pairings, person)
    has_both_sides = _has_both_sides(meetings.values(), person)
    if has_both_sides:  # A row whose round is mistyped is then left alone, and so is the row that it repeats.
        alone = {each.ours[0] for each in meetings.values() if len(each.rows) == 1}
        meetings = _meetings(pairings, person, without_rounds=alone)

    distinct, disputed, perhaps_twice = counted = Counted([], [], [])
    for (round_name, _), meeting in meetings.items():
        rows = meeting.rows
        if len(rows) == 1 or not (round_name or has_both_sides):
            distinct += rows
            if meeting.theirs and all(meeting.outcomes) and meeting.sides_agree:
                perhaps_twice.append(meeting.ours[0])
        elif round_name and len(set().union(*meeting.outcomes)) <= 1:
            distinct.append(max(rows, key=lambda row: row.outcome is not None))
        elif not round_name and meeting.sides_agree:
            distinct += max(meeting, key=lambda side: sum(row.outcome is not None for row in side))
        else:
            disputed.append(rows)
    return counted


def _meetings(
    pairings: Sequence[Pairing], person: Mapping[str, Person], without_rounds: Collection[Pairing] = ()
) -> dict[tuple[str, frozenset[Person]], MeetingRows]:
    """Gather the rows of each pair of players in each round. The rows in `without_rounds` have none."""
    meetings: dict[tuple[str, frozenset[Person]], MeetingRows] = {}
    for row in pairings:
        first = person[row.first]
        key = "" if row in without_rounds else row.round, frozenset((first, person[row.second]))
        meeting = meetings.setdefault(key, MeetingRows([], []))
        is_ours = not meeting.ours or person[meeting.ours[0].first] == first
        (meeting.ours if is_ours else meeting.theirs).append(row)
    return meetings


def _has_both_sides(meetings: Collection[MeetingRows], person: Mapping[str, Person]) -> bool:
    """Tell whether matches are mostly told twice. A player who has no rows at all could not have told theirs."""
    reporters = {person[side[0].first] for meeting in meetings for side in meeting if side}
    possible = [meeting for meeting in meetings if person[meeting.ours[0].second] in reporters]
    told_twice = sum(1 for meeting in possible if meeting.theirs and meeting.sides_agree)
    return told_twice > BOTH_SIDES_SHARE * len(possible)
