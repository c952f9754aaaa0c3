"""Tell from a card's own text whether it can lead a deck. Its legality is left to core.formats."""

from core.cards.card import Card


def can_lead(card: Card) -> bool:
    """Tell whether the card can be a deck's only commander."""
    types = card.front_type.split()
    if "can be your commander" in card.text:
        return True
    if "Legendary" not in types:
        return False
    crewed = ("Vehicle" in types or "Spacecraft" in types) and card.power is not None
    return "Creature" in types or crewed or "isn't on the battlefield, it's a 1/1" in card.text


def is_background(card: Card) -> bool:
    return {"Legendary", "Background"} <= set(card.front_type.split())
