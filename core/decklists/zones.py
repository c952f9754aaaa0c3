"""This module knows the zones of a list, the words that head them, and their usual sizes."""

import re
from enum import StrEnum

LIMITED_DECK, CONSTRUCTED_DECK, COMMANDER_DECK = 40, 60, 100
CONSTRUCTED_DECK_SIZES = (CONSTRUCTED_DECK, 80)  # Yorion asks for 80.
USUAL_DECK_SIZES = (LIMITED_DECK, *CONSTRUCTED_DECK_SIZES, COMMANDER_DECK)
FULL_SIDEBOARD = 15
MOST_COMMANDERS = 2


class Zone(StrEnum):
    """Zones are strings, since those hash several times as fast as other members of an Enum."""

    MAIN = "main deck"
    SIDE = "sideboard"
    COMMANDER = "command zone"
    COMPANION = "companion"
    MAYBE = "maybeboard"
    TOKENS = "tokens"
    EXTRAS = "extra decks"  # Planes, schemes, Attractions and the like.


LEFT_OUT = {Zone.MAYBE: "the maybeboard", Zone.TOKENS: "tokens", Zone.EXTRAS: "cards that are played beside the deck"}

# Arena writes its headings in the player's language.
HEADINGS = {
    Zone.MAIN: "deck main mainboard maindeck md decklist mazo mazzo デッキ",
    Zone.SIDE: "sideboard side sb sidedeck banquillo réserve reserva サイドボード",
    Zone.COMMANDER: "commander commanders cmdr commandzone comandante commandant kommandeur 統率者",
    Zone.COMPANION: "companion companions compañero compagnon compagno companheiro gefährte 相棒",
    Zone.MAYBE: "maybeboard maybe considering scratchpad wishlist acquire acquireboard",
    Zone.TOKENS: "tokens token emblems tokensextras",
}
ZONES = {word: zone for zone, words in HEADINGS.items() for word in words.split()}
# These also name cards and decks, so they head a zone only where a format marks them as a section.
EXTRA_DECKS = re.compile(r"(?:(?:avatar|vanguard|plane|scheme|dungeon|attraction|contraption|sticker)s?|conspiracy)+")

TYPE_WORDS = re.compile(
    r"(?:(?:creature|land|instant|artifact|enchantment|planeswalker|battle|spell|other|card|basic|nonbasic|non"
    r"|noncreature|nonland|and|sorc|total|aura|equipment|vehicle)s?\b ?|sorcer(?:y|ies)\b ?)+"
)
# These head a part of a deck, but some also name whole decks.
ROLE_WORDS = re.compile(
    r"(?:card )?(?:draw|advantage)|(?:ramp|removal|burn|mana|mana ?base|(?:mana )?rock|tutor|counter(?:spell)?|threat"
    r"|interaction|protection|recursion|(?:board )?wipe|sweeper|finisher|win ?con|utility|combo|cantrip|discard|misc)s?"
)
LETTERS = re.compile(r"[^\W\d_]+")


def zone_named(words: str) -> Zone | None:
    """Return the zone that a heading, a key or a cell names, whatever its case and spacing."""
    return ZONES.get("".join(LETTERS.findall(words.casefold())))


def section_named(words: str) -> Zone | None:
    """Return the zone of a section in a file that a program wrote."""
    return Zone.EXTRAS if EXTRA_DECKS.fullmatch("".join(LETTERS.findall(words.casefold()))) else zone_named(words)


def is_type_heading(words: str) -> bool:
    """Tell whether a heading holds only card types and the like, as "Instants and Sorceries" does."""
    return bool(TYPE_WORDS.fullmatch(" ".join(LETTERS.findall(words.casefold()))))


def is_role_heading(words: str) -> bool:
    """Tell whether a heading names a job that cards do, as "Ramp" and "Board wipes" do."""
    return bool(ROLE_WORDS.fullmatch(" ".join(LETTERS.findall(words.casefold()))))
