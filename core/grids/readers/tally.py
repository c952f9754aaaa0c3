"""This module adds up a list of matchups, or a log of matches, into a grid.

A record counts for both of its decks, whichever is written first, and a mirror is 50%. A table that gives each result
from both sides is counted once. A percentage is used as typed, for the deck that is written first.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from core import limits
from core.errors import InputError, quoted
from core.grids import deck_names
from core.grids.grid import Grid
from core.grids.readers.cells import Figure, Number, to_cells
from core.grids.readers.results import MOST_GAMES
from core.grids.records import NO_GAMES, Record, add_records
from core.reporting.wording import plural

MOST_WINS_IN_A_MATCH = 3  # A longer record is a total of several matches.
NO_DECK = {"", "bye", "-", "--", "–", "—", "?", "n/a"}
EVEN = Number(50, percent=True)

Matchup = tuple[str, str]


class Sides(Enum):
    """This is what a table's headings say about its two columns of decks."""

    mine_and_theirs = auto()  # One player's log, whose own decks are in the first.
    two_seats = auto()  # An event's pairings, in which either deck may come first.
    unstated = auto()


class DeckPairing(NamedTuple):
    """These are one line's two decks, with its result for the first of them."""

    line: int
    mine: str
    theirs: str
    result: Figure | None
    players: tuple[str, str] = ("", "")


class Meeting(NamedTuple):
    """A Meeting is two decks in the order written, with their players if the table names both."""

    decks: Matchup
    players: tuple[str, str]

    def reversed(self) -> "Meeting":
        return Meeting(self.decks[::-1], self.players[::-1])


def tally(lines: Iterable[DeckPairing], notes: list[str], sides: Sides = Sides.unstated, unit: str = "") -> Grid:
    """Return the grid that the lines add up to. `unit` is "games" or "matches" if the table says which it counts."""
    pairings = _with_both_decks(lines, notes)
    if not pairings:
        raise InputError("The table lists no matchups. Under the header, write lines such as: Burn, Tron, 18, 7")
    chances = _typed_chances(pairings)
    records = [pairing.result for pairing in pairings if isinstance(pairing.result, Record)]
    figures: dict[Matchup, Figure] = {}
    mine = list(dict.fromkeys(pairing.mine for pairing in pairings))
    theirs = list(dict.fromkeys(pairing.theirs for pairing in pairings))
    if records:
        are_totals = any(max(record.wins, record.losses) > MOST_WINS_IN_A_MATCH for record in records)
        notes.append(_describe_unit(records, unit, are_totals))
        figures = _pool_records(pairings, are_totals, notes)
        if not chances and _is_one_metagame(pairings, sides, are_totals):
            mine = theirs = list(dict.fromkeys(mine + theirs))
    if max(len(mine), len(theirs)) > limits.GRID_DECKS:
        raise deck_names.too_many_decks()
    figures |= chances
    cells = to_cells([None, *figures.values()], notes)
    rows = tuple(tuple(cells[figures.get((row, column))] for column in theirs) for row in mine)
    return Grid(tuple(mine), tuple(theirs), rows)


def _with_both_decks(lines: Iterable[DeckPairing], notes: list[str]) -> list[DeckPairing]:
    """Leave out the byes, and spell each deck as it was first spelt."""
    by_text: dict[str, str] = {}
    by_key: dict[str, str] = {}

    def spelling(text: str, line: int) -> str:
        if text not in by_text:
            name = deck_names.checked_name(text, f"Line {line}")
            by_text[text] = "" if name.casefold() in NO_DECK else by_key.setdefault(deck_names.key(name), name)
            if len(by_key) > 2 * limits.GRID_DECKS:
                raise deck_names.too_many_decks()
        return by_text[text]

    pairings, left_out = [], []
    for line, my_text, their_text, result, players in lines:
        mine, theirs = spelling(my_text, line), spelling(their_text, line)
        if mine and theirs:
            pairings.append(DeckPairing(line, mine, theirs, result, players))
        elif isinstance(result, Number) or (result and max(result.wins, result.losses) > MOST_WINS_IN_A_MATCH):
            raise InputError(f"Line {line} lacks a deck's name. Give both decks, such as: Burn, Tron, 18, 7")
        else:
            left_out.append(line)
    if left_out:
        count = plural(len(left_out), "line")
        notes.append(f"Left out {count} with a bye or a missing deck, starting at line {left_out[0]}.")
    return pairings


def _typed_chances(pairings: list[DeckPairing]) -> dict[Matchup, Number]:
    """Return the percentages, refusing a matchup that has one and also another figure."""
    first: dict[Matchup, Figure] = {}
    for line, mine, theirs, result, _ in pairings:
        if result is None:
            continue
        earlier = first.setdefault((mine, theirs), result)
        both_records = isinstance(earlier, Record) and isinstance(result, Record)
        same_chance = isinstance(earlier, Number) and isinstance(result, Number) and earlier.value == result.value
        if not (both_records or same_chance):
            raise InputError(
                f"Line {line} gives {quoted(mine)} against {quoted(theirs)} a second, different figure. "
                "Keep one, or write both as records, such as 14-6, which add up."
            )
    return {matchup: figure for matchup, figure in first.items() if isinstance(figure, Number)}


def _describe_unit(records: list[Record], unit: str, are_totals: bool) -> str:
    """Say whether games or matches were counted."""
    if unit:
        return f"Counted {unit}, as the headings say."
    if are_totals:
        return "Counted wins and losses as written. Nothing says whether they are games or matches."
    single = [sum(record) == 1 for record in records if record.decided]
    if all(single):
        return "Counted matches: each line is one win, loss or draw."
    bare_wins = " A lone win is one game." if any(single) else ""
    return f"Counted games: a score of 2-1 is two wins and a loss.{bare_wins}"


def _pool_records(pairings: list[DeckPairing], are_totals: bool, notes: list[str]) -> dict[Matchup, Figure]:
    """Return each matchup's record from both sides, with every result counted for both of its decks."""
    written: dict[Meeting, list[Record]] = {}
    mirrors: dict[Matchup, Figure] = {}
    for _, mine, theirs, result, players in pairings:
        if isinstance(result, Record) and mine == theirs:
            mirrors[mine, theirs] = EVEN
        elif isinstance(result, Record):
            written.setdefault(Meeting((mine, theirs), players), []).append(result)
    totals = {meeting: add_records(records) for meeting, records in written.items()}
    repeated = _given_from_both_sides(totals, are_totals)

    pooled: dict[Matchup, Record] = {}
    for meeting, record in totals.items():
        views = [(meeting.decks, record)]
        if meeting not in repeated:
            views.append((meeting.reversed().decks, record.reversed()))
        for matchup, view in views:
            pooled[matchup] = add_records([pooled.get(matchup, NO_GAMES), view])
            if max(pooled[matchup]) > MOST_GAMES:
                raise InputError(f"The record of {quoted(matchup[0])} is over the limit of {MOST_GAMES:,} games.")

    if repeated:
        notes.append("Results that are listed from both sides were counted once. A mirror is 50%.")
    else:
        lines = plural(sum(map(len, written.values())), "line")
        notes.append(f"Added up {lines}, counting each for both of its decks. A mirror is 50%.")
    return mirrors | pooled


def _given_from_both_sides(totals: dict[Meeting, Record], are_totals: bool) -> set[Meeting]:
    """Return the meetings whose results the table gives twice, once for each deck."""
    in_both_orders = [meeting for meeting in totals if meeting.reversed() in totals]
    reverses = {meeting for meeting in in_both_orders if totals[meeting.reversed()] == totals[meeting].reversed()}
    # Single matches often look like reverses by chance, so all must be. Long records and named players hardly ever do.
    if are_totals:
        convincing = 2 * len(reverses) > len(in_both_orders)
    elif any(all(meeting.players) for meeting in totals):
        convincing = 2 * len(reverses) > len(totals)
    else:
        convincing = len(reverses) == len(totals)
    return reverses if convincing else set()


def _is_one_metagame(pairings: list[DeckPairing], sides: Sides, are_totals: bool) -> bool:
    """Tell whether either player could bring any of the decks, so that the grid is square."""
    if sides is not Sides.unstated:
        return sides is Sides.two_seats
    matchups = {(pairing.mine, pairing.theirs) for pairing in pairings}
    mine, theirs = (set(side) for side in zip(*matchups, strict=True))
    is_a_grid_written_out = are_totals and len(matchups) == len(mine) * len(theirs)
    return len(mine) > 1 and not mine.isdisjoint(theirs) and not is_a_grid_written_out
