"""This module tells from the headings what each column holds, in a table with one matchup or one match a row."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from core.files.tables import Row
from core.grids import deck_names
from core.grids.readers.cells import is_word, parse_figure

MOST_HEADINGS = 40
ROWS_TO_CONFIRM = 5  # The first rows under a header may be byes.
JOINED_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=\d)|(?<=\d)(?=[A-Za-z])")  # As in "Player1Deck".


class Column(Enum):
    """This is what a column can hold. "My" is the side from which the result is told."""

    my_deck = auto()
    their_deck = auto()
    my_player = auto()
    their_player = auto()
    wins = auto()
    losses = auto()
    draws = auto()
    played = auto()
    score = auto()
    result = auto()
    win_rate = auto()
    winner = auto()
    game_1 = auto()
    game_2 = auto()
    game_3 = auto()


def _owned(owner: str, thing: str) -> str:
    """Return a pattern for both word orders, such as "opponent deck" and "deck 2"."""
    return rf"(?:{owner}) ?(?:{thing})|(?:{thing}) ?(?:{owner})"


ME = "my|our|your|hero"
FIRST_SEAT = "(?:p |player |team |deck )?[1a]|home"
SECOND_SEAT = "(?:p |player |team |deck )?[2b]|away"
FIRST = f"{ME}|{FIRST_SEAT}|player"
SECOND = f"opps?|oppo|opponents?|opposing|their|enemy|villain|vs|other|{SECOND_SEAT}"
WINNER, LOSER = "winners?|winning", "losers?|losing"
DECK = "(?:deck|archetype)(?: name| played)?"
OPPONENT = "opp|opponent|villain"
WINS = "(?:(?:games?|match|matches) )?(?:wins|won)|score|games"
OWN = rf"(?:(?:{FIRST}|match|matches|games?|total|deck) )?"

# Each column takes the first free heading that fits its patterns, of which the surest comes first.
DECK_AND_RESULT_HEADINGS = {
    Column.their_deck: (
        _owned(SECOND, DECK),
        _owned(LOSER, DECK),
        "vs|versus|against|theirs|them|matchup|column",
        OPPONENT,
        LOSER,
    ),
    Column.my_deck: (_owned(FIRST, DECK), DECK, _owned(WINNER, DECK), "mine|me|hero|row"),
    Column.losses: (OWN + "(?:losses|loses|loss|lost|l)", _owned(f"{SECOND}|{LOSER}", WINS)),
    Column.wins: (OWN + "(?:wins|won|w)", _owned(f"{FIRST}|{WINNER}", WINS), "win"),
    Column.draws: (OWN + "(?:draws?|drawn|ties?|d)",),
    Column.played: ("(?:total )?(?:games|matches)(?: played)?|total|played|n",),
    Column.score: (OWN + "(?:record|w l(?: [dt])?|win loss)", OWN + "score"),
    Column.result: (OWN + "(?:results?|outcome)",),
    Column.win_rate: (OWN + "(?:win ?(?:rate|pct|percent|percentage|chance)(?: percent)?|wr|percent|rate|chance)",),
    Column.winner: (f"(?:match |game )?winner|victor|won by|who won|{_owned(WINNER, DECK)}",),
    Column.game_1: ("(?:g|game) 1(?: result)?",),
    Column.game_2: ("(?:g|game) 2(?: result)?",),
    Column.game_3: ("(?:g|game) 3(?: result)?",),
}
PLAYER_HEADINGS = {
    Column.their_player: (f"(?:{SECOND})(?: name| player)?",),
    Column.my_player: (f"(?:{FIRST}|pilot|name)(?: name| player)?",),
}
RESULT_COLUMNS = {Column.wins, Column.score, Column.result, Column.win_rate, Column.winner, Column.game_1}
DECK_COLUMNS = (Column.my_deck, Column.their_deck)


@dataclass(frozen=True)
class Header:
    """A Header says where each column is, and what the headings say about the table.

    A table with no header has line 0.
    """

    row: Row
    places: dict[Column, int]

    def cells(self, row: Row) -> dict[Column, str]:
        """Return the row's text in each column that the table has."""
        return {column: row.cells[at] if at < len(row.cells) else "" for column, at in self.places.items()}

    def says(self, column: Column, words: str) -> bool:
        """Tell whether a column's heading has a word that fits the pattern."""
        heading = self.cells(self.row).get(column, "")
        return re.search(rf"\b(?:{words})\b", _plain(heading)) is not None

    @property
    def lists_winner_first(self) -> bool:
        return self.says(Column.my_deck, WINNER) and self.says(Column.their_deck, LOSER)

    @property
    def unit(self) -> str:
        """Return "games" or "matches" if the headings say which of them the table counts, or else nothing."""
        counts = (Column.wins, Column.losses, Column.played) if Column.wins in self.places else ()
        for column in counts:
            if self.says(column, "games?"):
                return "games"
            if self.says(column, "match(?:es)?"):
                return "matches"
        row_is_a_game = any(re.fullmatch("game(?: result| winner| number| no)?", _plain(c)) for c in self.row.cells)
        return "games" if row_is_a_game else ""


def find_header(sample: list[Row]) -> Header | None:
    """Return the first row whose headings name two decks and a result, if rows of decks follow it."""
    for at, row in enumerate(sample[:-1]):
        if any(map(parse_figure, row.cells)):
            continue
        below = sample[at + 1 : at + 1 + ROWS_TO_CONFIRM]
        header = Header(row, _place_columns(row, below[0]))
        has_result = header.lists_winner_first or not RESULT_COLUMNS.isdisjoint(header.places)
        if has_result and any(_names_two_decks(header.cells(each)) for each in below):
            return header
    return None


def _names_two_decks(cells: dict[Column, str]) -> bool:
    return all(cells.get(column) and not parse_figure(cells[column]) for column in DECK_COLUMNS)


def _place_columns(row: Row, below: Row) -> dict[Column, int]:
    headings: list[str] = []
    for heading in map(_plain, row.cells[:MOST_HEADINGS]):
        # In "Player, Deck, Player, Deck", the repeats are the second seat's.
        headings.append(f"{heading} 2" if heading and heading in headings else heading)
    places: dict[Column, int] = {}
    _claim(DECK_AND_RESULT_HEADINGS, headings, places)

    if Column.my_deck not in places and Column.winner in places and Column.their_deck in places:
        places[Column.my_deck] = places.pop(Column.winner)  # "Winner, Loser" are the decks themselves.
    if Column.losses in places and Column.wins not in places and Column.score in places:
        places[Column.wins] = places.pop(Column.score)  # "Score, Opponent score" are two counts.

    unclaimed = [at for at, cell in enumerate(below.cells) if cell and at not in places.values()]
    missing = [column for column in DECK_COLUMNS if column not in places]
    # Under headings of any wording, the decks are the only words. A grid with totals has other figures.
    only_words = len(below.cells) >= len(row.cells) and all(is_word(below.cells[at]) for at in unclaimed)
    # The W that ends the first row of a log with no header is not a heading for wins.
    ends_a_match = len(missing) == 2 and headings[2:] in (["w"], ["win"], ["won"])
    if only_words and not ends_a_match and len(unclaimed) == len(missing):
        places.update(zip(missing, unclaimed, strict=True))

    for at in set(range(1, len(headings))).difference(places.values()):
        # In "Opponent, Deck", the opponent is a person.
        after_opponent = places.get(Column.their_deck) == at - 1 and re.fullmatch(OPPONENT, headings[at - 1])
        if after_opponent and re.fullmatch(DECK, headings[at]):
            places[Column.their_deck] = at
    _claim(PLAYER_HEADINGS, headings, places)
    return places


def _claim(patterns: Mapping[Column, tuple[str, ...]], headings: list[str], places: dict[Column, int]) -> None:
    """Add to `places` a free heading for each column that has one."""
    for column, choices in patterns.items():
        free = [at for at in range(len(headings)) if at not in places.values()]
        fitting = [at for pattern in choices for at in free if re.fullmatch(pattern, headings[at])]
        if fitting:
            places[column] = fitting[0]


def _plain(heading: str) -> str:
    return " ".join(deck_names.words(JOINED_WORDS.sub(" ", heading).replace("%", " percent")))
