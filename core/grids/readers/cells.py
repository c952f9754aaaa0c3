"""This module reads one cell: a percentage, a bare number, a record, or nothing."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from core.errors import InputError, quoted
from core.grids.grid import DECIMAL_PLACES, Cell
from core.grids.records import Record
from core.reporting.result import Doubt

LONGEST_CELL = 60
SMALLEST_LIKELY_PERCENT = 20  # A smaller whole number at the end of a name is taken to be part of it.
DASH = "[-‐‑‒–—−]"
NUMBER = r"(?:\d{1,9}(?:[.,]\d{0,20})?|\.\d{1,20})(?:e[-+]\d\d?)?"
RECORD = (
    rf"(\d{{1,7}}) ?w? ?(?:{DASH}|(?<=w)|(?<=w ))" rf" ?(\d{{1,7}}) ?l?(?: ?(?:{DASH}|(?<=l)) ?(\d{{1,7}}) ?[dt]?)?"
)
GAMES = r"(?:n ?= ?)?\d[\d,]{0,8}(?: (?:games?|match(?:es)?))?"

GAP = re.compile(rf"(?:{DASH}+|[?x×*./\\·]+|mirror(?: match)?|n/?a|nan|null|none|tbd|no data|#div/0!|#n/a)?")
PLAIN = re.compile(rf"[~≈+]?({NUMBER}) ?(%)?(?: ?(?:±|\+/?-) ?{NUMBER} ?%?)?")
WITH_GAMES = re.compile(  # Matchup sites put the range of a percentage before it, and the number of games after.
    rf"({NUMBER}) ?(%)? ?[(\[]{GAMES}[)\]]|(?:{NUMBER}% ?{DASH} ?{NUMBER}% )?({NUMBER}) ?(%) {GAMES}"
)
WITH_RECORD = (
    re.compile(rf"[(\[]?{RECORD}[)\]]?(?: ?[(\[]{NUMBER} ?%?[)\]]|,? {NUMBER} ?%)?"),
    re.compile(rf"{NUMBER}(?: ?%,? | ?%? ?[(\[]){RECORD}[)\]]?"),
)
ODDS = re.compile(r"(\d{1,3}) ?[/:] ?(\d{1,3})")
DATE = re.compile(r"(?:19|20)\d\d-[01]\d-[0-3]\d.*|\d\d?[-/. ][a-z]{3}|[a-z]{3}[-/. ]\d\d?|\d\d?[/.]\d\d?[/.]\d{2,4}")
MONTH = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|^[^a-z]*$")
EXAMPLE = "Write a win chance such as 56, or a record such as 14-6."


class Number(NamedTuple):
    """This figure's scale is not yet known: without a percent sign, it depends on the rest of the grid."""

    value: float
    percent: bool


Figure = Number | Record


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split()).strip("*_`").removeprefix("'")


def is_gap(text: str) -> bool:
    """Tell whether the text is a way of leaving a cell empty, such as a dash or n/a."""
    return len(text) <= LONGEST_CELL and GAP.fullmatch(_plain(text)) is not None


def parse_figure(text: str) -> Figure | None:
    """Return the number or record that the text is, or None if it is neither."""
    return _parse_short_figure(text) if 0 < len(text) <= LONGEST_CELL else None


def is_word(text: str) -> bool:
    """Tell whether the text is neither a figure nor a gap, as a deck's name is."""
    return parse_figure(text) is None and not is_gap(text)


@lru_cache(maxsize=4096)
def _parse_short_figure(text: str) -> Figure | None:
    text = _plain(text)
    if found := PLAIN.fullmatch(text) or WITH_GAMES.fullmatch(text):
        number, *sign = filter(None, found.groups())
        return Number(float(number.replace(",", ".")), bool(sign))
    if is_date(text):
        return None
    for pattern in WITH_RECORD:
        if found := pattern.fullmatch(text):
            return Record(*map(int, found.groups("0")))
    if (found := ODDS.fullmatch(text)) and int(found[1]) + int(found[2]) == 100:
        return Number(int(found[1]), True)
    return None


def is_date(text: str) -> bool:
    """Tell whether the text is a date, which is what a spreadsheet makes of 3-1."""
    text = _plain(text[:LONGEST_CELL])
    return bool(DATE.fullmatch(text) and MONTH.search(text))


def ends_in_chance(name: str) -> bool:
    """Tell whether what looks like a name has a cell stuck to it, as "Blue 56" has and "Deck 2" has not."""
    found = parse_figure(name.rpartition(" ")[2]) if " " in name and not parse_figure(name) else None
    if found is None or isinstance(found, Record):
        return found is not None
    return found.percent or found.value < 1 or SMALLEST_LIKELY_PERCENT <= found.value <= 100


def _describe_fault(text: str) -> str | None:
    """Say why the text cannot be a cell, or return None if it can."""
    found = parse_figure(text)
    if isinstance(found, Number) and found.value > 100:
        return f"{quoted(text)} is more than 100%. {EXAMPLE}"
    if found is not None or is_gap(text):
        return None
    if is_date(text):
        return (
            f"{quoted(text)} is a date. Spreadsheets turn records such as 3-1 into dates: "
            "format the cells as plain text, and type the records again."
        )
    return f"{quoted(text)} is not a win chance or a record. {EXAMPLE}"


def read_cell(text: str, line: int, mine: str = "", theirs: str = "") -> Figure | None:
    """Return a cell's figure, or None for a gap. Anything else is refused."""
    if why := _describe_fault(text):
        matchup = f", {quoted(mine)} against {quoted(theirs)}" if mine and theirs else ""
        raise InputError(f"Line {line}{matchup}: {why}")
    return parse_figure(text)


def to_cells(figures: Iterable[Figure | None], notes: list[str]) -> dict[Figure | None, Cell]:
    """Map each of a grid's figures to its cell. Bare numbers are fractions of 1 only if none is above 1."""
    distinct = set(figures)
    numbers = [found for found in distinct if isinstance(found, Number)]
    small = [number.value for number in numbers if not number.percent and 0 < number.value <= 1]
    above_one = [number for number in numbers if number.value > 1]
    # A spreadsheet holds 56% as 0.56, so a cell that has lost its format shows up as a fraction among percentages.
    lost_format = all(number.percent for number in above_one) and any(value < 1 for value in small)
    scale = 1 if lost_format or not above_one else 100
    if small and above_one:
        notes.append(Doubt(f"The cell that says {min(small):g} was read as {min(small) / scale * 100:g}%."))

    def cell(found: Figure | None) -> Cell:
        if isinstance(found, Number):
            return round(found.value / (100 if found.percent else scale), DECIMAL_PLACES)
        return found if found and found.decided else None

    return {found: cell(found) for found in distinct}
