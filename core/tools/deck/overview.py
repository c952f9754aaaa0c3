"""Report on several lists at once: how many are legal, and what is wrong with the others."""

from collections import Counter
from itertools import accumulate

from core.decklists.export import event_text
from core.reporting.report import Block, Bullets, File, Report, Text
from core.reporting.wording import clipped, listed, plural
from core.tools.deck.result import CheckedList, DeckResult
from core.tools.deck.verdict import problem_lines, titles, verdict_sentence

SUMMARY_CHARACTERS = 600  # For the lines about lists, which leaves room for the headline and the brackets.
DETAIL_CHARACTERS = 2_000
LISTS_IN_SUMMARY = 8

NamedList = tuple[str, CheckedList]


def overview(result: DeckResult) -> Report:
    """Lead with the lists that have a problem. When none has, show how the first ones were read."""
    named = [(clipped(deck.name, 60) or f"List {number}", deck) for number, deck in enumerate(result.decks, start=1)]
    files = [
        File("lists.txt", event_text(result.workings.exports).encode(), "export"),
        File("verdicts.txt", _verdicts_text(named).encode()),
    ]
    lines = [_line(*each) for each in sorted(named, key=lambda each: (not each[1].faults, not each[1].is_unchecked))]
    faulty = sum(bool(deck.faults) for deck in result.decks)
    first = _as_many_as_fit(lines[: min(faulty or len(lines), LISTS_IN_SUMMARY)], SUMMARY_CHARACTERS)
    further = _as_many_as_fit(lines[len(first) :], DETAIL_CHARACTERS)
    details: list[Block] = [Bullets(further, "The other lists")] if further else []
    if left := len(lines) - len(first) - len(further):
        details.append(Text(f"The download has these and {left:,} more."))
    return Report(_headline(result.decks), [Bullets(first), *_brackets(result.decks)], files=files, details=details)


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


def _line(name: str, deck: CheckedList) -> str:
    if deck.faults:
        return f"{name}: " + " ".join(f"{problem.fault}." for problem in deck.faults)
    size = f"{deck.size:,} + {deck.side_size:,}" if deck.side else plural(deck.size, "card")
    return f"{name} ({size}): {verdict_sentence(deck)}"


def _as_many_as_fit(lines: list[str], characters: int) -> list[str]:
    """Return the first lines that come to at most so many characters, and never none of them."""
    fitting = sum(total <= characters for total in accumulate(map(len, lines)))
    return lines[: max(1, fitting)]


def _brackets(decks: list[CheckedList]) -> list[Block]:
    brackets = Counter(deck.bracket for deck in decks if deck.bracket)
    tally = listed(f"{count:,} in bracket {bracket}" for bracket, count in sorted(brackets.items()))
    return [Text(f"{tally}.", "Estimated:")] if brackets else []


def _verdicts_text(named: list[NamedList]) -> str:
    lines = []
    for name, deck in named:
        lines.append(f"{name}: {verdict_sentence(deck)}")
        if deck.nearest_format:
            lines.append(f"  It comes nearest to {titles([deck.nearest_format])}.")
        lines += [f"  {line}" for line in problem_lines(deck)]
        if deck.unchecked:
            lines.append(f"  Not checked: {'; '.join(deck.unchecked)}.")
    return "\n".join(lines) + "\n"
