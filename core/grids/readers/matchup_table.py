"""This module reads a table with one matchup or one match a row: a deck, its opponent, and a result."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from core.errors import InputError, quoted
from core.files.tables import Row
from core.grids import deck_names
from core.grids.grid import Grid
from core.grids.readers.cells import is_word, parse_figure
from core.grids.readers.headings import FIRST_SEAT, ME, OPPONENT, Column, Header, find_header
from core.grids.readers.results import SEATS, YES_OR_NO, Cells, as_told_by, is_outcome, read_result
from core.grids.readers.tally import DeckPairing, Sides, tally
from core.grids.records import RESULT_WORDS, WIN, Record

MOST_RESULTS = 200_000
GAMES_WON_IN_A_MATCH = {"0", "1", "2", "3"}
BYE = re.compile(r"\W*bye\W*|.* a bye", re.IGNORECASE)
NO_HEADINGS = Row(0, [])


def find_columns(sample: list[Row]) -> Header | None:
    """Say where the decks and the results are, if the rows list one matchup each."""
    header = find_header(sample)
    if header or not sample or not all(len(row.cells) > 2 and all(map(is_word, row.cells[:2])) for row in sample):
        return header
    decks = {Column.my_deck: 0, Column.their_deck: 1}
    results = [row.cells[2:] for row in sample]
    if all(len(cells) == 1 and (parse_figure(cells[0]) or is_outcome(cells[0])) for cells in results):
        return Header(NO_HEADINGS, decks | {Column.result: 2})
    if all(len(cells) == 2 and GAMES_WON_IN_A_MATCH.issuperset(cells) for cells in results):
        return Header(NO_HEADINGS, decks | {Column.wins: 2, Column.losses: 3})
    return None


def read(rows: Iterable[Row], header: Header, notes: list[str]) -> Grid:
    """Add up the rows under the header into a grid."""
    body = list(islice(_body(rows, header), MOST_RESULTS + 1))
    if len(body) > MOST_RESULTS:
        raise InputError(f"The table is over the limit of {MOST_RESULTS:,} results. Add up each matchup.")
    header = _with_lone_wins_as_result(header, body)
    header = _with_seats_as_winner(header, body)
    table = {row.line: header.cells(row) for row in body}
    if header.says(Column.their_deck, OPPONENT) and Column.my_player in header.places:
        _look_up_opponents(list(table.values()))
    return tally(_pairings(table, header), notes, _sides(header), header.unit)


def _body(rows: Iterable[Row], header: Header) -> Iterator[Row]:
    """Yield the rows of results, without titles, repeats of the header, remarks and totals."""
    headings = header.row.cells
    for row in rows:
        if row.line <= header.row.line or row.cells == headings or sum(map(bool, row.cells)) == 1:
            continue
        if headings and len(row.cells) > len(headings) and parse_figure(row.cells[len(headings)]):
            raise InputError(f"Line {row.line} has more cells than the header. Put quotes around any with a comma.")
        cells = header.cells(row)
        if not (deck_names.is_summary(cells[Column.my_deck]) or deck_names.is_summary(cells[Column.their_deck])):
            yield row


def _with_lone_wins_as_result(header: Header, body: list[Row]) -> Header:
    """Take a column such as "Won?" for the result, if it holds only yes and no and no column counts the losses."""
    places = dict(header.places)
    if Column.wins not in places or Column.losses in places:
        return header
    answers = {header.cells(row)[Column.wins].lower() for row in body}
    is_a_count = Column.played in places and all(map(str.isdecimal, answers - {""}))
    if is_a_count or not _are_yes_or_no(answers):
        return header
    places.setdefault(Column.result, places.pop(Column.wins))
    return replace(header, places=places)


def _with_seats_as_winner(header: Header, body: list[Row]) -> Header:
    """Take an event's result column for the winner, if it holds only seats such as 1 and 2, or A and B."""
    if Column.result not in header.places or _sides(header) is not Sides.two_seats:
        return header
    if not {header.cells(row)[Column.result].lower() for row in body} <= {"", "bye", "draw", *SEATS}:
        return header
    places = dict(header.places)
    places.setdefault(Column.winner, places.pop(Column.result))
    return replace(header, places=places)


def _are_yes_or_no(answers: set[str]) -> bool:
    return answers <= {"", "bye", *YES_OR_NO, *RESULT_WORDS}


def _look_up_opponents(table: list[Cells]) -> None:
    """Where the opponents are players who have rows of their own, put each one's deck in place of their name."""
    decks: dict[str, set[str]] = {}
    spellings: dict[str, str] = {}
    for cells in table:
        deck = spellings.setdefault(cells[Column.my_deck].casefold(), cells[Column.my_deck])
        decks.setdefault(cells[Column.my_player].casefold(), set()).add(deck)
    opponents = {cells[Column.their_deck].casefold() for cells in table} - {""}
    if len(opponents & decks.keys()) <= len(opponents & spellings.keys()):
        return
    for cells in table:
        opponent = cells[Column.their_deck]
        played = decks.get(opponent.casefold(), {""})
        if len(played) > 1:
            raise InputError(f"{quoted(opponent)} plays more than one deck. Add a column headed: Opponent deck")
        cells[Column.their_player], cells[Column.their_deck] = opponent, next(iter(played))


def _pairings(table: dict[int, Cells], header: Header) -> Iterator[DeckPairing]:
    answers = {cells.get(Column.result, "").lower() for cells in table.values()}
    yes_or_no = header.row is not NO_HEADINGS and _are_yes_or_no(answers)
    winner_first = header.lists_winner_first
    for line, cells in table.items():
        mine, theirs = cells[Column.my_deck], cells[Column.their_deck]
        if any(map(BYE.fullmatch, cells.values())):
            yield DeckPairing(line, mine, "", None)
            continue
        if winner_first:
            cells.pop(Column.winner, None)  # It names the winning player, which adds nothing.
        result = read_result(cells, line, yes_or_no)
        if winner_first:
            result = as_told_by(WIN, result) if isinstance(result, Record) else WIN
        players = cells.get(Column.my_player, "").casefold(), cells.get(Column.their_player, "").casefold()
        yield DeckPairing(line, mine, theirs, result, players if all(players) else ("", ""))


def _sides(header: Header) -> Sides:
    if header.says(Column.my_deck, f"{ME}|mine|me"):
        return Sides.mine_and_theirs
    has_both_players = {Column.my_player, Column.their_player} <= header.places.keys()
    if has_both_players or header.lists_winner_first or header.says(Column.my_deck, FIRST_SEAT):
        return Sides.two_seats
    return Sides.unstated
