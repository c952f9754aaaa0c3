"""This module reads matchups in words, such as "Blue vs Sultai 56, Esper 48" or "Burn beat Tron 2-1"."""

import re
from collections.abc import Iterator

from core.errors import InputError, quoted
from core.grids import deck_names
from core.grids.grid import Grid
from core.grids.readers.cells import DASH, ends_in_chance, is_word, parse_figure, read_cell
from core.grids.readers.results import as_told_by, is_outcome
from core.grids.readers.tally import DeckPairing, tally
from core.grids.records import RESULT_WORDS, Record
from core.reporting.result import Doubt
from core.reporting.wording import plural

VS = r"(?:vs?\.?|versus|against)"
VERSUS = re.compile(rf"(?:^|(?<=\s)){VS}:?\s", re.IGNORECASE)
BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)]) ")
# A figure ends a matchup if nothing follows it, or a name does. So the 2 in "Deck 2 39" or "Deck 2 vs" is not one.
RESULT = re.compile(
    rf"(?<=[ :=,|(])(?P<cell>\*?\*?(?>\d{{0,9}}[.,]?\d{{1,20}} ?%?(?: ?{DASH} ?\d{{1,7}}|[/:]\d{{1,3}}){{0,2}}"
    rf"(?:(?<! ) ?\([^()]{{1,30}}\)|(?<= )\([^()]{{1,30}}\))?)\*?\*?|\?|(?:{'|'.join(RESULT_WORDS)})$)"
    rf"(?:[ .,;|)]{{0,9}}$|(?P<comma> ?[,;] ?)(?=\S{{0,9}}[^\W\d])|(?:(?<= )| )(?!{VS} )(?=\S{{0,9}}[^\W\d]))",
    re.IGNORECASE,
)
PUNCTUATION = ' :=|,-–—>→"“”'
SCORE = rf"\d{DASH}\d(?:{DASH}\d)?"
VERBS = {"beat": "won", "beats": "won", "def.": "won", "defeated": "won", "lost to": "lost", "drew with": "drew"}
WITH_A_VERB = re.compile(rf"(.{{1,100}}?) ({'|'.join(map(re.escape, VERBS))}) (.{{1,100}}?)( {SCORE})?", re.IGNORECASE)
AROUND_A_SCORE = re.compile(rf"(.{{1,100}}?) ({SCORE}) (.{{1,100}})")


def reworded(lines: list[str], sample: list[str]) -> list[str]:
    """Rewrite "Burn beat Tron 2-1" and "Burn 2-1 Tron" with "vs", if most lines are written in those ways."""
    if 2 * sum(_with_versus(line) != line for line in sample) <= len(sample):
        return lines
    return [_with_versus(line) for line in lines]


def _with_versus(line: str) -> str:
    text = _spaced_once(line)
    if found := WITH_A_VERB.fullmatch(text):
        mine, verb, theirs, score = found.groups("")
        return f"{mine} vs {theirs} {VERBS[verb.lower()]}{score}"
    if found := AROUND_A_SCORE.fullmatch(text):
        mine, score, theirs = found.groups()
        if is_word(theirs) and not any(map(parse_figure, f"{mine} {theirs}".split())) and not VERSUS.search(text):
            return f"{mine} vs {theirs} {score}"
    return line


def are_phrases(sample: list[str]) -> bool:
    """Tell whether most lines that end in a figure say "vs". A table's title or corner may say it too."""
    lines = [line for line in map(_spaced_once, sample) if _ends_in_result(line)]
    return sum(1 for line in lines if VERSUS.search(line) and not VERSUS.match(line)) * 2 > len(lines)


def read(lines: list[str], notes: list[str]) -> Grid:
    """Read the lines that are matchups, and note the others."""
    remarks: dict[int, str] = {}

    def pairings() -> Iterator[DeckPairing]:
        for number, line in enumerate(lines, start=1):
            text = BULLET.sub("", _spaced_once(line))
            if VERSUS.search(text) and _ends_in_result(text):
                yield from _matchups(text, number)
            elif text:
                remarks[number] = text

    grid = tally(pairings(), notes)
    decks = tuple(f"{deck_names.key(name)} " for name in (*grid.mine, *grid.theirs))
    for number, text in remarks.items():
        # A title may say "vs" too, but a line about one of the decks is a matchup gone wrong.
        sides = [f"{deck_names.key(side.strip())} " for side in VERSUS.split(text)]
        if (len(sides) > 1 or _ends_in_result(text)) and any(side.startswith(decks) for side in sides):
            raise _unreadable(text, number)
    if remarks:
        first = remarks[min(remarks)]
        notes.append(Doubt(f"Left out {plural(len(remarks), 'line')} with no matchup, such as {quoted(first)}."))
    return grid


def _spaced_once(line: str) -> str:
    return " ".join(line.split())


def _ends_in_result(line: str) -> bool:
    return any(found.end() == len(line) for found in RESULT.finditer(line, max(0, len(line) - 80)))


def _matchups(line: str, number: int) -> Iterator[DeckPairing]:
    """Yield each matchup in a line. One with no "vs" of its own is about the same deck of mine as the last."""
    last_versus = max((found.start() for found in VERSUS.finditer(line)), default=0)
    mine, start = "", 0
    for found in RESULT.finditer(line):
        if found.end() < len(line) and not found["comma"] and found.start() > last_versus:
            continue  # With no comma and no "vs" to come, the number is part of a name.
        *before, theirs = (part.strip(PUNCTUATION) for part in VERSUS.split(line[start : found.start()]))
        mine = "".join(before) or mine
        if len(before) > 1 or not mine or not theirs or ends_in_chance(theirs):
            break
        yield _pairing(number, mine, theirs.removesuffix("(").strip(), found["cell"].strip())
        start = found.end()
    if start < len(line):
        raise _unreadable(line, number)


def _pairing(number: int, mine: str, theirs: str, cell: str) -> DeckPairing:
    """Read one matchup. A word such as "lost" may stand between the opponent and the score."""
    result = RESULT_WORDS.get(cell.lower()) or read_cell(cell, number)
    name, _, last_word = theirs.rpartition(" ")
    if isinstance(result, Record) and is_outcome(last_word) and name.lower() not in ("", "mono", "deck"):
        return DeckPairing(number, mine, name.strip(PUNCTUATION), as_told_by(RESULT_WORDS[last_word.lower()], result))
    return DeckPairing(number, mine, theirs, result)


def _unreadable(line: str, number: int) -> InputError:
    return InputError(f"Line {number}: cannot read {quoted(line)}. Write each matchup like this: Blue vs Sultai 56")
