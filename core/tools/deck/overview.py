"""Report on several lists at once: how many are legal, and what is wrong with the others."""

from collections import Counter

from core.decklists.export import event_text
from core.reporting.report import Block, Bullets, File, Report, Table, Text
from core.reporting.wording import clipped, listed, plural
from core.tools.deck.result import CheckedList, DeckResult
from core.tools.deck.verdict import problem_lines, titles, verdict_sentence

PROBLEM_LISTS_SHOWN = 4
PROBLEM_CHARACTERS = 600
ROWS_SHOWN = 20
NAME_WIDTH = 16


def overview(result: DeckResult) -> Report:
    named = [(deck.name or f"List {number}", deck) for number, deck in enumerate(result.decks, start=1)]
    faulty = [(name, deck) for name, deck in named if deck.faults]
    files = [
        File("lists.txt", event_text(result.workings.exports).encode(), "export"),
        File("verdicts.txt", _verdicts_text(named).encode()),
    ]
    table = _table(sorted(named, key=lambda entry: not entry[1].faults))
    if faulty:
        return Report(_headline(result.decks), [_problems(faulty)], files=files, details=table)
    return Report(_headline(result.decks), table, files=files)


def _headline(decks: list[CheckedList]) -> str:
    formats = {deck.format for deck in decks}
    where = f" in {titles([only])}" if len(formats) == 1 and (only := formats.pop()) else ""
    faulty, unchecked = sum(bool(deck.faults) for deck in decks), sum(deck.is_unchecked for deck in decks)
    legal = len(decks) - faulty - unchecked
    counts = {f"legal{where or ' in some format'}": legal, "not legal": faulty, "not fully checked": unchecked}
    tally = listed(
        f"{'all' if count == len(decks) else f'{count:,}'} {words}" for words, count in counts.items() if count
    )
    return f"Read {plural(len(decks), 'list')}: {tally}."


def _problems(faulty: list[tuple[str, CheckedList]]) -> Bullets:
    """List the first lists' problems, for as long as they fit a phone's screen."""
    lines: list[str] = []
    for name, deck in faulty[:PROBLEM_LISTS_SHOWN]:
        line = f"{clipped(name, 40)}: " + " ".join(f"{problem.fault}." for problem in deck.faults)
        if lines and sum(map(len, [*lines, line])) > PROBLEM_CHARACTERS:
            break
        lines.append(line)
    if len(faulty) > len(lines):
        lines.append(f"And {len(faulty) - len(lines):,} more, which are all in verdicts.txt.")
    return Bullets(lines)


def _table(named: list[tuple[str, CheckedList]]) -> list[Block]:
    rows = [
        [clipped(name, NAME_WIDTH), str(deck.size), str(deck.side_size), _short_verdict(deck)]
        for name, deck in named[:ROWS_SHOWN]
    ]
    blocks: list[Block] = [Table(["List", "Main", "Side", "Legal"], rows)]
    if len(named) > len(rows):
        blocks.append(Text(f"The file has these and {len(named) - len(rows):,} more."))
    if brackets := Counter(deck.bracket for _, deck in named if deck.bracket):
        tally = listed(f"{count:,} in bracket {bracket}" for bracket, count in sorted(brackets.items()))
        blocks.append(Text(f"{tally}.", "Estimated:"))
    return blocks


def _short_verdict(deck: CheckedList) -> str:
    if deck.faults:
        return "no"
    return "unsure" if deck.is_unchecked else "yes"


def _verdicts_text(named: list[tuple[str, CheckedList]]) -> str:
    lines = []
    for name, deck in named:
        was_checked = deck.format or (deck.legal_in is not None and not deck.is_collection)
        lines.append(f"{name}: {verdict_sentence(deck) if was_checked else 'Not checked.'}")
        if deck.nearest_format:
            lines.append(f"  It comes nearest to {titles([deck.nearest_format])}.")
        lines += [f"  {line}" for line in problem_lines(deck)]
        if deck.unchecked:
            lines.append(f"  Not checked: {'; '.join(deck.unchecked)}.")
    return "\n".join(lines) + "\n"
