"""What both mulligan reports say and offer about the deck."""

from collections import Counter

from core.decklists.decklist import Decklist
from core.decklists.export import to_text
from core.mull.deck import Deck
from core.report import Save
from core.requests import Kind, MullGuideRequest


def deck_line(request: MullGuideRequest, deck: Deck) -> str:
    return f"{deck.format.title()}, {deck.lands} lands in {deck.size}, {request.rule.title()} mulligan"


def deck_to_save(deck: Deck) -> tuple[list[Save], dict[str, str]]:
    """For a list: the offer to save it, and its text for the other follow-ups."""
    if not deck.cards:
        return [], {}
    main, commanders = Counter(card.name for card in deck.cards), [card.name for card in deck.commanders]
    text = to_text(Decklist(main=dict(main), side=dict(deck.side), commanders=commanders))
    return [Save(label="Save deck", kind=Kind.deck, text=text)], {"deck": text}
