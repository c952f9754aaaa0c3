"""Tell from a card's own text whether it can lead a deck. Its legality is left to core.formats."""

from core.cards.card import Card


def can_lead(card: Card) -> bool:
    """Tell whether the card can be a deck's only commander."""
    return "can be your commander" in card.text or ("Legendary" in card.front_type and has_a_body(card))


def has_a_body(card: Card) -> bool:
    """Tell whether the card is a creature, or a Vehicle or Spacecraft that can become one."""
    types = card.types_in_deck
    return "Creature" in types or (("Vehicle" in types or "Spacecraft" in types) and card.power is not None)


def is_background(card: Card) -> bool:
    return {"Legendary", "Background"} <= set(card.front_type.split())
