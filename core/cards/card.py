"""A card holds only the facts that the tools use. Colours are letters in the order WUBRG."""

from typing import Literal

from msgspec import Struct

COLOURS = "WUBRG"
COLOUR_NAMES = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colourless"}
BASIC_LANDS = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G", "Wastes": "C"}


class Face(Struct, frozen=True, array_like=True, gc=False):
    name: str
    cost: str
    type_line: str


class ManaSource(Struct, frozen=True, array_like=True, gc=False):
    """Describes the mana that a land (or a card's land face), a rock, a mana creature or a land search gives."""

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

    @property
    def front_name(self) -> str:
        return self.faces[0].name if self.faces else self.name

    @property
    def front_type(self) -> str:
        return self.type_line.partition(" // ")[0]

    @property
    def is_land(self) -> bool:
        """Tells whether its front is a land."""
        return "Land" in self.front_type.split()

    @property
    def plays_as_land(self) -> bool:
        """Tells whether it can be a land drop, as a land or a modal card with a land face can."""
        return self.is_land or (self.layout == "modal_dfc" and "Land" in self.type_line.split())

    @property
    def is_basic(self) -> bool:
        return self.type_line.startswith("Basic")

    def price(self, currency: str) -> float | None:
        """Return the cheapest nonfoil printing's price in usd, eur or tix."""
        price: float | None = getattr(self, currency)
        return price
