"""Find a deck's colours, and name them as players do."""

from collections import Counter
from collections.abc import Iterable

from core.cards.card import COLOUR_NAMES, COLOURS, Card
from core.cards.mana import SYMBOL

SPLASH = 0.1  # A colour that a smaller share of the spells needs does not name the deck.
NAMES = {
    "": "Colourless",
    "WU": "Azorius",
    "UB": "Dimir",
    "BR": "Rakdos",
    "RG": "Gruul",
    "WG": "Selesnya",
    "WB": "Orzhov",
    "UR": "Izzet",
    "BG": "Golgari",
    "WR": "Boros",
    "UG": "Simic",
    "WUB": "Esper",
    "UBR": "Grixis",
    "BRG": "Jund",
    "WRG": "Naya",
    "WUG": "Bant",
    "WBG": "Abzan",
    "WUR": "Jeskai",
    "UBG": "Sultai",
    "WBR": "Mardu",
    "URG": "Temur",
    "WUBRG": "Five-colour",
}


def deck_colours(cards: Iterable[tuple[Card, int]]) -> str:
    """Return the colours that a deck's spells need and its lands make. A hybrid symbol needs neither colour."""
    needed: Counter[str] = Counter()
    made: set[str] = set()
    spells = 0
    for card, copies in cards:
        if card.plays_as_land and card.mana:
            made.update(card.mana.colours)
        if not card.is_land:
            spells += copies
            needed.update(dict.fromkeys(SYMBOL.findall(card.cost), copies))
    played = [colour for colour in COLOURS if needed[colour] >= max(1, SPLASH * spells)]
    return "".join(colour for colour in played if colour in made or not made)


def colours_name(colours: str) -> str:
    """Return a name such as "Mono-red" or "Jeskai" for colours in the order WUBRG."""
    return f"Mono-{COLOUR_NAMES[colours]}" if len(colours) == 1 else NAMES.get(colours, "Four-colour")
