"""The buttons under a deck."""

from msgspec.structs import asdict

from core.brew.answer import BrewResult
from core.brew.built import BuiltDeck
from core.brew.columns import playable
from core.cards.names import front_face
from core.decklists.decklist import Decklist
from core.decklists.export import collection_text, to_text
from core.report import FIELD_CHARACTERS, Bullets, Field, Form, Report, Save, Show
from core.requests import BrewRequest, Kind

WHY_CARDS = 35
EDITOR_HINT = "# One rule a line. To lift a range, widen it: a deleted one comes back."


def deck_text(deck: BuiltDeck) -> str:
    return to_text(Decklist(main=deck.cards, commanders=deck.commanders))


def editing(request: BrewRequest, result: BrewResult, deck: BuiltDeck) -> list[Form | Save]:
    brief = result.workings
    own, usual = brief.rule_lines, [rule.body for rule in brief.defaults.shown]
    carried = {"previous": deck.cards, "rules": "\n".join(own), "drop": None, "shown_defaults": usual}
    carried |= {name: value for name, value in asdict(brief.request).items() if value != getattr(request, name)}
    request = brief.request
    fields = [
        Field("budget", f"Budget in {request.currency} (empty for none)", _number(request.budget)),
        Field("theme", "Theme (empty to go by the commander)", request.theme or ""),
        Field("bracket", "Bracket, 1 to 5", _number(request.bracket)),
    ]
    for lines in ([EDITOR_HINT, *usual, *own], own):
        if len(text := "\n".join(lines)) <= FIELD_CHARACTERS:
            fields.insert(0, Field("rules", "Rules", text, hint="include Sol Ring", long=True))
            break
    drop = Field("drop", "Cards to drop, one a line", hint="Every other card stays", long=True, required=True)
    return [
        Form(label="Edit", title="Edit the deck's rules", fields=fields, changes=carried),
        Form(label="Swap", title="Swap cards", fields=[drop], changes=carried),
        Save(kind=Kind.deck, text=deck_text(deck), name=front_face(deck.commanders[0])),
    ]


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".removesuffix(".00")


def reasons(deck: BuiltDeck) -> list[Show]:
    note = "A score estimates the percentage of this commander's decks that play the card."
    shows = []
    for title, names in deck.roles.items():
        items = [f"{front_face(name)}: {deck.why[name]}" for name in names[:WHY_CARDS] if name in deck.why]
        rest = ["The rest are in cards.csv."] * (len(names) > WHY_CARDS)
        shows.append(Show(label=title, menu="Why these cards?", report=Report(title, [Bullets(items)], [*rest, note])))
    return shows


def exports(request: BrewRequest, result: BrewResult) -> dict[str, str]:
    """A collection is cut down to the cards that this deck could use."""
    brief, texts = result.workings, {}
    if brief.upgrade:
        texts["upgrade"] = to_text(brief.upgrade)
    if request.collection:
        usable = {brief.pool.cards[at].name for at in playable(brief).positions()} | set(result.decks[0].commanders)
        in_deck = brief.upgrade.cards() if brief.upgrade else {}
        spare = {name: n - in_deck.get(name, 0) for name, n in brief.wallet.owned.items()}
        owned = {name: n for name, n in spare.items() if n > 0 and name in usable}
        texts["collection"] = collection_text(owned or {name: n for name, n in spare.items() if n > 0})
    return texts
