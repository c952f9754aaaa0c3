"""This module chooses the reader for whatever a player typed, pasted or uploaded."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from core.errors import InputError, quoted
from core.files.tables import Row, is_workbook, read_sheets, text_rows
from core.files.text import decode_text, split_lines
from core.files.unpacking import describe_source, unpack
from core.grids.grid import Grid
from core.grids.readers import crosstable, matchup_table, phrases, spaced
from core.grids.readers.cells import ends_in_chance, is_date, is_gap, is_word, parse_figure, read_cell
from core.grids.readers.headings import find_header
from core.grids.readers.results import is_outcome
from core.reporting.result import Doubt
from core.requests import Source
from core.requests.game3 import EXAMPLE_GRID, SAVED_GRID_BYTES

SEPARATORS = "\t|;,"  # A decimal comma can stand between any of the others, so on a tie it loses.
SAMPLE_LINES = 60
MOST_LINES = 200_000
LONGEST_LINE = 50_000
MOST_SHEETS = 20
RULED_LINE = re.compile(r"[-=+|:─-╿ ]*")
MARKDOWN_RULE = re.compile(r"\|(?: ?:?-{2,99}:? ?\|){2,}")
TWO_NUMBERS = re.compile(r"\d+%? +\d+%?")


def read_grid(source: Source, notes: list[str]) -> Grid:
    """Read the grid in a text, a CSV file or a workbook."""
    if len(source.data) > SAVED_GRID_BYTES:
        return _read_source(source, notes)
    grid, its_notes = _read_and_remember(source)
    notes += its_notes
    return grid


@lru_cache(maxsize=4)
def _read_and_remember(source: Source) -> tuple[Grid, tuple[str, ...]]:
    """Keep the last few grids with their notes, since a whole server asks about the same one."""
    notes: list[str] = []
    return _read_source(source, notes), tuple(notes)


def _read_source(source: Source, notes: list[str]) -> Grid:
    unpacked = list(islice(unpack([source]), 2))
    if len(unpacked) != 1:
        raise InputError(
            f"{describe_source(source)} must hold exactly one file. Send the grid by itself, as CSV or .xlsx."
        )
    (file,) = unpacked
    grid = _read_workbook(file, notes) if is_workbook(file) else _read_text(decode_text(file), notes)
    if all(cell is None for row in grid.cells for cell in row):
        raise _no_grid()
    return grid


def _read_workbook(source: Source, notes: list[str]) -> Grid:
    """Read the first sheet that holds a grid. One that has figures but cannot be read is named in a note."""
    sheets = list(islice(read_sheets(source), MOST_SHEETS))
    faults: list[str] = []
    for name, rows in sheets:
        sheet_notes: list[str] = []
        sample = list(islice(rows, SAMPLE_LINES))
        has_figures = any(len(row.cells) > 1 and _has_figure(row) for row in sample)
        if len(sheets) > 1 and not (has_figures or matchup_table.find_columns(sample)):
            continue
        try:
            grid = _read_rows(chain(sample, rows), sheet_notes, in_sheet=True)
        except InputError as error:
            faults.append(f"Sheet {quoted(name)}: {error}")
            continue
        notes += sheet_notes
        if len(sheets) > 1:
            notes.append(f"Read the sheet {quoted(name)}. To use another, move it to the front of the workbook.")
        if faults:
            notes.append(Doubt(f"Passed over a sheet. {faults[0]}"))
        return grid
    raise InputError(faults[0]) if faults else _no_grid()


def _read_text(text: str, notes: list[str]) -> Grid:
    """Read text as a table with headings, as phrases, as separated cells or as spaced words, in that order."""
    lines = _undecorated_lines(text)
    for separator in SEPARATORS:  # Headings say what a table is, even where it has no figures or a remark says "vs".
        if separator in text and find_header(list(_split(_sample(lines), separator))):
            return _read_rows(_split(lines, separator), notes)
    lines = phrases.reworded(lines, _sample(lines))
    sample = _sample(lines)
    if phrases.are_phrases(sample):
        return phrases.read(lines, notes)
    separator = _find_separator(sample)
    if not separator:
        return _read_spaced(lines, notes)
    if len(sample) == 1 and _has_lost_line_breaks(next(_split(sample, separator))):
        return _read_spaced([sample[0].replace(separator, " ")], notes)
    return _read_rows(_split(lines, separator), notes)


def _sample(lines: list[str]) -> list[str]:
    return list(islice(filter(str.strip, lines), SAMPLE_LINES))


def _has_lost_line_breaks(row: Row) -> bool:
    """Tell whether a row's last figure runs into the next row's name, as when line breaks have become spaces."""
    parts = (cell.partition(" ") for cell in row.cells[1:] if is_word(cell))
    return any(parse_figure(first) and is_word(rest) for first, _, rest in parts)


def _read_spaced(lines: list[str], notes: list[str]) -> Grid:
    """Read lines that have only spaces between their cells."""
    words = (Row(number, spaced.tokens(line)) for number, line in enumerate(lines, start=1) if line.strip())
    sample = list(islice(words, SAMPLE_LINES))
    columns = matchup_table.find_columns(sample)
    # With no header, "Mono Red 56" is a deck and its opponent only if both words come up again.
    if columns and (columns.row.line or all(len({row.cells[at] for row in sample}) < len(sample) for at in (0, 1))):
        return matchup_table.read(chain(sample, words), columns, notes)
    return _read_rows(iter(spaced.rows(lines, notes)), notes)


def _undecorated_lines(text: str) -> list[str]:
    """Return the text's lines, with those that only decorate a table made blank."""
    if text.count("\n") > MOST_LINES or ("\n" not in text.strip() and text.count(";") > MOST_LINES):
        raise InputError(f"The grid is over the limit of {MOST_LINES:,} lines. Add up the results for each matchup.")
    before, *fenced = text.split("```", 2)
    if fenced and re.search(r"\d", fenced[0]):
        text = "\n" * before.count("\n") + re.sub(r"^[a-z]*(?=\n)", "", fenced[0])
    if text.lstrip().startswith("[["):  # Lists of lists, as programs print them.
        text = "\n".join(re.findall(r"\[([^\[\]]*)\]", text))
    lines = split_lines(re.sub("[│┃║]", "|", text.strip("`")))
    if len(lines) == 1 and (rule := MARKDOWN_RULE.search(lines[0][:LONGEST_LINE])):
        cells, step = lines[0].split("|"), rule[0].count("|")  # A Markdown table that has lost its line breaks.
        lines = [f"|{'|'.join(cells[at + 1 : at + step])}|" for at in range(0, len(cells), step)]
    for number, line in enumerate(lines, start=1):
        if len(line) > LONGEST_LINE:
            raise InputError(f"Line {number} is over the limit of {LONGEST_LINE:,} characters. Give each deck a line.")
    return ["" if RULED_LINE.fullmatch(line) or line.startswith("sep=") else line for line in lines]


def _find_separator(sample: list[str]) -> str:
    """Return the mark that sets a figure apart in the most lines, or nothing if only spaces do."""
    found = {
        separator: [row for row in _split(sample, separator) if _has_cells(row)]
        for separator in SEPARATORS
        if any(separator in line for line in sample)
    }
    best = max(found, key=lambda separator: len(found[separator]), default="")
    if not best or not found[best] or (best == "," and _commas_mislead(found[best])):
        return ""
    return best


def _has_figure(row: Row) -> bool:
    return any(map(parse_figure, row.cells))


def _has_cells(row: Row) -> bool:
    """Tell whether splitting a line has set a figure, a result or a gap apart."""
    filled = [cell for cell in row.cells if cell]
    parted = len(filled) > 1 or not row.cells[0]
    return parted and any(parse_figure(cell) or is_outcome(cell) or is_gap(cell) or is_date(cell) for cell in filled)


def _commas_mislead(rows: list[Row]) -> bool:
    """Tell whether spaces part some cells, as in "Blue 56, 48" or, with decimal commas, "58,5 44,25"."""
    return all(
        ends_in_chance(row.cells[0])
        or any(TWO_NUMBERS.fullmatch(cell) and not parse_figure(cell) for cell in row.cells)
        for row in rows
    )


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    if separator == "|":
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
    elif separator == ",":
        lines = [line.rstrip("; ") for line in lines]
    return text_rows("\n".join(lines), separator)


def _read_rows(rows: Iterator[Row], notes: list[str], in_sheet: bool = False) -> Grid:
    """Read rows of cells as a list of matchups if they are one, or else as a crosstable."""
    sample = list(islice(rows, SAMPLE_LINES))
    rows = chain(sample, rows)
    if columns := matchup_table.find_columns(sample):
        return matchup_table.read(rows, columns, notes)
    if not any(map(_has_figure, sample)):
        for row in sample[1:]:
            for cell in filter(lambda cell: cell[:1].isdigit(), row.cells[1:]):
                read_cell(cell, row.line)
        raise _no_grid()
    return crosstable.read(rows, notes, in_sheet)


def _no_grid() -> InputError:
    return InputError(
        "Found no win chances or records. Give their decks, then a line for each of yours "
        f"with how often it wins. For example: {EXAMPLE_GRID}"
    )
