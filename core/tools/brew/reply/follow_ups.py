"""Make the buttons and menus under a deck."""

from collections.abc import Iterator
from typing import Any

from core.cards.names import front_face
from core.reporting.report import FIELD_CHARACTERS, Ask, Bullets, Field, Form, Report, Save, Show
from core.reporting.wording import clipped
from core.requests import BrewRequest, SourceKind
from core.tools.brew.reading.specification import changed_options
from core.tools.brew.reply.result import BrewResult, DeckDetails, FinishedDeck, Workings

WHY_CARDS = 35
EDITOR_HINT = "# One rule a line. To lift a range, widen it: a deleted one comes back."


def deck_buttons(request: BrewRequest, workings: Workings, details: DeckDetails) -> list[Form | Save]:
    """Return Edit, Swap, Mull and Save. The first two carry the request as it was understood, ready to edit."""
    deck, own, usual = details.deck, workings.rule_lines, workings.default_lines
    carried = _as_understood(request, workings) | {"previous": deck.cards, "shown_defaults": usual}
    if deck.side:
        carried["previous_side"] = deck.side
    request = workings.request
    fields = []
    if deck.wildcards is None or request.budget is not None:
        fields.append(Field("budget", f"Budget in {request.currency} (empty for none)", _number(request.budget)))
    if deck.commanders:
        fields.append(Field("theme", "Theme (empty to go by the commander)", request.theme or ""))
    else:
        fields.append(Field("around", "Cards or an archetype to build around", request.around or ""))
    if details.bracket:
        fields.append(Field("bracket", "Bracket, 1 to 5", _number(request.bracket)))
    for lines in ([EDITOR_HINT, *usual, *own], own):
        if len(text := "\n".join(lines)) <= FIELD_CHARACTERS:
            fields.insert(0, Field("rules", "Rules", text, hint=_rules_hint(deck), long=True))
            break
    hint = "Every other card stays" if deck.commanders else "A name drops every copy. For fewer: 2 Duress"
    drop = Field("drop", "Cards to drop, one a line", hint=hint, long=True, required=True)
    hand = Field("hand", "Your opening hand", hint="Its cards, with commas between them", long=True, required=True)
    with_deck = {"deck": details.export, "hand": ""}
    return [
        Form(label="Edit", title="Edit the deck's rules", fields=fields, changes=carried),
        Form(label="Swap", title="Swap cards", fields=[drop], changes=carried),
        Form(label="Mull", title="Keep or mulligan?", fields=[hand], changes=with_deck, command="mull"),
        Save(
            kind=SourceKind.deck,
            text=details.export,
            name=front_face(deck.commanders[0]) if deck.commanders else details.sheet.title,
        ),
    ]


def _rules_hint(deck: FinishedDeck) -> str:
    if deck.wildcards is not None:
        return "Such as: at most 8 rare wildcards, more removal"
    return "Such as: 38 lands, more removal, no Sol Ring" if deck.commanders else "Such as: 22 lands, more removal"


def other_decks(request: BrewRequest, result: BrewResult) -> Iterator[Ask]:
    """Offer each other deck that the lists hold, under the same budget and the user's own rules."""
    afresh = _as_understood(request, result.workings) | dict.fromkeys(("previous", "previous_side", "shown_defaults"))
    for other in result.learnt_from.other_decks if result.learnt_from else ():
        yield Ask(label=clipped(other.name, 80), menu="Build another deck", changes=afresh | {"around": other.around})


def _as_understood(request: BrewRequest, workings: Workings) -> dict[str, Any]:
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
