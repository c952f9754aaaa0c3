"""This module reads results that were typed a line each, with no headings, as the rows of a table."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from core.decklists.decklist import LONGEST_TITLE
from core.files.tables import Row
from core.metagame.events.pairings import SCORE, UnclearResultError, read_result
from core.metagame.events.sheets.columns import ROUND_TITLE, SEPARATORS, is_round_title

HEADINGS = ["Round", "Player", "Opponent", "Result"]
VERSUS = re.compile(r" (?:vs?\.?|versus|against) ", re.IGNORECASE)
OVER = r"(?:vs?\.?|versus|against|over|to|with)"
VERBS = {
    "W": re.compile(rf" (?:beats?|def\.?|defeat(?:ed|s)|>|(?:won|wins) {OVER}) ", re.IGNORECASE),
    "L": re.compile(rf" (?:<|(?:lost|loses) {OVER}) ", re.IGNORECASE),
    "D": re.compile(rf" (?:=|(?:drew|draws|tied)(?: {OVER})?) ", re.IGNORECASE),
}
LINE_START = re.compile(r"(?:[-*•] |\d{1,3}[.)] )?(?:(?:round|rd|r) ?(\d+)[:,.]? )?(?:table \d+[:,.]? )?(?:- )?", re.I)
BEFORE_RESULT = re.compile(r"[:,] | [-–—] ")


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
        if score := SCORE.fullmatch(cells[1]):
            return [round_name, cells[0], cells[2], _between_names(score)]
        return [round_name, *cells]
    start = LINE_START.match(line)
    assert start  # Every part of it is optional.
    match = _split_sentence(line[start.end() :])
    return [start[1] or "", *match] if match else [line]


def _split_sentence(text: str) -> list[str]:
    """Return the players and the result that a sentence gives, or nothing."""
    scores = list(SCORE.finditer(text))
    if len(scores) > 1:  # Those in brackets are the players' records.
        scores = [each for each in scores if each[0][0].isdigit()]
        if len(scores) != 1:
            return []
    score = scores[0][0] if scores else ""
    parts = (text[: scores[0].start()], text[scores[0].end() :]) if scores else (text, "")
    before, after = (part.strip(" ,:-–—") for part in parts)
    for said, verb in VERBS.items():
        if len(players := verb.split(f"{before} {after}".strip())) == 2:
            return [*players, f"{said} {score}"]
    if len(players := VERSUS.split(before)) == 2:
        opponent, *words = BEFORE_RESULT.split(players[1], maxsplit=1)
        if words or score:
            return [players[0], opponent, " ".join([*words, after, score]).strip()]
    if before and after:
        return [before, VERSUS.sub("", f" {after}", count=1).strip(), _between_names(scores[0])]
    if bye := re.fullmatch(r"(.+?)\W+(?:had a |has a |gets a )?bye\W*", text, re.IGNORECASE):
        return [bye[1], "", ""]
    return [*players, ""] if len(players) == 2 else []


def _between_names(score: re.Match[str]) -> str:
    """Say outright who won by a score that stands between the names, since it cannot be the winner's first."""
    return f"W {score[0]}" if score[1] > score[2] else score[0]
