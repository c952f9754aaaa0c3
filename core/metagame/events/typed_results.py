"""This module reads results that were typed a line each, with no headings, as the rows of a table."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from core.decklists.decklist import LONGEST_TITLE
from core.files.tables import Row
from core.metagame.events.pairings import SCORE, UnclearResultError, read_result
from core.metagame.events.sheet_columns import ROUND_TITLE, SEPARATORS, is_round_title

HEADINGS = ["Round", "Player", "Opponent", "Result"]
PHRASE = re.compile(r"(.+?) (?:vs?\.?|versus|(beat|beats|def\.?|defeated|defeats)) (.+)", re.IGNORECASE)


def typed_rows(lines: list[str]) -> Iterator[Row]:
    """Make a table of lines such as "Ana 2-1 Ben", "Ana vs Ben 2-1", "Ana beat Ben" or "1, Ana, Ben, 2-1".

    If the first of them has no result, it holds headings that were not understood, and there is no table.
    """
    split = (Row(number, _split_line(line)) for number, line in enumerate(lines, start=1) if line.strip())
    rows = list(dropwhile(_is_title, split))
    first = next((row.cells for row in rows if len(row.cells) > 1), None)
    if first is None:
        return
    try:
        read_result(first[3], first[1], first[2])
    except UnclearResultError:
        return
    yield Row(0, HEADINGS)
    for row in rows:
        is_understood = len(row.cells) > 1 or is_round_title(row.cells)
        yield row if is_understood else Row(row.line, ["", "", "", *row.cells])


def _is_title(row: Row) -> bool:
    return len(row.cells) == 1 and not is_round_title(row.cells) and not SCORE.search(row.cells[0])


def _split_line(line: str) -> list[str]:
    """Return a line's round, players and result, or else the line whole."""
    line = line.replace("\N{NO-BREAK SPACE}", " ").strip()
    if len(line) > 4 * LONGEST_TITLE:
        return [line]
    separator = next((each for each in SEPARATORS if line.count(each) > 1), "")
    if separator:
        cells = [cell.strip(' "') for cell in line.strip("|").split(separator)]
        round_name = cells.pop(0) if len(cells) == 4 and (cells[0].isdigit() or ROUND_TITLE.fullmatch(cells[0])) else ""
        if len(cells) != 3 or cells[0].isdigit():  # That would be a rank, in standings.
            return [line]
        if SCORE.fullmatch(cells[1]):
            cells.append(cells.pop(1))
        return [round_name, *cells]
    score = SCORE.search(line)
    before, after = (line[: score.start()].strip(" ,:"), line[score.end() :].strip(" ,:")) if score else (line, "")
    if score and before and after:
        return ["", before, after, score[0]]
    if (phrase := PHRASE.fullmatch(before)) and not after:
        return ["", phrase[1], phrase[3], f"{'W' if phrase[2] else ''} {score[0] if score else ''}"]
    if bye := re.fullmatch(r"(.+?)\W+(?:had a |has a |gets a )?bye\W*", line, re.IGNORECASE):
        return ["", bye[1], "", ""]
    return [line]
