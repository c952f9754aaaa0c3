"""This module reads the result in one row of a log: a score, who won, or both."""

import re

from core.errors import InputError, quoted
from core.grids.readers.cells import DASH, Figure, Number, is_date, is_gap, parse_figure, read_cell
from core.grids.readers.headings import Column
from core.grids.records import DRAW, LOSS, RESULT_WORDS, WIN, Record, add_records, read_game_by_game

MOST_GAMES = 9_999_999
THOUSANDS_SEPARATOR = re.compile(r"(?<=[1-9]|(?<=\d)0)[,. '’\u00a0\u202f](?=\d{3}$)")
SCORE = re.compile(rf"(?<!\S)\(?(\d) ?(?:{DASH}|[:/]) ?(\d)(?: ?(?:{DASH}|[:/]) ?(\d))?\)?(?![^\s,])")
YES_OR_NO = {
    **dict.fromkeys(("1", "1.0", "y", "yes", "true"), WIN),
    **dict.fromkeys(("0", "0.0", "n", "no", "false"), LOSS),
    "0.5": DRAW,
}
SEATS = {
    **dict.fromkeys(("1", "a", "p1", "player 1", "player a", "deck 1", "deck a", "me"), WIN),
    **dict.fromkeys(("2", "b", "p2", "player 2", "player b", "deck 2", "deck b", "opp", "opponent", "them"), LOSS),
}
OUTCOME_IF_NAMED = {Column.their_deck: LOSS, Column.my_deck: WIN, Column.their_player: LOSS, Column.my_player: WIN}
GAME_COLUMNS = (Column.game_1, Column.game_2, Column.game_3)

Cells = dict[Column, str]


def is_outcome(text: str) -> bool:
    """Tell whether the text is a word for a win, a loss or a draw."""
    return text.lower() in RESULT_WORDS


def read_result(cells: Cells, line: int, yes_or_no: bool = False) -> Figure | None:
    """Return a row's result for its first deck. A score decides over who won, and either over a percentage.

    `yes_or_no` says that the result column answers "did I win?", so that its 1 is a win and not 100%.
    """
    score = _read_counts(cells, line)
    outcome: Record | None = None
    chance: Figure | None = None
    for column in (Column.score, Column.result, Column.winner):
        if cells.get(column):
            words = RESULT_WORDS | YES_OR_NO if yes_or_no and column is Column.result else RESULT_WORDS
            said, figure = _read_words_and_figure(column, cells, words, line)
            outcome = outcome or said
            if isinstance(figure, Record):
                score = score or figure
            else:
                chance = chance or figure
    if score:
        return as_told_by(outcome, score)
    games = [RESULT_WORDS[cells[column].lower()] for column in GAME_COLUMNS if is_outcome(cells.get(column, ""))]
    if games and not outcome:
        return add_records(games)
    return outcome or read_cell(cells.get(Column.win_rate, ""), line) or chance


def as_told_by(outcome: Record | None, score: Record) -> Record:
    """Turn a score round if it disagrees with who won: many people write a loss as 2-1 too."""
    disagrees = (outcome == WIN and score.wins < score.losses) or (outcome == LOSS and score.wins > score.losses)
    return score.reversed() if disagrees else score


def _read_words_and_figure(
    column: Column, cells: Cells, outcomes: dict[str, Record], line: int
) -> tuple[Record | None, Figure | None]:
    """Read a cell such as "W", "2-1", "Lost 1-2" or "Ana won 2-0" as who won and the figure, either of them None."""
    text = cells[column].casefold()
    named = {cells[side].casefold(): outcome for side, outcome in OUTCOME_IF_NAMED.items() if cells.get(side)}
    # A deck may be called W or D, so a name comes first only under Winner.
    meanings = outcomes | SEATS | named if column is Column.winner else named | outcomes
    if text in meanings:
        return meanings[text], None
    if games := read_game_by_game(text):
        return None, games
    score = None if is_date(text) else SCORE.search(text)
    words = re.sub(r" (?:won|wins)$", "", SCORE.sub("", text).strip(" ,:"))
    if words in meanings or (score and not words):
        return meanings.get(words), Record(*map(int, score.groups("0"))) if score else None
    if is_gap(text) or is_date(text) or (parse_figure(text) and column is not Column.winner):
        return None, read_cell(cells[column], line)
    raise InputError(
        f"Line {line}: {quoted(cells[column])} is not a result. "
        "Write W, L or D, a score such as 2-1, or the winner's name as it is in that row."
    )


def _read_counts(cells: Cells, line: int) -> Record | None:
    """Return the record in the columns that count wins and losses, if they hold one."""
    if Column.wins not in cells or all(is_gap(cells.get(column, "")) for column in (Column.wins, Column.losses)):
        return None
    wins, draws = _read_count(cells[Column.wins], line), _read_count(cells.get(Column.draws, ""), line)
    if Column.losses in cells:
        return Record(wins, _read_count(cells[Column.losses], line), draws)
    if Column.played in cells:
        losses = _read_count(cells[Column.played], line) - wins - draws
        if losses < 0:
            raise InputError(f"Line {line} has more wins than games. Check the columns: deck, opponent, wins, games")
        return Record(wins, losses, draws)
    if cells.keys().isdisjoint((Column.score, Column.result, Column.win_rate)):
        raise InputError("The table has wins but no losses. Give it the columns: deck, opponent, wins, losses")
    return None


def _read_count(text: str, line: int) -> int:
    """Read a whole number of games. An empty cell is a count of none."""
    if text in ("", "-"):
        return 0
    count = parse_figure(THOUSANDS_SEPARATOR.sub("", text))
    if not isinstance(count, Number) or count.percent or not count.value.is_integer() or count.value > MOST_GAMES:
        raise InputError(f"Line {line}: {quoted(text)} is not a count of games. Write a whole number, such as 14.")
    return int(count.value)
