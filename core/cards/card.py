"""A card holds only the facts that the tools use. Colours are letters in the order WUBRG."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

from msgspec import Struct

COLOURS = "WUBRG"
COLOUR_NAMES = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colourless"}
BASIC_LANDS = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G", "Wastes": "C"}
RARITIES = ("common", "uncommon", "rare", "special", "mythic", "bonus")
WILDCARDS = {"c": "common", "u": "uncommon", "r": "rare", "s": "rare", "m": "mythic", "b": "mythic"}
CREATURE_IN_THE_DECK = "isn't on the battlefield, it's a 1/1"  # Grist, the Hunger Tide.

# Scryfall's formats besides Commander, in the order of Card.legalities. Stored pools rely on it: add only at the end.
OTHER_FORMATS = (
    "standard", "pioneer", "modern", "legacy", "vintage", "pauper", "duel", "brawl", "standardbrawl", "paupercommander",
    "historic", "timeless", "alchemy", "gladiator", "penny", "oathbreaker", "oldschool", "premodern", "predh",
)  # fmt: skip
FORMAT_PLACES = {name: place for place, name in enumerate(OTHER_FORMATS)}


class Legality(StrEnum):
    """These are Scryfall's words, and `unknown` for a card or a pool that does not say."""

    legal = "legal"
    restricted = "restricted"
    banned = "banned"
    not_legal = "not_legal"
    unknown = "unknown"


LEGALITY_BY_INITIAL = {legality[0]: legality for legality in Legality}


def packed_legalities(by_format: Mapping[str, str]) -> str:
    """Return Scryfall's legalities as Card.legalities keeps them."""
    words = (by_format.get(name, "") for name in OTHER_FORMATS)
    return "".join(Legality.__members__.get(word, Legality.unknown)[0] for word in words)


class Face(Struct, frozen=True, array_like=True, gc=False):
    name: str
    cost: str
    type_line: str


class ManaSource(Struct, frozen=True, array_like=True, gc=False):
    """This describes the mana that a land (or a card's land face), a rock, a mana creature or a land search gives."""

    colours: str = ""  # Any of WUBRGC that tapping it can make.
    amount: int = 1
    tapped: bool = False  # It always enters tapped, or what it finds does.
    finds: tuple[str, ...] = ()  # Land types that it puts onto the battlefield; ("Land",) for any.
    basic_only: bool = False


class Card(Struct, frozen=True, array_like=True, gc=False):
    name: str  # "Front // Back" for two faces.
    type_line: str
    cost: str = ""  # The front face's, as in "{1}{G}{G}".
    mana_value: float = 0
    identity: str = ""
    colours: str = ""
    text: str = ""  # Of every face. Starter cards have none.
    keywords: tuple[str, ...] = ()
    power: str | None = None
    toughness: str | None = None
    layout: str = "normal"
    faces: tuple[Face, ...] = ()  # Empty for a card with one.
    mana: ManaSource | None = None
    commander_legality: Literal["legal", "banned", "not_legal"] = "legal"
    game_changer: bool = False
    rarity: str = ""
    rank: int | None = None  # Popularity in Commander; 1 is the most played.
    usd: float | None = None
    eur: float | None = None
    tix: float | None = None
    image: str = ""
    mana_has_catch: bool = False  # It takes more than playing the card, or does not last: Mox Opal, Mana Vault.
    legalities: str = ""  # The initial of a Legality for each of OTHER_FORMATS. Read it with `legality`.
    rarities: str = ""  # The initial of each rarity that it was printed at, lowest first.
    arena_rarities: str = ""  # The same, of its printings on Arena.

    @property
    def front_name(self) -> str:
        return self.faces[0].name if self.faces else self.name

    @property
    def front_type(self) -> str:
        return self.type_line.partition(" // ")[0]

    @property
    def is_land(self) -> bool:
        """This tells whether its front is a land."""
        return "Land" in self.front_type.split()

    @property
    def plays_as_land(self) -> bool:
        """This tells whether it can be a land drop, as a land or a modal card with a land face can."""
        return self.is_land or (self.layout == "modal_dfc" and "Land" in self.type_line.split())

    @property
    def is_basic(self) -> bool:
        return self.type_line.startswith("Basic")

    @property
    def types_in_deck(self) -> list[str]:
        """These are the words of its type line in a library: the front face's, or both halves' if split."""
        words = (self.type_line if self.layout == "split" else self.front_type).split()
        return [*words, "Creature"] if CREATURE_IN_THE_DECK in self.text else words

    @property
    def wildcard(self) -> str:
        """This names the cheapest Arena wildcard that crafts it: common, uncommon, rare or mythic, or "" if unknown."""
        return WILDCARDS.get((self.arena_rarities or self.rarities or self.rarity)[:1], "")

    def legality(self, game_format: str) -> Legality:
        """Return its legality in a format that goes by Scryfall's name. Limited allows any card."""
        if game_format == "commander":
            return LEGALITY_BY_INITIAL[self.commander_legality[0]]
        if game_format == "limited" or (self.name in BASIC_LANDS and self.name != "Wastes"):
            return Legality.legal
        place = FORMAT_PLACES[game_format]
        return LEGALITY_BY_INITIAL[self.legalities[place]] if place < len(self.legalities) else Legality.unknown

    def price(self, currency: str) -> float | None:
        """Return the cheapest nonfoil printing's price in usd, eur or tix."""
        price: float | None = getattr(self, currency)
        return price
