"""Make the buttons and menus under a deck."""

from collections.abc import Iterator
from typing import Any

from core.cards.names import front_face
from core.reporting.report import FIELD_CHARACTERS, Ask, Bullets, Field, Form, Report, Save, Show
from core.reporting.wording import clipped
from core.requests import BrewRequest, SourceKind
from core.tools.brew.reading.specification import changed_options
from core.tools.brew.reply.result import BrewResult, BrewWorkings, DeckDetails, FinishedDeck

WHY_CARDS = 35
EDITOR_HINT = "# One rule a line. To lift a range, widen it: a deleted one comes back."


def deck_buttons(request: BrewRequest, workings: BrewWorkings, details: DeckDetails) -> list[Form | Save]:
    """Return Edit, Swap, Mull and Save. The first two carry the request as it was understood, ready to edit."""
    deck = details.deck
    carried = _as_understood(request, workings) | {"previous": deck.cards, "shown_defaults": workings.default_lines}
    if deck.side:
        carried["previous_side"] = deck.side
    hint = "Every other card stays" if deck.commanders else "A name drops every copy. For fewer: 2 Duress"
    drop = Field("drop", "Cards to drop, one a line", hint=hint, long=True, required=True)
    name = front_face(deck.commanders[0]) if deck.commanders else details.sheet.title
    return [
        Form(label="Edit", title="Edit the deck's rules", fields=list(_edit_boxes(workings, details)), changes=carried),
        Form(label="Swap", title="Swap cards", fields=[drop], changes=carried),
        _mull_form(workings, details),
        Save(kind=SourceKind.deck, text=details.export, name=name),
    ]


def _edit_boxes(workings: BrewWorkings, details: DeckDetails) -> Iterator[Field]:
    """Yield a box for each option that the deck's format has. The rules show the defaults too, if those fit."""
    request, deck = workings.request, details.deck
    for lines in ([EDITOR_HINT, *workings.default_lines, *workings.rule_lines], workings.rule_lines):
        if len(text := "\n".join(lines)) <= FIELD_CHARACTERS:
            yield Field("rules", "Rules", text, hint=_rules_hint(deck), long=True)
            break
    if deck.wildcards is None or request.budget is not None:
        yield Field("budget", f"Budget in {request.currency} (empty for none)", _number(request.budget))
    if deck.commanders:
        yield Field("theme", "Theme (empty to go by the commander)", request.theme or "")
    else:
        yield Field("around", "Cards or an archetype to build around", request.around or "")
    if details.bracket:
        yield Field("bracket", "Bracket, 1 to 5", _number(request.bracket))


def _mull_form(workings: BrewWorkings, details: DeckDetails) -> Form:
    seat = workings.mull_options.get("seat")
    label = f"Your opening hand, on the {seat}" if seat else "Your opening hand"
    hand = Field("hand", label, hint="Its cards, with commas between them", long=True, required=True)
    changes = {"deck": details.export, "hand": "", **workings.mull_options}
    return Form(label="Mull", title="Keep or mulligan?", fields=[hand], changes=changes, command="mull")


def _rules_hint(deck: FinishedDeck) -> str:
    if deck.wildcards is not None:
        return "Such as: at most 8 rare wildcards, more removal"
    return "Such as: 38 lands, more removal, no Sol Ring" if deck.commanders else "Such as: 22 lands, more removal"


def other_decks(request: BrewRequest, result: BrewResult) -> Iterator[Ask]:
    """Offer each other deck that the lists hold, under the same budget and the user's own rules."""
    afresh = _as_understood(request, result.workings) | dict.fromkeys(("previous", "previous_side", "shown_defaults"))
    for other in result.learnt_from.other_decks if result.learnt_from else ():
        yield Ask(label=clipped(other.name, 80), menu="Build another deck", changes=afresh | {"around": other.around})


def _as_understood(request: BrewRequest, workings: BrewWorkings) -> dict[str, Any]:
    """Return the changes that make a request what it was taken to be, with nothing left to drop."""
    return changed_options(request, workings.request) | {"rules": "\n".join(workings.rule_lines), "drop": None}


def _number(value: float | str | None) -> str:
    return "" if value is None else f"{float(value):.2f}".removesuffix(".00")


def reason_menu(deck: FinishedDeck) -> list[Show]:
    """Return a menu choice for each heading, which says why its cards are there."""
    notes = (
        ["A score estimates the percentage of this commander's decks that play the card."] if deck.commanders else []
    )
    sections = [(title, names, deck.why) for title, names in deck.roles.items()]
    sections += [("Sideboard", list(deck.why_side), deck.why_side)] if deck.why_side else []
    shows = []
    for title, names, why in sections:
        items = [f"{front_face(name)}: {why[name]}" for name in names[:WHY_CARDS] if name in why]
        rest = ["The rest are in cards.csv."] if len(names) > WHY_CARDS else []
        shows.append(
            Show(label=title, menu="Why these cards?", report=Report(title, [Bullets(items)], [*rest, *notes]))
        )
    return shows
