"""This module words what both reports say about the deck, and their offer to save it."""

from collections import Counter

from core.decklists.decklist import Decklist
from core.decklists.export import to_text
from core.reporting.report import Save
from core.requests import SourceKind
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.results import GameSetup


def deck_summary(setup: GameSetup) -> str:
    """Return words such as "Limited, 17 lands in 40, London mulligan"."""
    deck = setup.deck
    return f"{deck.format.title()}, {deck.lands} lands in {deck.size}, {setup.rules.mulligan_rule.title()} mulligan"


def save_offer_and_exports(deck: PlayerDeck) -> tuple[list[Save], dict[str, str]]:
    """Return the button that saves a list, and the list's text for other follow-ups. A deck of counts has neither."""
    if not deck.has_list:
        return [], {}
    main = Counter(card.name for card in deck.before_boarding or deck.cards)
    commanders = [card.name for card in deck.commanders]
    text = to_text(Decklist(main=dict(main), side=dict(deck.sideboard), commanders=commanders))
    return [Save(label="Save deck", kind=SourceKind.deck, text=text)], {"deck": text}
