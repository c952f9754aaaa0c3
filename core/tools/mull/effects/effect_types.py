"""These are the effects that the simulator can play, and the script in which one card's are gathered.

A `kind` is a phrase such as "basic land" or "creature with mana value 2 or less", which `kinds` reads.
"""

from dataclasses import dataclass, field
from enum import Enum, auto

from msgspec import Struct


class GameZone(Enum):
    HAND = auto()
    BATTLEFIELD = auto()
    GRAVEYARD = auto()
    TOP = auto()  # Of the library.
    BOTTOM = auto()
    EXILE = auto()
    DISCARDED = auto()  # The cards that were cycled or discarded this turn.
    ADVENTURE = auto()  # The card's other half can still be cast.


class Effect(Struct, frozen=True):
    """An effect is one thing that happens when a spell or an ability resolves."""


Effects = tuple[Effect, ...]


class Draw(Effect, frozen=True):
    cards: int


class Discard(Effect, frozen=True):
    cards: int
    at_random: bool = False
    to: GameZone = GameZone.GRAVEYARD


class DiscardIfUseful(Effect, frozen=True):
    """Aim a discard spell at oneself, if that puts a card where the goal wants it."""


class Rummage(Effect, frozen=True):
    """Discard up to so many unwanted cards, and draw as many."""

    cards: int
    to: GameZone = GameZone.GRAVEYARD


class Scry(Effect, frozen=True):
    cards: int
    rest: GameZone = GameZone.BOTTOM  # The graveyard makes it surveil.


class Look(Effect, frozen=True):
    """Look at the top cards and take the best of a kind. Taking none, with the rest to the graveyard, is milling."""

    cards: int
    take: int = 1
    kind: str = "card"
    to: GameZone = GameZone.HAND
    rest: GameZone = GameZone.BOTTOM


class Impulse(Effect, frozen=True):
    """Exile the top cards, which may be played for so many turns."""

    cards: int
    turns: int


class Search(Effect, frozen=True):
    kind: str
    to: GameZone = GameZone.HAND
    cards: int = 1
    tapped: bool = False


class Evolve(Effect, frozen=True):
    """Search out a creature whose mana value is so much more than that of the one just sacrificed."""

    more: int
    or_less: bool


class Reanimate(Effect, frozen=True):
    kind: str


class Cascade(Effect, frozen=True):
    kind: str


class AddMana(Effect, frozen=True):
    mana: tuple[str, ...]  # For each mana, the colours that it may be.


class StoreMana(Effect, frozen=True):
    """Gain mana that waits until it is needed, as that of a Treasure or a Lotus Petal does."""

    mana: tuple[str, ...]


class Token(Effect, frozen=True):
    """Create tokens, which matter only to what counts artifacts or creatures."""

    type_line: str
    count: int = 1


class ExtraLandDrop(Effect, frozen=True):
    pass


class PutFromHand(Effect, frozen=True):
    kind: str
    tapped: bool = False


class LoseLands(Effect, frozen=True):
    lands: int
    to: GameZone


class Leave(Effect, frozen=True):
    """The card itself leaves the battlefield."""


class Pay(Effect, frozen=True):
    """Pay a Pact's debt."""

    mana: int


class Later(Effect, frozen=True):
    """The effects happen at the start of a later turn."""

    turns: int
    effects: Effects


class Count(Struct, frozen=True):
    """This condition holds when a zone has so many cards of a kind."""

    kind: str
    least: int = 1
    most: int = 999
    zone: GameZone = GameZone.BATTLEFIELD


class Discount(Struct, frozen=True):
    """A spell costs so much less for each card of a kind in a zone, or for each of their land types or card types."""

    kind: str
    zone: GameZone = GameZone.BATTLEFIELD
    each: int = 1
    by_type: bool = False
    uses_them: bool = False  # They are tapped or exiled to pay, as with convoke and delve.


class ManaAbility(Struct, frozen=True):
    mana: tuple[str, ...]
    needs: tuple[Count, ...] = ()
    only_for: str = ""  # The kind of spell that it may be spent on.
    filters: int = 0  # How much mana it takes in.


class Play(Struct, frozen=True):
    """This is one way to use a card: to cast it for some cost, to cycle it, or to activate it."""

    cost: str
    effects: Effects = ()
    source: GameZone = GameZone.HAND
    to: GameZone = GameZone.GRAVEYARD  # Where the card is afterwards.
    is_cast: bool = True
    taps: bool = False
    gives_up: Count | None = None  # Other cards that are pitched, discarded, sacrificed or exiled to pay.
    discounts: tuple[Discount, ...] = ()


@dataclass
class Script:
    """A script is all that the simulator knows of a card besides its types."""

    plays: list[Play] = field(default_factory=list)
    enters: list[Effect] = field(default_factory=list)
    mana: list[ManaAbility] = field(default_factory=list)
    fetches: Search | None = None  # A fetch land is played as the land that it finds.
    enters_tapped: bool = False
    untapped_if: Count | None = None
    starts_in_play: bool = False
    starts_in_play_on_the_draw: bool = False
    from_opening_hand: list[Effect] = field(default_factory=list)
    on_cast: list[tuple[str, Effects]] = field(default_factory=list)  # By the kind of spell that triggers them.
    on_enter: list[tuple[str, Effects]] = field(default_factory=list)  # By the kind of other permanent that enters.
    reduces: list[tuple[str, int]] = field(default_factory=list)  # By the kind of spell that costs less.
    extra_land_drops: int = 0
    untaps_lands: bool = False  # Each copy untaps a land that entered tapped, as Amulet of Vigor does.
    lands_enter_untapped: bool = False
    gives_land_types: str = ""  # As their colours.
    extra_mana: list[tuple[str, str]] = field(default_factory=list)  # A kind of source also gives these colours.
    leaves_on_land_drop: bool = False
    is_vial: bool = False
    dredge: int = 0
    needs_target: bool = False  # It answers something of the opponent's.
    unread: list[str] = field(default_factory=list)  # Text that may matter in the first turns and is not played.

    @property
    def cycles(self) -> bool:
        """Return whether the card can be discarded for an effect, so that a deck may never mean to cast it."""
        return any(
            play.source is GameZone.HAND and play.to is GameZone.GRAVEYARD and not play.is_cast for play in self.plays
        )
