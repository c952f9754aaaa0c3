"""Word the roster, and write it as a spreadsheet and as one file of lists."""

from core.decklists.decklist import one_line
from core.decklists.export import to_text
from core.files.tables import write_csv
from core.formats.format_rules import FORMAT_RULES
from core.reporting.report import Block, Bullets, File, Report, Text
from core.reporting.wording import listed, plural
from core.requests import RosterRequest
from core.tools.roster.answer import RosterLine, RosterResult

FLAGGED_SHOWN = 8
PLAYERS_SHOWN = 40
LEGAL_WORDS = {True: "yes", False: "no", None: "unknown"}


def report(request: RosterRequest, result: RosterResult) -> Report:
    lines = result.lines
    illegal = [line for line in lines if line.problems]
    unsure = [line for line in lines if line.unchecked and not line.problems]
    others = [line.deck.name for line in lines if not (line.problems or line.unchecked)]
    blocks: list[Block] = [*_flagged(illegal, "Not legal"), *_flagged(unsure, "Could not be fully checked")]
    if others:
        blocks.append(Text(f"{listed(others, most=PLAYERS_SHOWN)}.", "Legal:" if request.format else "Players:"))
    if request.format:
        headline = _verdict(FORMAT_RULES[request.format].title, len(lines), len(illegal), len(unsure))
    else:
        headline = f"{plural(len(lines), 'list')} in, not checked."
        blocks.append(Text("To have them checked, run /collect again with the same name and a format."))
    files = [File("roster.csv", _spreadsheet(lines)), File("lists.txt", "\n".join(map(_list_text, lines)).encode())]
    return Report(headline, blocks, result.notes, files)


def _verdict(title: str, lists: int, illegal: int, unsure: int) -> str:
    if illegal:
        return f"Not legal in {title}: {illegal:,} of {plural(lists, 'list')}."
    if unsure:
        return f"No problem found in {title}, but {unsure:,} of {plural(lists, 'list')} could not be fully checked."
    return f"Legal in {title}: all {lists:,} lists." if lists > 1 else f"The one list is legal in {title}."


def _flagged(lines: list[RosterLine], title: str) -> list[Block]:
    items = [f"{line.deck.name}: {_why(line)}" for line in lines[:FLAGGED_SHOWN]]
    if len(lines) > len(items):
        items.append(f"and {len(lines) - len(items):,} more, in roster.csv")
    return [Bullets(items, title)] if items else []


def _why(line: RosterLine) -> str:
    return ". ".join(line.problems) or listed(line.unchecked, most=3)


def _spreadsheet(lines: list[RosterLine]) -> bytes:
    header = ["player", "legal", "problems", "not checked", "cards", "sideboard", "commanders"]
    rows = [
        [
            line.deck.name,
            LEGAL_WORDS[line.legal],
            ". ".join(line.problems),
            "; ".join(line.unchecked),
            line.deck.size,
            line.deck.side_size,
            "; ".join(line.deck.commanders),
        ]
        for line in lines
    ]
    return write_csv([header, *rows])


def _list_text(line: RosterLine) -> str:
    """Write a list with its flag as a comment under its name, which every importer skips."""
    heading, _, cards = to_text(line.deck).partition("\n\n")
    if line.problems or line.unchecked:
        heading += f"\n// {'Not legal' if line.problems else 'Not checked'}: {one_line(_why(line), 500)}"
    return f"{heading}\n\n{cards}"
