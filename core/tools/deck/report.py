"""Report on a list: the verdict first, then each problem with its remedy, the bracket, the combos and the sheet."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.cards.names import front_face
from core.decklists.colours import colours_name
from core.decklists.decklist import Decklist
from core.decklists.export import collection_text, to_text
from core.decklists.read import skipped_notes
from core.decklists.sheet.contents import sheet_text
from core.decklists.sheet.picture import draw_sheet
from core.decklists.unknown import unknown_names, with_suggestion
from core.formats.format_rules import FORMAT_RULES
from core.formats.legality import CARDS_NAMED, ProblemKind
from core.reporting.report import Ask, Block, Bullets, Code, File, FollowUp, Link, Report, Save, Show, Text
from core.reporting.wording import clipped, listed, plural
from core.requests import DeckRequest, SourceKind
from core.tools.deck import combo_lists, doubts, shape
from core.tools.deck.overview import overview
from core.tools.deck.result import CheckedList, DeckResult
from core.tools.deck.verdict import bracket_sentences, problem_lines, titles, verdict_sentence

SUMMARY_CHARACTERS = 900
MARKUP_CHARACTERS = 8  # What a renderer may add to a line: a bullet, bold, a link's brackets.
COMBOS_IN_SUMMARY = 3
NAMES_IN_DETAILS = 20
PROBLEM_TITLES = {
    ProblemKind.commander: "Listed as commanders:",
    ProblemKind.banned: "Banned:",
    ProblemKind.not_legal: "Not legal:",
    ProblemKind.identity: "Outside the colours:",
    ProblemKind.copies: "Too many copies:",
    ProblemKind.companion: "Against the companion's condition:",
}
UNCOUNTABLE_ROLES = ("ramp", "draw", "removal")  # Players say "10 ramp", but "2 sweepers".


def report(request: DeckRequest, result: DeckResult) -> Report:
    if len(result.decks) > 1:
        written = overview(result)
    elif result.decks[0].is_collection:
        written = _collection(result)
    else:
        written = _deck(result)
    notes = [*result.notes, *skipped_notes(result.skipped)]
    return replace(written, notes=notes, details=[*_unknown_names(result), *written.details])


def _collection(result: DeckResult) -> Report:
    (deck,), (exported,) = result.decks, result.workings.exports
    headline = f"{_title(deck)}{plural(deck.size, 'card')}, {len(deck.main):,} different."
    blocks = shape.price_text(deck, result.workings.cards)
    return Report(headline, blocks, files=[_export(exported)], follow_ups=[_save(deck, exported)])


def _deck(result: DeckResult) -> Report:
    (deck,), (exported,) = result.decks, result.workings.exports
    known, sheet = result.workings.cards, result.workings.sheet
    headline = _title(deck) + verdict_sentence(deck)
    blocks = _summary(deck, SUMMARY_CHARACTERS - len(headline))
    details = [
        *_cards_at_fault(deck),
        *_bracket_in_full(deck),
        *combo_lists.detail_lists(deck),
        shape.types_table(deck, known),
        *shape.curve_table(deck, known),
        *shape.price_text(deck, known),
    ]
    files = [_export(exported)]
    if deck.combos and len(deck.combos) > combo_lists.MOST_IN_DETAILS:
        files.append(File("combos.txt", combo_lists.every_combo_text(deck.combos).encode()))
    save = _save(deck, exported)
    follow_ups: list[FollowUp] = [save]
    if sheet:
        blocks.append(draw_sheet(sheet))
        follow_ups.append(Show(label="List as text", report=Report(sheet.title, [Code(sheet_text(sheet))])))
    follow_ups += _next_steps(deck, save.text)
    return Report(headline, blocks, files=files, follow_ups=follow_ups, details=details)


def _title(deck: Decklist) -> str:
    return f"{clipped(deck.name, 60)}: " if deck.name else ""


def _summary(deck: CheckedList, room: int) -> list[Block]:
    """Return the problems, the bracket and the counts, with as many combos as still fit."""
    opening: list[Text | Bullets] = [*_problems(deck), *_bracket(deck)]
    closing = _counts(deck)
    for most in range(COMBOS_IN_SUMMARY if deck.commanders else 0, 0, -1):
        blocks = [*opening, *combo_lists.summary_lists(deck, most), *closing]
        if _characters(blocks) <= room:
            return [*blocks]
    return [*opening, *closing]


def _characters(blocks: Sequence[Text | Bullets]) -> int:
    lines: list[str | Link] = []
    for block in blocks:
        lines += [block.lead + block.text] if isinstance(block, Text) else [block.title, *block.items]
    return sum(MARKUP_CHARACTERS + len(line.text + line.url if isinstance(line, Link) else line) for line in lines)


def _problems(deck: CheckedList) -> list[Text | Bullets]:
    if not deck.faults:
        return (
            [Text(f"It may be legal in {titles(deck.perhaps_legal_in or (), 'or')}.")]
            if _is_narrowed_down(deck)
            else []
        )
    depends_on_format = ProblemKind.banned in deck.problems or ProblemKind.not_legal in deck.problems
    if deck.nearest_format and depends_on_format:
        title = f"It comes nearest to {titles([deck.nearest_format])}"
    else:
        title = f"In {titles([deck.format])}" if deck.format and deck.legal_in else ""
    return [Bullets(problem_lines(deck), title)]


def _is_narrowed_down(deck: CheckedList) -> bool:
    """Tell whether a list with no verdict has its formats known but for a few cards."""
    return deck.format is None and not deck.legal_in and 0 < len(deck.unchecked) < len(deck.cards()) / 2


def _bracket(deck: CheckedList) -> list[Text]:
    if deck.bracket is None:
        return []
    reasons = " ".join(_deciding_sentences(deck))
    nothing = "No Game Changer was found." if deck.combos is None else "No Game Changer or two-card combo was found."
    return [Text(reasons or nothing, f"{'Why' if deck.legal else 'Estimated'} bracket {deck.bracket}:")]


def _deciding_sentences(deck: CheckedList) -> list[str]:
    """Name only what puts the deck in its bracket. What would have put it in a lower one is for the details."""
    deciding = [reason for reason in deck.bracket_reasons if reason.bracket == deck.bracket]
    return bracket_sentences(deciding, most_cards=4, most_combos=1)


def _counts(deck: CheckedList) -> list[Text]:
    size = plural(deck.size, "card")
    if deck.commanders:
        size += f", led by {listed(map(front_face, deck.commanders), most=2)}"
    if deck.side.keys() - {deck.companion}:
        size += f", and {deck.side_size:,} in the sideboard"
    if deck.companion:
        size += f", with {deck.companion} as companion"
    sentences = [f"{size}."]
    if deck.roles:
        counts = (f"{n} {role}" if role in UNCOUNTABLE_ROLES else plural(n, role) for role, n in deck.roles.items())
        sentences.append(f"It has {listed(counts)}.")
    return [Text(" ".join(sentences), "" if deck.colours is None else f"{colours_name(deck.colours)}:")]


def _cards_at_fault(deck: CheckedList) -> list[Block]:
    """List in full the cards of each problem that has more than its sentence names."""
    return [
        Text("; ".join(map(front_face, problem.cards)) + ".", PROBLEM_TITLES[problem.kind])
        for problem in deck.faults
        if len(problem.cards) > CARDS_NAMED
    ]


def _bracket_in_full(deck: CheckedList) -> list[Block]:
    sentences = bracket_sentences(deck.bracket_reasons, most_cards=NAMES_IN_DETAILS, most_combos=4)
    is_cut = sentences != _deciding_sentences(deck)
    return [Bullets(sentences, f"Behind bracket {deck.bracket}")] if is_cut else []


def _unknown_names(result: DeckResult) -> list[Block]:
    """List the unknown names, if there are more than the doubt about them gives."""
    names = unknown_names(result.decks)
    if len(names) <= doubts.NAMED:
        return []
    items = [with_suggestion(name, result.suggestions) for name in names[:NAMES_IN_DETAILS]]
    if len(names) > len(items):
        items.append(f"and {len(names) - len(items):,} more")
    return [Bullets(items, "Names that are not known")]


def _export(deck: Decklist) -> File:
    return File("list.txt", to_text(deck).encode(), "export")


def _save(deck: CheckedList, exported: Decklist) -> Save:
    if deck.collection and deck.format is None:
        return Save(kind=SourceKind.collection, text=collection_text(exported.main), name=deck.name)
    return Save(
        kind=SourceKind.deck,
        text=to_text(replace(exported, name="")),
        name=deck.name,
        problems=[problem.fault for problem in deck.faults],
        unchecked=deck.is_unchecked,
    )


def _next_steps(deck: CheckedList, text: str) -> list[FollowUp]:
    """Offer the other formats and, for a deck with no known problem, the other commands that take a list."""
    steps: list[FollowUp] = []
    if not deck.faults:
        steps.append(Ask(label="Mulligan guide", command="mullguide", changes={"deck": text}))
    if deck.bracket and not deck.faults:
        steps.append(Ask(label="Suggest upgrades", command="brew", changes={"upgrade": text}))
    for name, rules in FORMAT_RULES.items():
        if name != deck.format and rules.has_commanders == bool(deck.commanders):
            steps.append(Ask(label=rules.title, menu="Check for another format", changes={"format": name.value}))
    return steps
