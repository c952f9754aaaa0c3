"""Lines with only spaces between the cells, where a name may have spaces too."""

import re
from collections.abc import Iterator
from itertools import islice

from core.errors import InputError, quoted
from core.files import Row
from core.game3 import names
from core.game3.readers.cells import figure, is_gap, is_word
from core.game3.readers.crosstable import MOST_CELLS, MOST_ROWS
from core.wording import plural

TOKEN = re.compile(r'["“][^"“”]{1,100}["”]|\S+(?: %)?(?: ?\([^()]{1,30}\)[,;]?)?')
NAME_END = re.compile(r":\s|(?<=\S)(?:\t|\s\s)")
HEADER_SEPARATORS = (r"[\t|]", r"[,;]", r"\s\s+", r"\s/\s", "/")
VERSUS = re.compile(r"(?:^|\s)vs?\.?:?\s", re.IGNORECASE)


def rows(lines: list[str]) -> list[Row]:
    """The lines as rows of cells, under a header with one name for each column."""
    texts = list(islice(((n, line.strip()) for n, line in enumerate(lines, start=1) if line.strip()), MOST_ROWS + 1))
    if len(texts) == 1:
        texts = list(enumerate(_unfolded(texts[0][1]), start=1))
    found = _with_numbered_names([Row(number, _cells(text)) for number, text in texts])
    counts = [sum(1 for _ in _trailing_figures(row.cells)) if any(map(figure, row.cells)) else 0 for row in found]
    if not any(counts):
        return found
    widest = counts.index(max(counts))
    body = [row for row, count in zip(found, counts, strict=True) if count]
    decks = [row.cells[0] for row in found if is_word(row.cells[0])]
    above = [at for at in range(widest) if counts[at] < 2 and not texts[at][1].endswith(":")]
    for at in reversed(above):
        header = _header(texts[at][1], counts[widest], decks[at + 1 :])
        if header and (not counts[at] or len(header) > 1):
            corner = [""] if any(is_word(row.cells[0]) for row in body if row.line > found[at].line) else []
            return [Row(found[at].line, corner + header), *_with_gaps(found[at + 1 :], header)]
    if unread := [texts[at] for at in above if not counts[at]]:
        raise InputError(
            f"Line {unread[-1][0]}: cannot tell which {plural(counts[widest], 'deck')} {quoted(unread[-1][1])} names. "
            "Give one for each number in a row, with commas between: Mono Red, Esper Control; Blue 56 48"
        )
    return found


def _tokens(text: str) -> list[str]:
    tokens = [found[0].strip('"“”').rstrip(",;") for found in islice(TOKEN.finditer(text), MOST_CELLS + 1)]
    if len(tokens) > MOST_CELLS:
        raise names.too_many_decks()
    return [token for token in tokens if token]


def _trailing_figures(tokens: list[str]) -> Iterator[str]:
    for token in reversed(tokens):
        if is_word(token):
            return
        yield token


def _cells(text: str) -> list[str]:
    """A line's name, if it has one, and then its cells."""
    name, *rest = NAME_END.split(text, maxsplit=1)
    if rest and is_word(name) and sum(1 for token in _tokens(name) if figure(token)) <= (rest[0] != text[-1:]):
        cells = _tokens(rest[0])
        if any(map(figure, cells)) and not _ends_in_chance(name):
            return [name.strip('"“”'), *cells]
    tokens = _tokens(text) or [""]
    start = len(tokens) - sum(1 for _ in _trailing_figures(tokens))
    if start == len(tokens):  # A word where the last cell should be is kept apart, so that the refusal can name it.
        start = next((at for at, token in enumerate(tokens) if at and figure(token)), start)
    elif start == 0 and tokens[0].lower() == "x" and len(tokens) > 1:
        return tokens
    return [" ".join(tokens[:start]).rstrip(":"), *tokens[start:]] if start else tokens


def _ends_in_chance(name: str) -> bool:
    last = name.split()[-1]
    return figure(last) is not None and not (last.isdecimal() and not 20 <= int(last) <= 100)


def _with_numbered_names(found: list[Row]) -> list[Row]:
    """In "Deck 1 56 48; Deck 2 39 57", the first numbers belong to the names."""
    seconds: dict[str, list[str]] = {}
    for row in found:
        if len(row.cells) > 2 and is_word(row.cells[0]) and not is_word(row.cells[-1]):
            seconds.setdefault(row.cells[0], []).append(row.cells[1])
    numbered = {name for name, seen in seconds.items() if len(seen) > 1 and seen == _counting(len(seen))}
    return [
        Row(line, [" ".join(cells[:2]), *cells[2:]]) if cells[0] in numbered and cells[1:2] != [] else Row(line, cells)
        for line, cells in found
    ]


def _counting(count: int) -> list[str]:
    return [str(number + 1) for number in range(count)]


def _header(text: str, width: int, decks: list[str]) -> list[str] | None:
    """The names in a line, if there is a way to part it into one for each column."""
    together = " ".join(decks)
    corner = " ".join(_tokens(text)).casefold().removesuffix(together.casefold())
    if len(decks) - width in (0, 1) and decks and names.is_corner(corner.strip()) and corner != text.casefold():
        return decks
    for line in dict.fromkeys([text, VERSUS.split(text, maxsplit=1)[-1]]):
        partings = [re.split(separator, line) for separator in HEADER_SEPARATORS if re.search(separator, line)]
        for parts in (*partings, *([] if "," in line else [_tokens(line)]), [line] if width == 1 else []):
            cells = [part.strip().strip('"“”') for part in parts if part.strip()]
            if cells and names.is_corner(cells[0]):
                cells = cells[1:]
            if len(cells) == width and not VERSUS.match(cells[0]):
                return cells
    return None


def _with_gaps(body: list[Row], header: list[str]) -> list[Row]:
    """Spaces cannot show an empty cell. The shape can, when all the mirrors, or the cells below them, are left out."""
    if [names.key(row.cells[0]) for row in body] != [names.key(name) for name in header]:
        return body
    size, counts = len(header), [len(row.cells) - 1 for row in body]
    if counts == [size - 1] * size:
        return [Row(line, [*cells[: at + 1], "", *cells[at + 1 :]]) for at, (line, cells) in enumerate(body)]
    if counts in (list(range(size, 0, -1)), list(range(size - 1, -1, -1))):
        return [Row(line, [cells[0], *[""] * (size + 1 - len(cells)), *cells[1:]]) for line, cells in body]
    return body


def _unfolded(text: str) -> list[str]:
    """The lines of a grid whose line breaks became spaces, as they do in a slash command's option."""
    lines: list[list[str]] = [[]]
    for token in _tokens(text):
        if is_word(token) and lines[-1] and figure(lines[-1][-1]):
            lines.append([])
        lines[-1].append(token)
    widths = {sum(1 for _ in _trailing_figures(line)) for line in lines}
    if len(lines) == 1 or len(widths) > 1:
        return [text]
    width = widths.pop()
    first = lines[0][:-width]
    if len(first) > width:
        lines[:1] = [first[:-1], lines[0][len(first) - 1 :]]
    return [" ".join(token if is_gap(token) or " " not in token else f'"{token}"' for token in line) for line in lines]
