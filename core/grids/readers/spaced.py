"""This module splits lines that have only spaces between their cells, where a name may have spaces too."""

import re
from itertools import islice, takewhile

from core.errors import InputError, quoted
from core.files.tables import Row
from core.grids import deck_names
from core.grids.readers.cells import ends_in_chance, is_word, parse_figure
from core.grids.readers.crosstable import MOST_CELLS, MOST_ROWS, note_title
from core.grids.readers.phrases import VERSUS
from core.reporting.wording import plural

QUOTES = '"“”'
TOKEN = re.compile(r'["“][^"“”]{1,100}["”]|\S+(?: %)?(?: \([^()]{1,30}\)[,;]?)?')
NAME_END = re.compile(r":\s|(?<=\S)(?:\t|\s\s)")
HEADER_SEPARATORS = (r"[\t|]", r"[,;]", r"\s\s+", VERSUS.pattern, "/")


def tokens(text: str) -> list[str]:
    """Split a line into words and figures. A bracket stays with what it follows, and quotation marks hold a name."""
    found = [token[0].strip(QUOTES).rstrip(",;") for token in islice(TOKEN.finditer(text), MOST_CELLS + 1)]
    if len(found) > MOST_CELLS:
        raise deck_names.too_many_decks()
    return list(filter(None, found))


def rows(lines: list[str], notes: list[str]) -> list[Row]:
    """Return the lines as rows of cells, under a header with one name for each column."""
    texts = dict(islice(((n, line.strip()) for n, line in enumerate(lines, start=1) if line.strip()), MOST_ROWS + 1))
    if len(texts) > MOST_ROWS:
        raise deck_names.too_many_decks()
    if len(texts) == 1:
        texts = dict(enumerate(_restore_line_breaks(*texts.values()), start=1))
    found = _with_numbered_names([Row(line, _split_line(text)) for line, text in texts.items()])
    with_figures = [row for row in found if any(map(parse_figure, row.cells))]
    if not with_figures:
        return found
    fullest = max(with_figures, key=lambda row: sum(1 for cell in row.cells if not is_word(cell)))
    named = any(
        is_word(row.cells[0]) and not deck_names.is_summary(row.cells[0]) for row in found if row.line >= fullest.line
    )
    width = max(_count_trailing_cells(row.cells[1:] if named else row.cells) for row in with_figures)

    above = [row for row in found if row.line < fullest.line and _count_trailing_cells(row.cells[1:]) < 2]
    for line, _ in reversed(above):
        body = [row for row in found if row.line > line]
        if header := _split_header(texts[line], width, [row.cells[0] for row in body] if named else []):
            note_title(len(found) - len(body) - 1, notes)
            body = [_with_words_as_cells(row, width, with_figures[-1].line) for row in body]
            return [Row(line, ["", *header] if named else header), *_with_gaps(body, header)]
    if unread := [row.line for row in above if row not in with_figures and not texts[row.line].endswith(":")]:
        raise InputError(
            f"Line {unread[-1]}: cannot tell which {plural(width, 'deck')} {quoted(texts[unread[-1]])} names. "
            "Give one for each number in a row, with commas between: Mono Red, Esper Control; Blue 56 48"
        )
    return found


def _count_trailing_cells(parts: list[str]) -> int:
    """Count the figures and gaps that a line ends in."""
    return sum(1 for _ in takewhile(lambda part: not is_word(part), reversed(parts)))


def _split_line(text: str) -> list[str]:
    """Split a line into its name, if it has one, and its cells."""
    name, *rest = NAME_END.split(text, maxsplit=1)
    if rest and is_word(name) and not ends_in_chance(name) and any(map(parse_figure, cells := tokens(rest[0]))):
        return [name.strip(QUOTES), *cells]
    parts = tokens(text) or [""]
    start = len(parts) - _count_trailing_cells(parts)
    if start == len(parts):  # A word where the last cell should be is kept apart, so that the refusal can name it.
        start = next((at for at, part in enumerate(parts) if parse_figure(part)), start)
    return [" ".join(parts[:start]).rstrip(":"), *parts[start:]] if start else parts


def _with_words_as_cells(row: Row, width: int, last_line: int) -> Row:
    """Split a line such as "Blue good bad" in the middle of a grid, so that it is refused and not skipped."""
    parts = tokens(row.cells[0]) if len(row.cells) == 1 and row.line < last_line else []
    return Row(row.line, parts) if len(parts) == width + 1 > 2 else row


def _with_numbered_names(found: list[Row]) -> list[Row]:
    """Join numbers to the names that they belong to, as in "Deck 1 56 48; Deck 2 39 57"."""
    seconds: dict[str, list[str]] = {}
    for _, cells in found:
        if len(cells) > 2 and is_word(cells[0]) and not is_word(cells[-1]):
            seconds.setdefault(cells[0], []).append(cells[1])
    numbered = {name for name, seen in seconds.items() if seen[1:] and seen == [str(n + 1) for n in range(len(seen))]}
    return [Row(line, [" ".join(cells[:2]), *cells[2:]] if cells[0] in numbered else cells) for line, cells in found]


def _split_header(text: str, width: int, decks: list[str]) -> list[str] | None:
    """Split a line into one name for each column, or return None if there is no way to."""
    line, square = " ".join(tokens(text)).casefold(), " ".join(decks).casefold()
    if len(decks) - width in (0, 1) and line.endswith(square) and deck_names.is_corner(line.removesuffix(square)):
        return decks
    for line in dict.fromkeys([text, VERSUS.split(text, maxsplit=1)[-1]]):
        partings = [re.split(separator, line) for separator in HEADER_SEPARATORS if re.search(separator, line)]
        if "," not in line:
            partings.append(tokens(line))
        if width == 1 and not ends_in_chance(line):
            partings.append([line])
        for parts in partings:
            cells = [part.strip().strip(QUOTES) for part in parts if part.strip()]
            if cells and deck_names.is_corner(cells[0]):
                cells = cells[1:]
            if len(cells) == width and not any(map(parse_figure, cells)) and not text.endswith(":"):
                return cells
    return None


def _with_gaps(body: list[Row], header: list[str]) -> list[Row]:
    """Put back the empty cells that spaces cannot show, if all the mirrors, or the cells below them, are left out."""
    if [deck_names.key(row.cells[0]) for row in body] != [deck_names.key(name) for name in header]:
        return body
    size, counts = len(header), [len(row.cells) - 1 for row in body]
    if counts == [size - 1] * size:
        return [Row(line, [*cells[: at + 1], "", *cells[at + 1 :]]) for at, (line, cells) in enumerate(body)]
    if counts in (list(range(size, 0, -1)), list(range(size - 1, -1, -1))):
        return [Row(line, [cells[0], *[""] * (size + 1 - len(cells)), *cells[1:]]) for line, cells in body]
    return body


def _restore_line_breaks(text: str) -> list[str]:
    """Split up a grid whose line breaks became spaces, as they do in a slash command's option."""
    if " / " in text:
        return text.split(" / ")
    lines: list[list[str]] = [[]]
    for part in tokens(text):
        if is_word(part) and _count_trailing_cells(lines[-1]) and any(map(parse_figure, lines[-1])):
            lines.append([])
        lines[-1].append(part)
    widths = set(map(_count_trailing_cells, lines))
    if len(lines) == 1 or len(widths) > 1:
        return [text]
    width = widths.pop()
    name = len(lines[0]) - width - 1
    if name >= width:
        lines[:1] = [lines[0][:name], lines[0][name:]]
    return [" ".join(f'"{part}"' if " " in part else part for part in line) for line in lines]
