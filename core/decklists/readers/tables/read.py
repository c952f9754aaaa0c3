"""Tell which kind of table a file is, if any, and hand it to the reader of that kind."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, takewhile

from core.decklists.readers.builder import DecklistBuilder, check_row_count
from core.decklists.readers.tables.card_rows import CardTable
from core.decklists.readers.tables.columns import cell
from core.decklists.readers.tables.headerless import HeaderlessTable
from core.decklists.readers.tables.sign_up_forms import NO_HEADER, SignUpForm, without_addresses
from core.decklists.readers.text.read import TextReader
from core.errors import InputError, quoted
from core.files.tables import Row, read_sheets, text_rows
from core.requests import Source

SEPARATORS = ",;\t|"
SAMPLE_ROWS, SAMPLE_CHARACTERS = 20, 200_000
COUNTED_CELL = re.compile(r"\d{1,2}x? [^\W\d]", re.IGNORECASE)
PLAIN_LINE = re.compile(r'(?:(?:SB: *)?\d+x? [^\n"\t]*|[^\n,;\t|"]*)(?:\n|$)')
EXPORT_START = "About\nName "


def read_delimited(text: str, reader: TextReader) -> Iterator[DecklistBuilder] | None:
    """Return the lists in delimited text, or None if the text is not a table."""
    head = text[:SAMPLE_CHARACTERS]
    if _is_plain_text(head):
        return None
    samples = {separator: _sample(head, separator) for separator in SEPARATORS}
    tables = {separator: table for separator, rows in samples.items() if (table := _headed_table(rows))}
    if tables:
        separator = max(tables, key=lambda each: _width(tables[each], samples[each]))
        return _read_table(tables[separator], text_rows(text, separator), reader)
    for separator, rows in samples.items():
        if _is_side_by_side(rows):
            return reader.read_lines(_stacked_columns(text_rows(text, separator)))
        if headerless := HeaderlessTable.from_sample(rows, reader.finder):
            return _read_headerless(headerless, text_rows(text, separator), reader)
    return None


def read_workbook(source: Source, reader: TextReader) -> Iterator[DecklistBuilder]:
    """Yield the lists on every sheet. Where there are several sheets, each names its untitled lists."""
    sheets = [(name, list(islice(rows, SAMPLE_ROWS)), rows) for name, rows in read_sheets(source)]
    filled = [(name, sample, rest) for name, sample, rest in sheets if sample]
    for name, sample, rest in filled:
        rows = chain(sample, rest)
        if table := _headed_table(sample):
            builders = _read_table(table, rows, reader)
        elif _is_side_by_side(sample):
            builders = reader.read_lines(_stacked_columns(rows))
        elif headerless := HeaderlessTable.from_sample(sample, reader.finder):
            builders = _read_headerless(headerless, rows, reader)
        else:
            builders = reader.read_lines(_as_lines(rows))
        for builder in builders:
            builder.title = builder.title or (name if len(filled) > 1 else "")
            yield builder


def _is_plain_text(head: str) -> bool:
    """Tell whether the first lines are all cards or lone words, so that no separator need be tried."""
    lines = head.strip().split("\n", SAMPLE_ROWS)[:SAMPLE_ROWS]
    if head.startswith(EXPORT_START) or len(lines) == 1:
        return True
    return all(map(PLAIN_LINE.fullmatch, lines)) and not any(re.search(r"[,;|] ?\d+x? \w", line) for line in lines)


def _sample(head: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(InputError):  # The sample may end inside a quoted cell.
        rows.extend(islice(text_rows(head, separator), SAMPLE_ROWS))
    return rows


def _headed_table(rows: list[Row]) -> CardTable | SignUpForm | None:
    """Return the form or the table of cards that the first rows show, or None if no header says what they are."""
    if form := SignUpForm.from_sample(rows):
        return form
    tables = [table for row in rows if (table := CardTable.from_header(row))]
    counted = [table for table in tables if table.count is not None]
    if counted:
        return counted[0]
    if not tables:
        return None
    # "Name" above "4 Lightning Bolt" heads a column of text.
    table = max(tables, key=lambda each: len(each.header.cells))
    return None if any(COUNTED_CELL.match(cell(row, table.name)) for row in rows) else table


def _width(table: CardTable | SignUpForm, sample: list[Row]) -> int:
    return len(table.header.cells or sample[0].cells)


def _read_table(table: CardTable | SignUpForm, rows: Iterator[Row], reader: TextReader) -> Iterator[DecklistBuilder]:
    """Yield the lists below a table's header. The first of them notes any rows above the header."""
    above = []
    if table.header is not NO_HEADER:
        for row in takewhile(lambda row: row.line != table.header.line, rows):  # This uses up the header too.
            above.append(f"{quoted(without_addresses(' '.join(row.cells)), 40)} on line {row.line}")
    builders = table.read(rows, reader) if isinstance(table, SignUpForm) else table.read(rows, reader.finder)
    for builder in builders:
        while above and not builder.refusal:
            builder.remark("Left out, as above the table's header", above.pop(0))
        yield builder


def _is_side_by_side(rows: list[Row]) -> bool:
    """Tell whether lists stand in columns, as with a column a player, or a main deck beside its sideboard."""
    cards_in_each_row = [sum(bool(COUNTED_CELL.match(each)) for each in row.cells) for row in rows]
    if sum(cards > 1 for cards in cards_in_each_row) <= 1:
        return False
    titles = rows[0].cells
    return sum(map(bool, titles)) > 1 and not COUNTED_CELL.match(titles[0])


def _read_headerless(table: HeaderlessTable, rows: Iterable[Row], reader: TextReader) -> Iterator[DecklistBuilder]:
    counts = "one copy a row" if table.count is None else f"counts from column {table.count + 1}"
    for builder in reader.read_lines(_as_lines(table.as_text(rows, reader.finder))):
        if table.count is None or table.width > 2:
            builder.remark(
                f"The table has no header, so it was read with names from column {table.name + 1}, and {counts}"
            )
        yield builder


def _stacked_columns(rows: Iterable[Row]) -> Iterator[tuple[int, str]]:
    """Yield the columns one under another as numbered lines, with a gap between them."""
    columns: dict[int, list[Row]] = {}
    for number, row in enumerate(rows, start=1):
        check_row_count(number)
        for column, text in enumerate(row.cells):
            if text:
                columns.setdefault(column, []).append(Row(row.line, [text]))
    for column in sorted(columns):
        yield from _as_lines(columns[column])
        yield 0, ""


def _as_lines(rows: Iterable[Row]) -> Iterator[tuple[int, str]]:
    """Yield rows as numbered lines of text, with a gap for empty rows."""
    expected = 1
    for row in rows:
        if row.line > expected:
            yield expected, ""
        for line in without_addresses("\t".join(filter(None, row.cells))).split("\n"):
            yield row.line, line
        expected = row.line + 1
