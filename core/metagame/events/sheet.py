"""This module reads a results sheet, as text or as a workbook, with a row for each match or for each player."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from core.decklists.decklist import LONGEST_TITLE, one_line
from core.errors import InputError, quoted
from core.files.tables import Row, is_workbook, read_sheets, text_rows
from core.files.text import decode_text, split_lines
from core.files.unpacking import describe_source, unpack
from core.metagame.events.pairings import (
    NOT_PLAYED,
    SCORE,
    WORDS,
    Outcome,
    Pairing,
    UnclearResultError,
    agreed,
    by_games,
    check_match_count,
    is_bye,
    read_result,
)
from core.metagame.events.sheet_columns import (
    ROUND_TITLE,
    SEPARATORS,
    Column,
    MatchColumns,
    find_columns,
    is_round_title,
)
from core.metagame.events.typed_results import typed_rows
from core.reporting.result import Doubt
from core.reporting.wording import listed, plural
from core.requests import Source
from core.requests.meta import EXAMPLE_SHEET

HEADER_ROWS = 20  # The headings may stand under this many rows of titles.
MOST_SHEETS = 30
MOST_UNCLEAR = 0.1  # If more of the rows than this are unclear, it is the sheet that was misunderstood.
MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d.*|\d\d?[/.-]\d\d?[/.-]\d{{2,4}}|\d\d?[ .-]+(?:{MONTH}).*|(?:{MONTH})\w*[ -]\d+|\d{{5}}", re.I
)
TOTALS = re.compile(r"(?:grand |sub)?totals?:?", re.IGNORECASE)
RULED_LINE = re.compile(r"[-=+|: ]*|sep=.|```\w*")
WINNING_SEAT = {"1": Outcome.win, "a": Outcome.win, "2": Outcome.loss, "b": Outcome.loss}
YES_OR_NO = {
    **dict.fromkeys(("1", "y", "yes", "true"), Outcome.win),
    **dict.fromkeys(("0", "n", "no", "false"), Outcome.loss),
}
MATCH_POINTS = {"3": Outcome.win, "1": Outcome.draw, "0": Outcome.loss}
PLAYER_AND_ROUND = (Column.round, Column.session, Column.first, Column.second, Column.loser)

Cells = dict[Column, str]


def read_sheet(source: Source, notes: list[str]) -> list[Pairing]:
    """Return every pairing in a sheet. A few unclear rows are left out and named, and many are refused."""
    pairings: list[Pairing] = []
    unclear: list[str] = []
    for file in unpack([source]):
        for title, rows in _tables(file):
            _read_table(title, rows, pairings, unclear)
    if len(unclear) > MOST_UNCLEAR * (len(pairings) + len(unclear)):
        raise InputError(
            f"In the results, {unclear[0]} is not a clear result. "
            "Give both players, and then a score such as 2-1 (the first player's games first), W, L, D or the winner."
        )
    if not pairings:
        raise InputError(
            f"Found no matches in {describe_source(source)}. Results need a row for each match, with both players "
            f"under headings; standings alone do not say who beat whom. For example: {EXAMPLE_SHEET}"
        )
    if unclear:
        notes.append(Doubt(f"Left out {plural(len(unclear), 'unclear result')}: {listed(unclear, most=3)}."))
    return pairings


def is_sheet(source: Source) -> bool:
    """Tell whether a plain text file starts with the headings of a results sheet."""
    start = source.data[:500].decode(errors="replace").split("\n")[0]
    found = (find_columns(start.split(separator)) for separator in SEPARATORS if separator in start)
    return "{" not in start and any(columns and columns[0].has_result and not columns[0].round for columns in found)


def _tables(source: Source) -> Iterator[tuple[str, Iterator[Row]]]:
    """Yield each table in a file with its title. A workbook may have a sheet for each round."""
    if is_workbook(source):
        yield from islice(read_sheets(source), MOST_SHEETS)
        return
    text = decode_text(source)
    lines = ["" if RULED_LINE.fullmatch(line) else line for line in split_lines(text)]
    check_match_count(len(lines) // 2)
    top = list(islice(filter(str.strip, lines), HEADER_ROWS))
    for separator in SEPARATORS:
        if any(find_columns(line.replace('"', "").split(separator)) for line in top):
            yield source.name, text_rows("\n".join(lines), separator)
            return
    yield source.name, typed_rows(lines)


def _read_table(title: str, rows: Iterator[Row], pairings: list[Pairing], unclear: list[str]) -> None:
    """Add a table's pairings to those found, and its unclear results to those named."""
    found = list(_match_cells(title, rows))
    words = _number_words(cells.get(Column.result, "") for _, cells in found)
    for line, cells in found:
        try:
            pairings.append(_pairing(cells, words))
        except UnclearResultError:
            written = [cells[column] for column in Column if column in cells and column not in PLAYER_AND_ROUND]
            if dates := [each for each in written if DATE.fullmatch(each)]:
                raise InputError(
                    f"Line {line} of the results has the date {quoted(dates[0])} for a score: the spreadsheet has "
                    "changed it. Format that column as plain text and type the scores again, or add a Winner column."
                ) from None
            unclear.append(f"{quoted(' '.join(written), 30)} on line {line}")
    check_match_count(len(pairings) // 2)


def _match_cells(title: str, rows: Iterator[Row]) -> Iterator[tuple[int, Cells]]:
    """Yield each match's line and cells. A round's title, or an empty cell under Round, holds for the rows below."""
    top = list(islice(rows, HEADER_ROWS))
    header = next((row for row in top if find_columns(row.cells)), None)
    if header is None:
        return
    layout, section, last_round = _layout(header), "", ""
    for count, row in enumerate(chain(top, rows)):
        check_match_count(count // 2)
        if is_round_title(row.cells):
            section, last_round = "".join(row.cells), ""
        elif row.line <= header.line:
            continue
        elif _is_header(row, header):
            layout = _layout(row)
        elif not TOTALS.fullmatch(next(filter(None, row.cells), "")):
            for columns in layout:
                cells = {column: row.cells[at] for column, at in columns.places.items() if at < len(row.cells)}
                last_round = columns.round or _plain_round(cells.get(Column.round, "")) or last_round
                if last_round or section or ROUND_TITLE.match(title):
                    cells[Column.round] = " ".join([title, cells.get(Column.session, ""), section, last_round])
                if columns.one_cell:
                    cells |= _split_cell(cells.get(Column.second, ""))
                if _holds_a_match(cells, columns):
                    yield row.line, cells


def _plain_round(text: str) -> str:
    """Make "Round 1", "R1" and "01" one round."""
    number = re.fullmatch(r"(?:round|rnd|rd|r)?\W*(\d{1,4})(?:[.,]0*)?", text, re.IGNORECASE)
    return str(int(number[1])) if number else text.casefold()


def _is_header(row: Row, header: Row) -> bool:
    """Tell whether a row repeats the headings, perhaps in another order. Players may be called Player 1 and P2."""
    return {cell.casefold() for cell in row.cells if cell} == {cell.casefold() for cell in header.cells if cell}


def _layout(header: Row) -> list[MatchColumns]:
    layout = find_columns(header.cells)
    if not layout or not layout[0].has_result:
        raise InputError(
            f"The results have players but no result: line {header.line} needs a heading such as Result, Score or "
            f"Winner. For example: {EXAMPLE_SHEET}"
        )
    return layout


def _holds_a_match(cells: Cells, columns: MatchColumns) -> bool:
    """Tell a match or a bye from an empty row, or from a round after its player dropped."""
    filled = {column for column, text in cells.items() if text.strip("-–—")} - {Column.round, Column.session}
    return bool(filled - {Column.first} if columns.round else filled)


def _split_cell(text: str) -> Cells:
    """Part a cell such as "W 2-1 vs Ana" or "Ana (2-1)" into the opponent and the result."""
    if NOT_PLAYED.fullmatch(text.casefold()):
        return {Column.second: "bye" if "bye" in text.casefold() else ""}
    score = SCORE.search(text)
    words = re.sub(r"[(),]", " ", SCORE.sub(" ", text[: 2 * LONGEST_TITLE], count=1)).split()
    # Without a score, "Ana L" is a loss to Ana. With one, L is more likely her initial.
    ends = (0,) if score and words and len(words[-1]) == 1 and "(" not in text else (0, -1)
    said = next((words.pop(end) for end in ends if len(words) > 1 and words[end].casefold() in WORDS), "")
    opponent = re.sub(r"^(?:vs?\.?|versus|to|against) ", "", " ".join(words), flags=re.IGNORECASE).strip(" :-")
    result = f"{said} {score[0] if score else ''}".strip()
    if not result or not opponent or opponent.casefold() in WORDS:
        raise InputError(
            f"In the results, {quoted(text)} does not give both an opponent and a result, so it does not say who "
            "beat whom. Under each round, write for example: W 2-1 vs Ana"
        )
    return {Column.second: opponent, Column.result: result}


def _number_words(results: Iterable[str]) -> dict[str, Outcome]:
    """Return what bare numbers mean in a column of results: match points if there is a 3, and else yes or no."""
    written = {text.casefold().removesuffix(".0") for text in results}
    if "2" in written:  # They may be seats or games.
        return {}
    return MATCH_POINTS if "3" in written else YES_OR_NO


def _pairing(cells: Cells, words: dict[str, Outcome]) -> Pairing:
    winner_first = Column.first not in cells and Column.second not in cells
    seats = (Column.winner, Column.loser) if winner_first else (Column.first, Column.second)
    first, second = (one_line(cells.get(seat, ""), LONGEST_TITLE) for seat in seats)
    round_name = cells.get(Column.round, "")
    has_result = any(text for column, text in cells.items() if column not in PLAYER_AND_ROUND)
    if not first and has_result and not winner_first:
        raise UnclearResultError
    if is_bye(first) or is_bye(second):
        return Pairing(round_name, second if is_bye(first) else first, "", None)
    said, score = _read_outcome(cells, first, second, words, winner_first)
    if winner_first:
        return Pairing(round_name, first, second, Outcome.draw if Outcome.draw in (said, score) else Outcome.win)
    return Pairing(round_name, first, second, agreed(said, score))


def _read_outcome(
    cells: Cells, first: str, second: str, words: dict[str, Outcome], winner_first: bool
) -> tuple[Outcome | None, Outcome | None]:
    """Return what a row's words say, and what its score says."""
    readings: list[tuple[Outcome | None, Outcome | None]] = [(None, _count_games(cells))]
    if not winner_first and (winner := cells.get(Column.winner)):
        readings.append((_read_winner(winner, first, second), None))
    is_decided = winner_first or readings[-1][0] is not None
    for column in (Column.result, Column.score):
        text = cells.get(column, "")
        if column is Column.result and (key := text.casefold().removesuffix(".0")) in words:
            readings.append((words[key], None))
        elif text and not (is_decided and DATE.fullmatch(text)):
            readings.append(read_result(text, first, second))
            is_decided = is_decided or readings[-1][0] is not None
    said, scores = ({reading[part] for reading in readings} - {None} for part in (0, 1))
    if len(said) > 1 or len(scores) > 1:
        raise UnclearResultError
    return next(iter(said), None), next(iter(scores), None)


def _read_winner(text: str, first: str, second: str) -> Outcome | None:
    """Read a cell under Winner. A name comes first, since a player may be called D or 2."""
    meanings = WINNING_SEAT | {second.casefold(): Outcome.loss, first.casefold(): Outcome.win}
    return meanings.get(text.casefold()) or agreed(*read_result(text, first, second))


def _count_games(cells: Cells) -> Outcome | None:
    if Column.first_games not in cells and Column.second_games not in cells:
        return None
    counts = [cells.get(column, "") for column in (Column.first_games, Column.second_games, Column.drawn_games)]
    whole = [re.sub(r"[.,]0+$", "", count.strip("-")) or "0" for count in counts]
    if not all(re.fullmatch("[0-9]{1,2}", count) for count in whole):
        raise UnclearResultError
    return by_games(*map(int, whole))
