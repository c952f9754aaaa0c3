"""This module reads a results sheet, as text or as a workbook, with a row for each match or for each player."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from core.cards.names import name_key
from core.decklists.decklist import LONGEST_TITLE
from core.errors import InputError, quoted
from core.files.tables import Row, is_workbook, read_sheets, text_rows
from core.files.text import decode_text, split_lines
from core.files.unpacking import describe_source, unpack
from core.metagame.events.pairings import NOT_PLAYED, SCORE, WORDS, Pairing, check_match_count
from core.metagame.events.sheets.columns import (
    ROUND_TITLE,
    SEPARATORS,
    MatchColumns,
    SheetColumn,
    find_columns,
    is_round_title,
)
from core.metagame.events.sheets.outcomes import WHEN, Cells, MatchRow, read_pairings
from core.metagame.events.sheets.typed import VERSUS, typed_rows
from core.reporting.result import Doubt
from core.reporting.wording import listed, plural
from core.requests import Source
from core.requests.meta import EXAMPLE_SHEET

HEADER_ROWS = 20  # The headings may stand under this many rows of titles.
MOST_SHEETS = 30
MOST_UNCLEAR = 0.1  # If more of the rows than this are unclear, it is the sheet that was misunderstood.
TOTALS = re.compile(r"(?:grand |sub)?totals?:?", re.IGNORECASE)
# These are ruled lines, code fences, and what EventLink prints at the head and foot of each page.
DECORATION = re.compile(r"[-=+|: ]*|sep=.|```\w*|EventLink\b.*|(?:Report|Event(?: Date| Information)?): .*")
COLUMN_GAP = re.compile(r"\s{2,}")


def read_sheet(source: Source, notes: list[str]) -> list[Pairing]:
    """Return every pairing in a sheet. A few unclear rows are left out and named, and many are refused."""
    pairings: list[Pairing] = []
    unclear: list[str] = []
    for file in unpack([source]):
        for title, rows in _tables(file):
            pairings += read_pairings(list(_match_rows(title, rows)), unclear, notes)
            check_match_count(len(pairings) // 2)
    if len(unclear) > MOST_UNCLEAR * (len(pairings) + len(unclear)):
        raise InputError(
            f"In the results, {unclear[0]} is not a clear result. "
            "Give both players, and then the winner, W, L, D or a score such as 2-1. "
            "A score alone counts only if the whole sheet has the first player's games first."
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
    layouts = [columns[0] for columns in found if columns]
    return "{" not in start and any(each.seats and each.has_result and not each.round for each in layouts)


def _tables(source: Source) -> Iterator[tuple[str, Iterator[Row]]]:
    """Yield each table in a file with its title. A workbook may have a sheet for each round."""
    if is_workbook(source):
        yield from islice(read_sheets(source), MOST_SHEETS)
        return
    text = decode_text(source)
    lines = ["" if DECORATION.fullmatch(line) else line for line in split_lines(text)]
    check_match_count(len(lines) // 2)
    top = list(islice(filter(str.strip, lines), HEADER_ROWS))
    for separator in SEPARATORS:
        if any(find_columns(line.replace('"', "").split(separator)) for line in top):
            yield source.name, text_rows("\n".join(lines), separator)
            return
    if any(find_columns(COLUMN_GAP.split(line.strip())) for line in top):
        aligned = (Row(number, COLUMN_GAP.split(line.strip())) for number, line in enumerate(lines, start=1))
        yield source.name, (row for row in aligned if any(row.cells))
    else:
        yield source.name, typed_rows(lines)


def _match_rows(title: str, rows: Iterator[Row]) -> Iterator[MatchRow]:
    """Yield each match in a table. A round's title, or an empty cell under Round, holds for the rows below."""
    top = list(islice(rows, HEADER_ROWS))
    header = next((row for row in top if find_columns(row.cells)), None)
    if header is None:
        return
    layout, section, last_round = _layout(header), "", ""
    read_places = _places_read(layout)
    headings = {name_key(header.cells[place]) for place in read_places}
    for count, row in enumerate(chain(top, rows)):
        check_match_count(count // 2)
        if is_round_title(row.cells):
            section, last_round = "".join(row.cells), ""
        elif row.line <= header.line:
            continue
        elif _is_header(row, headings):
            layout = _layout(row)
            read_places = _places_read(layout)
        elif not TOTALS.fullmatch(next(filter(None, row.cells), "")):
            unread = [cell for at, cell in enumerate(row.cells) if cell and at not in read_places]
            for columns in layout:
                cells = _cells(row, columns)
                last_round = columns.round or _plain_round(cells.get(SheetColumn.round, "")) or last_round
                if last_round or section or ROUND_TITLE.match(title):
                    cells[SheetColumn.round] = " ".join(
                        [title, cells.get(SheetColumn.session, ""), section, last_round]
                    )
                if _holds_a_match(cells, columns):
                    yield MatchRow(row.line, cells, columns.seats or (SheetColumn.first, SheetColumn.second), unread)


def _cells(row: Row, columns: MatchColumns) -> Cells:
    """Return a row's cells by their kinds, with any that holds two things parted."""
    cells = {column: row.cells[at] for column, at in columns.places.items() if at < len(row.cells)}
    both = cells.pop(SheetColumn.both, "")
    if columns.one_cell:
        cells |= _split_cell(cells.get(SheetColumn.second, ""))
    elif not columns.seats:
        players = VERSUS.split(both[: 4 * LONGEST_TITLE], maxsplit=1)
        if len(players) == 2 or "bye" in " ".join(row.cells).casefold():
            cells |= zip((SheetColumn.first, SheetColumn.second), players, strict=False)
    return cells


def _plain_round(text: str) -> str:
    """Make "Round 1", "R1" and "01" one round."""
    number = re.fullmatch(r"(?:round|rnd|rd|r)?\W*(\d{1,4})(?:[.,]0*)?", text, re.IGNORECASE)
    return str(int(number[1])) if number else text.casefold()


def _is_header(row: Row, headings: set[str]) -> bool:
    """Tell whether a row repeats the headings, perhaps in another order. Players may be called Player 1 and P2."""
    return headings <= set(map(name_key, row.cells))


def _layout(header: Row) -> list[MatchColumns]:
    layout = find_columns(header.cells)
    if not layout or not layout[0].has_result:
        raise InputError(
            f"The results have players but no result: line {header.line} needs a heading such as Result, Score or "
            f"Winner. Points so far do not say who won. For example: {EXAMPLE_SHEET}"
        )
    return layout


def _places_read(layout: list[MatchColumns]) -> set[int]:
    return {place for columns in layout for place in columns.places.values()}


def _holds_a_match(cells: Cells, columns: MatchColumns) -> bool:
    """Tell a match or a bye from an empty row, or from a round after its player dropped."""
    filled = {column for column, text in cells.items() if text.strip("-–—")} - WHEN
    return bool(filled - {SheetColumn.first} if columns.round else filled)


def _split_cell(text: str) -> Cells:
    """Part a cell such as "W 2-1 vs Ana" or "Ana (2-1)" into the opponent and the result."""
    if NOT_PLAYED.fullmatch(text.casefold()):
        return {SheetColumn.second: "bye" if "bye" in text.casefold() else ""}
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
    return {SheetColumn.second: opponent, SheetColumn.result: result}
