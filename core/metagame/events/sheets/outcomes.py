"""This module tells who won each match of a table. Some of that shows only in the table as a whole."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.decklists.decklist import LONGEST_TITLE, one_line
from core.errors import InputError, quoted
from core.metagame.events.pairings import (
    WORDS,
    Outcome,
    Pairing,
    UnclearResultError,
    agreed,
    by_games,
    is_bye,
    named_player,
    read_result,
)
from core.metagame.events.sheets.columns import SheetColumn
from core.reporting.result import Doubt

MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d.*|\d\d?[/.-]\d\d?[/.-]\d{{2,4}}|\d\d?[ .-]+(?:{MONTH}).*|(?:{MONTH})\w*[ -]\d+|\d{{5}}", re.I
)
TIME_OF_DAY = re.compile(r"[ T-]\d\d?:\d\d.*")
WINNING_SEAT = {"1": Outcome.win, "a": Outcome.win, "2": Outcome.loss, "b": Outcome.loss}
YES_OR_NO = {
    **dict.fromkeys(("1", "y", "yes", "true"), Outcome.win),
    **dict.fromkeys(("0", "n", "no", "false"), Outcome.loss),
}
MATCH_POINTS = {"3": Outcome.win, "1": Outcome.draw, "0": Outcome.loss}
WHEN = {SheetColumn.round, SheetColumn.session, SheetColumn.date}
ONE_SIDED = 5  # So many scores that all favour the first player are seldom chance.
ALL_FIRST = Doubt("By the scores, the player named first never lost. If that is wrong, add a Winner column.")

Cells = dict[SheetColumn, str]


class MatchRow(NamedTuple):
    """This is one match as a table has it."""

    line: int
    cells: Cells
    seats: tuple[SheetColumn, ...]  # These are the columns of its two players.
    unread: list[str]  # These cells are under headings that mean nothing here.

    @property
    def players(self) -> list[str]:
        return [one_line(self.cells.get(seat, ""), LONGEST_TITLE) for seat in self.seats]

    @property
    def result_cells(self) -> list[str]:
        return [text for column, text in self.cells.items() if text and column not in WHEN and column not in self.seats]


class RowOutcome(NamedTuple):
    """This is a row's pairing, with what its words and its score each said."""

    row: MatchRow
    pairing: Pairing
    said: Outcome | None = None
    score: Outcome | None = None

    @property
    def is_bare_win(self) -> bool:
        """Tell whether only a score such as 2-1 says that the first player won."""
        return self.said is None and self.score is Outcome.win


def read_pairings(rows: Sequence[MatchRow], unclear: list[str], notes: list[str]) -> list[Pairing]:
    """Return the pairings of one table, and add the rows that cannot be read to `unclear`."""
    words = _number_words(row.cells.get(SheetColumn.result, "") for row in rows)
    readings = []
    for row in rows:
        try:
            readings.append(_read_row(row, words))
        except UnclearResultError:
            _refuse_date(row)
            unclear.append(_describe(row))
    if _has_winner_first_scores(readings, notes):
        unclear += [_describe(each.row) for each in readings if each.is_bare_win]
        readings = [each for each in readings if not each.is_bare_win]
    return _with_days(readings)


def _describe(row: MatchRow) -> str:
    return f"{quoted(' '.join(row.result_cells), 30)} on line {row.line}"


def _refuse_date(row: MatchRow) -> None:
    if date := next(filter(DATE.fullmatch, row.result_cells), None):
        raise InputError(
            f"Line {row.line} of the results has the date {quoted(date)} for a score: the spreadsheet has "
            "changed it. Format that column as plain text and type the scores again, or add a Winner column."
        ) from None


def _has_winner_first_scores(readings: list[RowOutcome], notes: list[str]) -> bool:
    """Tell whether a table writes the winner's games first, whoever won. If it only might, warn or refuse."""
    if any(each.score is Outcome.loss for each in readings):
        return False
    if any(each.said is Outcome.loss and each.score is Outcome.win for each in readings):
        return True
    bare = [each for each in readings if each.is_bare_win]
    for row, pairing, *_ in bare:
        for cell in row.unread:
            if cell.casefold() == pairing.second.casefold() or (len(cell) > 1 and _is_loss(cell)):
                raise InputError(
                    f"Line {row.line} of the results has {quoted(cell, 30)} in a column that was not understood, and "
                    "every score has the larger number first. If that column says who won, head it Winner or Result. "
                    "If it does not, delete it."
                )
    if len(bare) >= ONE_SIDED and ALL_FIRST not in notes:
        notes.append(ALL_FIRST)
    return False


def _is_loss(text: str) -> bool:
    return WORDS.get(text.casefold()) is Outcome.loss


def _with_days(readings: list[RowOutcome]) -> list[Pairing]:
    """Return the pairings, with the day in each round's name if rounds start again on another day.

    Otherwise the date is left out, since two players may report one match on different days.
    """
    pairings = [each.pairing for each in readings]
    opponents: dict[tuple[str, str], set[str]] = {}
    for round_name, first, second, _ in pairings:
        for player, opponent in ((first, second), (second, first)):
            if round_name and player:
                opponents.setdefault((round_name, player.casefold()), set()).add(opponent.casefold())
    if all(len(met) == 1 for met in opponents.values()):
        return pairings
    days = (TIME_OF_DAY.sub("", each.row.cells.get(SheetColumn.date, "")) for each in readings)
    return [each._replace(round=each.round and f"{day} {each.round}") for each, day in zip(pairings, days, strict=True)]


def _number_words(results: Iterable[str]) -> dict[str, Outcome]:
    """Return what bare numbers mean in a column of results: match points if there is a 3, and else yes or no."""
    written = {text.casefold().removesuffix(".0") for text in results}
    if "2" in written:  # They may be seats or games.
        return {}
    return MATCH_POINTS if "3" in written else YES_OR_NO


def _read_row(row: MatchRow, words: dict[str, Outcome]) -> RowOutcome:
    first, second = row.players
    round_name, winner_first = row.cells.get(SheetColumn.round, ""), row.seats[0] is SheetColumn.winner
    if not first and row.result_cells and not winner_first:
        raise UnclearResultError
    if is_bye(first) or is_bye(second):
        return RowOutcome(row, Pairing(round_name, second if is_bye(first) else first, "", None))
    said, score = _read_outcome(row, first, second, words)
    if winner_first:
        outcome = Outcome.draw if Outcome.draw in (said, score) else Outcome.win
        return RowOutcome(row, Pairing(round_name, first, second, outcome), outcome)
    return RowOutcome(row, Pairing(round_name, first, second, agreed(said, score)), said, score)


def _read_outcome(
    row: MatchRow, first: str, second: str, words: dict[str, Outcome]
) -> tuple[Outcome | None, Outcome | None]:
    """Return what a row's words say, and what its score says."""
    cells = {column: text for column, text in row.cells.items() if column not in row.seats}
    said: set[Outcome | None] = {None}
    scores = {None, _count_games(cells)}
    if winner := cells.get(SheetColumn.winner):
        said.add(_read_winner(winner, first, second))
    if (loser := cells.get(SheetColumn.loser)) and (named := named_player(loser, first, second)):
        said.add(named.reversed)
    if cells.get(SheetColumn.is_draw, "").casefold() in ("y", "yes", "true", "x", "draw", "tie"):
        said.add(Outcome.draw)
    for column in (SheetColumn.result, SheetColumn.score):
        text = cells.get(column, "")
        is_decided = len(said) > 1 or row.seats[0] is SheetColumn.winner
        if column is SheetColumn.result and (key := text.casefold().removesuffix(".0")) in words:
            said.add(words[key])
        elif text and not (is_decided and DATE.fullmatch(text)):
            in_words, score = read_result(text, first, second)
            said.add(in_words)
            scores.add(score)
    if Outcome.draw in scores and words is YES_OR_NO and cells.get(SheetColumn.result, "").casefold() in ("n", "no"):
        said.discard(Outcome.loss)  # "Did you win?" has no answer for a draw.
    return _only(said), _only(scores)


def _only(outcomes: set[Outcome | None]) -> Outcome | None:
    """Return the one outcome that several cells give, if any gives one."""
    given = outcomes - {None}
    if len(given) > 1:
        raise UnclearResultError
    return next(iter(given), None)


def _read_winner(text: str, first: str, second: str) -> Outcome | None:
    """Read a cell under Winner. A name comes first, since a player may be called D or 2."""
    meanings = WINNING_SEAT | {second.casefold(): Outcome.loss, first.casefold(): Outcome.win}
    return meanings.get(text.casefold()) or agreed(*read_result(text, first, second))


def _count_games(cells: Cells) -> Outcome | None:
    if SheetColumn.first_games not in cells and SheetColumn.second_games not in cells:
        return None
    counts = [
        cells.get(column, "") for column in (SheetColumn.first_games, SheetColumn.second_games, SheetColumn.drawn_games)
    ]
    whole = [re.sub(r"[.,]0+$", "", count.strip("-")) or "0" for count in counts]
    if not all(re.fullmatch("[0-9]{1,2}", count) for count in whole):
        raise UnclearResultError
    return by_games(*map(int, whole))
