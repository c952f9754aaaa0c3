"""A table with one matchup a row: a deck, its opponent, and a result."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from core import limits
from core.errors import InputError, quoted
from core.files import Row
from core.grids import deck_names
from core.grids.grid import Grid, Record
from core.grids.readers.cells import Figure, Number, checked, figure, is_gap, is_word, on_one_scale
from core.wording import plural

MOST_RESULTS = 200_000
MOST_GAMES = 9_999_999
THOUSANDS = re.compile(r"(?<=[1-9]|(?<=\d)0)[,. '’\u00a0\u202f](?=\d{3}$)")
OUTCOMES = {
    **dict.fromkeys(("w", "win", "won"), Record(1, 0)),
    **dict.fromkeys(("l", "loss", "lose", "lost"), Record(0, 1)),
    **dict.fromkeys(("d", "draw", "tie"), Record(0, 0, 1)),
}
_OWN = r"(?:(?:my|our|your|player|hero|match|game|total|deck ?[1a]?) )?"
HEADINGS = {  # For each role, the headings that fill it, the surest first.
    "theirs": (
        r"(?:opp|opponents?|opposing|their|enemy|villain|vs|other) ?(?:deck|archetype)(?: name)?",
        r"(?:deck|archetype) ?[2b]|opp|opponent|vs|versus|against|theirs|them|villain|matchup|column",
    ),
    "mine": (r"(?:my|our|your|player|hero)? ?(?:deck|archetype)(?: ?[1a]| name| played)?", r"mine|me|hero|row"),
    "wins": (_OWN + r"(?:wins|won|w)|wins ?[1a]", r"win"),
    "losses": (_OWN + r"(?:losses|loses|loss|lost|l)|(?:opp|opponent|their|deck ?[2b]) wins|wins ?[2b]",),
    "draws": (_OWN + r"(?:draws?|drawn|ties?|d)",),
    "games": (r"(?:total )?(?:games|matches)(?: played)?|total|played|n",),
    "result": (
        r"record|w l(?: d)?",
        _OWN + r"(?:result|score|outcome|win ?(?:rate|pct|percent|percentage|chance)|wr|percent|rate|chance)",
    ),
}

Columns = dict[str, int]  # Where each role is in a row; "line" is the header's line, or 0.


class Entry(NamedTuple):
    line: int
    mine: str
    theirs: str
    figure: Figure | None


def is_outcome(text: str) -> bool:
    return text.lower() in OUTCOMES


def columns(sample: list[Row]) -> Columns | None:
    """Where the decks and the results are, if the rows list one matchup each."""
    for row, below in pairwise(sample):
        found = _roles(row.cells)
        if ("result" in found or "wins" in found) and not any(map(figure, row.cells)):
            unclaimed = [at for at, cell in enumerate(below.cells) if cell and at not in found.values()]
            missing = [side for side in ("mine", "theirs") if side not in found]
            # Under headings of any wording, the decks are the only words. A grid with totals has other figures.
            if len(unclaimed) == len(missing) and all(is_word(below.cells[at]) for at in unclaimed):
                found.update(zip(missing, unclaimed, strict=True))
            if all((deck := _cell(below, found.get(side, -1))) and not figure(deck) for side in ("mine", "theirs")):
                return {**found, "line": row.line}
    if sample and all(_is_bare_matchup(row.cells) for row in sample):
        return {"mine": 0, "theirs": 1, "result": 2, "line": 0}
    return None


def _is_bare_matchup(cells: list[str]) -> bool:
    return (
        len(cells) == 3 and is_word(cells[0]) and is_word(cells[1]) and bool(figure(cells[2]) or is_outcome(cells[2]))
    )


def _roles(cells: list[str]) -> Columns:
    headings = [" ".join(deck_names.words(cell.replace("%", " percent"))) for cell in cells[:40]]
    found: Columns = {}
    for role, patterns in HEADINGS.items():
        places = (at for pattern in patterns for at, heading in enumerate(headings) if re.fullmatch(pattern, heading))
        if (at := next((at for at in places if at not in found.values()), None)) is not None:
            found[role] = at
    return found


def _cell(row: Row, at: int) -> str:
    return row.cells[at] if 0 <= at < len(row.cells) else ""


def read_rows(rows: Iterable[Row], columns: Columns, notes: list[str]) -> Grid:
    def entries() -> Iterator[Entry]:
        header: list[str] = []
        for count, row in enumerate(rows):
            if count == MOST_RESULTS:
                raise InputError(f"The table is over the limit of {MOST_RESULTS:,} results. Add up each matchup.")
            if row.line == columns["line"]:
                header = row.cells
            if row.line <= columns["line"] or row.cells == header or sum(map(bool, row.cells)) == 1:
                continue
            if header and any(row.cells[len(header) :]) and figure(row.cells[len(header)]):
                raise InputError(f"Line {row.line} has more cells than the header. Put quotes around any with a comma.")
            cells = {role: _cell(row, at) for role, at in columns.items()}
            if not (deck_names.is_summary(cells["mine"]) or deck_names.is_summary(cells["theirs"])):
                yield Entry(row.line, cells["mine"], cells["theirs"], _row_figure(cells, row.line))

    return gathered(entries(), notes)


def _row_figure(cells: dict[str, str], line: int) -> Figure | None:
    """A record decides over a percentage beside it."""
    counted = "wins" in cells and ("losses" in cells or "games" in cells)
    if not counted or all(is_gap(cells.get(role, "")) for role in ("wins", "losses")):
        if "result" not in cells and not counted:
            raise InputError("The table has wins but no losses. Give it the columns: deck, opponent, wins, losses")
        return outcome(cells.get("result", ""), line)
    wins, draws = _count(cells["wins"], line), _count(cells.get("draws", ""), line)
    losses = _count(cells["losses"], line) if "losses" in cells else _count(cells["games"], line) - wins - draws
    if losses < 0:
        raise InputError(f"Line {line} has more wins than games. Check the columns: deck, opponent, wins, games")
    return Record(wins, losses, draws)


def _count(text: str, line: int) -> int:
    """An empty cell in a tally is a count of none."""
    if text in ("", "-"):
        return 0
    found = figure(THOUSANDS.sub("", text))
    if not isinstance(found, Number) or found.percent or not found.value.is_integer() or found.value > MOST_GAMES:
        raise InputError(f"Line {line}: {quoted(text)} is not a count of games. Write a whole number, such as 14.")
    return int(found.value)


def outcome(text: str, line: int) -> Figure | None:
    return OUTCOMES.get(text.lower()) or checked(text, line)


def gathered(entries: Iterable[Entry], notes: list[str]) -> Grid:
    """My decks are those on the left. Records of one matchup add up."""
    mine: dict[str, str] = {}
    theirs: dict[str, str] = {}
    figures: dict[tuple[str, str], Figure | None] = {}
    added = 0
    for entry in entries:
        pair = _enrolled(entry.mine, mine, entry.line), _enrolled(entry.theirs, theirs, entry.line)
        earlier, later = figures.get(pair), entry.figure
        if isinstance(earlier, Record) and isinstance(later, Record):
            later = Record(*map(sum, zip(earlier, later, strict=True)))
            added += 1
            if max(later) > MOST_GAMES:
                raise InputError(f"Line {entry.line} takes a record over the limit of {MOST_GAMES:,} games.")
        elif earlier and later and not (isinstance(earlier, Number) and earlier.value == later[0] and len(later) == 2):
            raise InputError(
                f"Line {entry.line} gives {quoted(pair[0])} against {quoted(pair[1])} a second, different figure. "
                "Keep one, or write both as records, such as 14-6, which add up."
            )
        figures[pair] = later or earlier
    if not figures:
        raise InputError("The table lists no matchups. Under the header, write lines such as: Burn, Tron, 18, 7")
    if added:
        notes.append(f"Added {plural(added, 'line')} to an earlier record of the same matchup.")
    scaled = on_one_scale([None, *figures.values()], notes)
    cells = tuple(tuple(scaled[figures.get((row, column))] for column in theirs.values()) for row in mine.values())
    return Grid(tuple(mine.values()), tuple(theirs.values()), cells)


def _enrolled(text: str, side: dict[str, str], line: int) -> str:
    """The deck's name as it was first spelt."""
    if text.casefold() in side:
        return side[text.casefold()]
    name = deck_names.checked_name(text, f"Line {line}")
    if not name:
        raise InputError(f"Line {line} lacks a deck's name. Give both decks, such as: Burn, Tron, 18, 7")
    name = side.setdefault(deck_names.key(name), name)
    if len(side) > limits.GRID_DECKS:
        raise deck_names.too_many_decks()
    return name
