"""Make the buttons and menus under a deck."""

from msgspec.structs import asdict

from core.cards.names import front_face
from core.reporting.report import FIELD_CHARACTERS, Bullets, Field, Form, Report, Save, Show
from core.requests import BrewRequest, SourceKind
from core.tools.brew.reply.result import DeckDetails, FinishedDeck, Workings

WHY_CARDS = 35
EDITOR_HINT = "# One rule a line. To lift a range, widen it: a deleted one comes back."


def deck_buttons(request: BrewRequest, workings: Workings, details: DeckDetails) -> list[Form | Save]:
    """Return Edit, Swap, Mull and Save. The first two carry the request as it was understood, ready to edit."""
    deck, own, usual = details.deck, workings.rule_lines, workings.default_lines
    carried = {"previous": deck.cards, "rules": "\n".join(own), "drop": None, "shown_defaults": usual}
    carried |= {
        name: value
        for name, value in asdict(workings.request).items()
        if value != getattr(request, name) and name != "rules"
    }
    request = workings.request
    fields = [
        Field("budget", f"Budget in {request.currency} (empty for none)", _number(request.budget)),
        Field("theme", "Theme (empty to go by the commander)", request.theme or ""),
        Field("bracket", "Bracket, 1 to 5", _number(request.bracket)),
    ]
    for lines in ([EDITOR_HINT, *usual, *own], own):
        if len(text := "\n".join(lines)) <= FIELD_CHARACTERS:
            fields.insert(
                0, Field("rules", "Rules", text, hint="Such as: 38 lands, more removal, no Sol Ring", long=True)
            )
            break
    drop = Field("drop", "Cards to drop, one a line", hint="Every other card stays", long=True, required=True)
    hand = Field("hand", "Your opening hand", hint="Its cards, with commas between them", long=True, required=True)
    with_deck = {"deck": details.export, "hand": ""}
    return [
        Form(label="Edit", title="Edit the deck's rules", fields=fields, changes=carried),
        Form(label="Swap", title="Swap cards", fields=[drop], changes=carried),
        Form(label="Mull", title="Keep or mulligan?", fields=[hand], changes=with_deck, command="mull"),
        Save(kind=SourceKind.deck, text=details.export, name=front_face(deck.commanders[0])),
    ]


def _number(value: float | str | None) -> str:
    return "" if value is None else f"{float(value):.2f}".removesuffix(".00")


def reason_menu(deck: FinishedDeck) -> list[Show]:
    """Return a menu choice for each heading, which says why its cards are there."""
    note = "A score estimates the percentage of this commander's decks that play the card."
    shows = []
    for title, names in deck.roles.items():
        items = [f"{front_face(name)}: {deck.why[name]}" for name in names[:WHY_CARDS] if name in deck.why]
        rest = ["The rest are in cards.csv."] if len(names) > WHY_CARDS else []
        shows.append(Show(label=title, menu="Why these cards?", report=Report(title, [Bullets(items)], [*rest, note])))
    return shows
