"""Put a list's verdict, its problems and its bracket into words."""

from collections.abc import Iterable

from core.cards.names import front_face
from core.formats.brackets import BracketReason
from core.formats.format_rules import FORMAT_RULES
from core.reporting.wording import listed, plural
from core.requests import GameFormat
from core.tools.deck.result import CheckedList


def titles(formats: Iterable[GameFormat], conjunction: str = "and") -> str:
    return listed((FORMAT_RULES[name].title for name in formats), conjunction)


def verdict_sentence(deck: CheckedList) -> str:
    """Say in one sentence whether the list is legal, and where."""
    if deck.format:
        return _in_its_format(deck, titles([deck.format]))
    if deck.legal_in:
        perhaps = f", and perhaps in {titles(deck.perhaps_legal_in)}" if deck.perhaps_legal_in else ""
        return f"Legal in {titles(deck.legal_in)}{perhaps}."
    if deck.nearest_format:
        return f"Not legal in any format: {plural(len(deck.faults), 'problem')}."
    if not deck.perhaps_legal_in:
        return "Not checked."
    return f"No problem found, but {plural(len(deck.unchecked), 'card')} could not be checked."


def _in_its_format(deck: CheckedList, title: str) -> str:
    if deck.legal:
        bracket = f", with an estimated bracket of {deck.bracket}" if deck.bracket else ""
        return f"Legal in {title}{bracket}."
    if deck.legal is None:
        return f"No problem found in {title}, but {plural(len(deck.unchecked), 'card')} could not be checked."
    if deck.legal_in:
        return f"Legal in {titles(deck.legal_in)}, but not in {title}."
    return f"Not legal in {title}: {plural(len(deck.faults), 'problem')}."


def problem_lines(deck: CheckedList) -> list[str]:
    return [f"{problem.fault}. {problem.remedy}." for problem in deck.faults]


def bracket_sentences(reasons: Iterable[BracketReason], most_cards: int, most_combos: int) -> list[str]:
    """Name the cards behind a bracket, in one sentence for each kind of card or combo."""
    by_kind: dict[str, list[BracketReason]] = {}
    for reason in reasons:
        by_kind.setdefault(reason.kind, []).append(reason)
    sentences = []
    for kind, (first, *others) in by_kind.items():
        if first.is_combo:
            combos = [" + ".join(map(front_face, each.cards)) for each in (first, *others)]
            sentences.append(f"{plural(len(combos), kind)} ({_joined(combos, most_combos)}).")
        else:
            cards = [front_face(name) for name in first.cards]
            sentences.append(f"{kind[0].upper()}{kind[1:]} ({_joined(cards, most_cards)}).")
    return sentences


def _joined(names: list[str], most: int) -> str:
    """Join with semicolons, since names have commas of their own."""
    shown = "; ".join(names[:most])
    return f"{shown}; and {len(names) - most} more" if len(names) > most else shown
