"""This module tells from a results sheet's headings where each row keeps its matches."""

import re
from collections.abc import Sequence
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from core.cards.names import name_key

SEPARATORS = "\t;|,"
ROUND_TITLE = re.compile(r"\W*(?:(?:round|rnd|rd|r) ?\d+|(?:quarter|semi)?[ -]?finals?|top ?\d+|draft)\b.{0,40}", re.I)
SEAT_WORD = r"(?:player|p|participant|competitor|seat|name|team) ?"
ONE = rf"{SEAT_WORD}(?:1|a|one)|home|me|my|you"
TWO = rf"{SEAT_WORD}(?:2|b|two)|away|opponents?|opp|versus|vs|against|play(?:ed)?(?: against)?"
NAME = r"(?:(?:discord|mtgo|arena|full|display) )?(?:user ?)?name"
GAMES = r"(?:game wins|games won|wins|won|score|games|gw)"
ROUND_NUMBER = re.compile(r"\b(?:round|rnd|rd|r|match) ?(\d{1,2})\b")
# Without these words, a form's question is a heading: "Who was your opponent?" becomes "opponent".
QUESTION_WORDS = re.compile(
    r"\b(?:what|which|who(?! won| lost)|how many|is|was|were|did|it a|it|(?:of |in )?(?:the|this|your) match$"
    r"|the|this|your?)\b"
)


class SheetColumn(Enum):
    """Each kind of column has the pattern of its headings for its value."""

    round = r"(?:round|rnd|rd|r)(?: (?:number|no|name))?"
    session = r"day|week|event|tournament|stage|phase"  # Round 1 may come again in another of these.
    date = r"date|date played|timestamp"
    first = rf"(?:{ONE}|player|participant|competitor|user)(?: ?{NAME})?|{NAME}"
    second = rf"(?:{TWO})(?: ?{NAME})?"
    both = r"players(?: teams)?|competitors|match(?: ?up)?|pairing"  # Its cells are like "Ana vs Ben".
    winner = rf"(?:match )?winner(?: {NAME})?|winning player|won by|who won|victor"
    loser = rf"(?:match )?loser(?: {NAME})?|losing player|who lost"
    first_games = rf"(?:{ONE}|player|winner) ?{GAMES}|{GAMES} ?(?:1|a|{ONE})|game wins|games w[oi]n|wins|gw|w"
    second_games = (
        rf"(?:{TWO}|loser) ?{GAMES}|{GAMES} ?(?:2|b|{TWO})(?: w[oi]n)?|game losses|games los[te]|losses|lost|gl|l"
    )
    drawn_games = r"(?:game )?(?:draws|ties)|games drawn|drawn|gd|d"
    is_draw = r"draw|tie"
    result = (
        rf"(?:(?:match|final|{ONE}|player) )?(?:results?|outcome)(?: string)?|w l(?: d)?|win loss(?: draw)?|won|win"
    )
    score = r"(?:match |game |final )?score|games|game (?:record|results?)"


HEADINGS = {column: re.compile(column.value) for column in SheetColumn}
RESULT_COLUMNS = (SheetColumn.winner, SheetColumn.loser, SheetColumn.result, SheetColumn.score)
SEATS = (
    (SheetColumn.first, SheetColumn.second),
    (SheetColumn.winner, SheetColumn.loser),
    (SheetColumn.winner, SheetColumn.second),
)


class MatchColumns(NamedTuple):
    """These are the columns of one match in a row. A row has several if each round has columns of its own."""

    places: dict[SheetColumn, int]
    round: str = ""
    one_cell: bool = False  # The opponent's cell holds the result too, as in "W 2-1 vs Ana".

    @property
    def seats(self) -> tuple[SheetColumn, ...]:
        """Return the columns of the two players, or nothing if there are not two."""
        return next((seats for seats in SEATS if self.places.keys() >= set(seats)), ())

    @property
    def has_result(self) -> bool:
        counts_games = {SheetColumn.first_games, SheetColumn.second_games} <= self.places.keys()
        return self.one_cell or counts_games or any(column in self.places for column in RESULT_COLUMNS)


def find_columns(headings: Sequence[str]) -> list[MatchColumns]:
    """Return the columns of each match in a row, or nothing if the headings do not name two players."""
    plain = [_plain(heading) for heading in headings]
    whole_row = MatchColumns(_places(dict(enumerate(plain))))
    rounds = _columns_by_round(plain)
    if rounds and SheetColumn.first in whole_row.places and not whole_row.seats:
        player = {SheetColumn.first: whole_row.places[SheetColumn.first]}
        return [each._replace(places=each.places | player) for each in rounds]
    if whole_row.seats:
        return _tables_side_by_side(plain, whole_row) or [whole_row]
    return [whole_row] if SheetColumn.both in whole_row.places and whole_row.has_result else []


def is_round_title(cells: Sequence[str]) -> bool:
    """Tell whether a row holds nothing but words such as "Round 2" or "Top 8"."""
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 and bool(ROUND_TITLE.fullmatch(filled[0]))


def _plain(heading: str) -> str:
    """Return a heading as lower-case words, without a remark in brackets such as "(W-L-D)"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:100])
    words = re.findall(r"[^\W_]+", re.sub(r"\([^()]{3,}\)|['’][sS]\b", "", spaced))
    whole = name_key(" ".join(words))
    return " ".join(QUESTION_WORDS.sub("", whole).split()) or whole


def _places(headings: dict[int, str]) -> dict[SheetColumn, int]:
    """Return where each kind of column is. A heading that stands twice is the first player's, then the second's."""
    found: dict[SheetColumn, list[int]] = {}
    for place, heading in headings.items():
        if column := next((column for column, pattern in HEADINGS.items() if pattern.fullmatch(heading)), None):
            found.setdefault(column, []).append(place)

    def stands_twice(column: SheetColumn) -> bool:
        return len(found.get(column, ())) == 2 and len({headings[place] for place in found[column]}) == 1

    if stands_twice(SheetColumn.first) and SheetColumn.second not in found:
        found[SheetColumn.second] = found[SheetColumn.first][1:]
    for column in (SheetColumn.score, SheetColumn.first_games):
        if stands_twice(column):
            is_backward = found.get(SheetColumn.second, [len(headings)]) < found.get(SheetColumn.first, [])
            first, second = sorted(found.pop(column), reverse=is_backward)
            found[SheetColumn.first_games], found[SheetColumn.second_games] = [first], [second]
    if SheetColumn.second_games in found and SheetColumn.first_games not in found:
        # Beside "Opponent score" or "Lost", a plain "Score" or "Won" counts the first player's games.
        for column in (SheetColumn.score, SheetColumn.result):
            if column in found and headings[found[column][0]] in ("score", "games", "won"):
                found[SheetColumn.first_games] = found.pop(column)
                break
    if (
        SheetColumn.second in found and len(found[SheetColumn.second]) > 1
    ):  # A column headed "vs" may only hold that word.
        found[SheetColumn.second].sort(key=lambda place: headings[place] in ("vs", "versus"))
    return {column: places[0] for column, places in found.items()}


def _tables_side_by_side(headings: Sequence[str], whole_row: MatchColumns) -> list[MatchColumns]:
    """Part a row wherever its first heading comes again, if every part then holds a match."""
    leftmost = headings[min(whole_row.places.values())]
    starts = [place for place, heading in enumerate(headings) if heading == leftmost]
    spans = (range(start, end) for start, end in pairwise([*starts, len(headings)]))
    tables = [MatchColumns(_places({place: headings[place] for place in span})) for span in spans]
    return tables if all(table.seats and table.has_result for table in tables) else []


def _columns_by_round(headings: Sequence[str]) -> list[MatchColumns]:
    """Find columns such as "R1 opponent" and "R1 result", "Opponent 1" and "Result 1", or just "Round 1"."""
    by_round: dict[str, dict[int, str]] = {}
    for place, heading in enumerate(headings):
        if number := ROUND_NUMBER.search(heading):
            by_round.setdefault(number[1], {})[place] = ROUND_NUMBER.sub("", heading).strip()
        elif numbered := re.fullmatch(r"(opponent|opp|result|score) ?(\d{1,2})", heading):
            by_round.setdefault(numbered[2], {})[place] = numbered[1]
    rounds = []
    for name, own in by_round.items():
        places = _places({place: heading or "opponent" for place, heading in own.items()})
        if SheetColumn.second in places:
            columns = MatchColumns(places, name)
            rounds.append(columns._replace(one_cell=not columns.has_result))
    return rounds
