"""This module brings into the deck the sideboard cards that a hand holds."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from core.cards.card import Card
from core.errors import InputError
from core.reporting.wording import listed
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.hand import Hand, named_cards


def boarded_for(hand: Hand, deck: PlayerDeck, wanted: Collection[str], notes: list[str]) -> PlayerDeck:
    """Swap in each sideboard card of the hand. What went out is not known, so it is never a card named in `wanted`."""
    cards = Counter(deck.cards)
    held = Counter(named_cards(hand))
    coming = Counter({card: copies for card, copies in (held - cards).items() if card.name in deck.sideboard})
    if not coming:
        return deck
    for card in coming:
        if held[card] > (owned := cards[card] + deck.sideboard[card.name]):
            raise InputError(f"The hand has {held[card]} {card.name}, but both boards together have only {owned}.")
    gone = []
    for card in coming.elements():
        spare = [each for each in cards - held if each.name not in wanted] or list(cards - held)
        gone.append(min(spare, key=lambda each: (*_unlikeness(card, each), cards[each])))
        cards = cards - Counter(gone[-1:]) + Counter([card])
    notes.append(
        f"Took {listed(card.front_name for card in coming)} as boarded in from the sideboard, "
        f"in place of {listed(dict.fromkeys(card.front_name for card in gone))}."
    )
    boarded = tuple(sorted(cards.elements(), key=lambda card: card.name))
    return replace(deck, cards=boarded, lands=sum(card.plays_as_land for card in boarded), before_boarding=deck.cards)


def _unlikeness(coming: Card, going: Card) -> tuple[bool, bool, float]:
    """Rank a swap by how much it changes the deck's mana: its lands, then its other sources, then its curve."""
    return (
        coming.plays_as_land != going.plays_as_land,
        bool(coming.mana) != bool(going.mana),
        abs(coming.mana_value - going.mana_value),
    )
