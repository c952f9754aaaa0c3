"""The simulator holds each card with all that can be worked out about it before a game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from core.cards.card import Card
from core.tools.mull.effects import effect_types as does
from core.tools.mull.effects.effect_types import Count, Effect, Play, Script
from core.tools.mull.game.mana import ANY_MANA

SECOND_SOURCE = len(ANY_MANA)  # In a mask of colours, the bits from here on stand for a second source of each.
CHEAP = 2  # A spell that costs no more is castable from nearly any hand that is kept.
NEVER = 99  # The cost of a card that cannot be cast.


@dataclass(eq=False, slots=True)
class PlayOption:
    """An option is a Play of one card, with its cost packed and its purpose named."""

    card: "GameCard"
    play: Play
    demand: int
    generic: int
    total: int
    counts_for: float = 0  # The mana that it is credited with spending.
    finds: frozenset["GameCard"] = frozenset()  # What it can search for, now or by a later ability.
    buries: frozenset["GameCard"] = frozenset()  # What it can search for and put into the graveyard.
    adds: int = 0  # The packed mana that it gives at once.
    digs: bool = False  # It shows more cards.
    discards: bool = False
    mills: bool = False
    ramps: bool = False  # It gives more mana on later turns.
    finds_land: bool = False
    is_ritual: bool = False  # It only gives mana, so it waits until that pays for something.
    is_free: bool = False  # It gives back as much mana as it takes.
    is_plain: bool = False  # Casting it changes nothing but the mana left.


@dataclass(eq=False, slots=True)
class GameCard:
    """One GameCard stands for every copy of a card."""

    printed: Card
    script: Script
    is_land: bool
    is_creature: bool
    is_legendary: bool
    is_commander: bool = False
    options: list[PlayOption] = field(default_factory=list)  # From the hand.
    activations: list[PlayOption] = field(default_factory=list)  # From the battlefield.
    flashbacks: list[PlayOption] = field(default_factory=list)  # From the graveyard.
    after_adventure: "GameCard | None" = None
    cost: int = NEVER  # What it usually takes to cast.
    colours_needed: int = 0

    supply: int = 0  # The packed mana that it always taps for.
    upgrades: list[tuple[tuple[Count, ...], int]] = field(default_factory=list)  # More mana, on conditions.
    restricted: list[tuple[frozenset["GameCard"], int]] = field(default_factory=list)  # More mana, for some spells.
    is_source: bool = False
    is_slow: bool = False  # It gives no mana on the turn that it enters.
    colours_made: int = 0
    colours_within_reach: int = 0  # A fetch land's are those of the lands that it finds.
    land_types: int = 0
    lands_lost: int = 0  # How many lands leave when it enters.
    partners: frozenset["GameCard"] = frozenset()  # The other lands that it needs for its full mana.
    finds_on_entering: frozenset["GameCard"] = frozenset()
    has_statics: bool = False
    is_only_mana: bool = False  # It is a land, or a cheap source of mana, with no other use.
    has_conditional_colours: bool = False

    @property
    def has_a_catch(self) -> bool:
        """Return whether it is a land that may give less than its colours, untapped, on every turn."""
        script = self.script
        is_saga = any(isinstance(effect, does.Leave) for effect in every_effect(script.enters))
        return bool(script.untapped_if or self.lands_lost or self.has_conditional_colours or is_saga)

    @property
    def may_make_more(self) -> bool:
        """Return whether it has mana that depends on a condition, or on what it is spent on."""
        return bool(self.upgrades or self.restricted)

    def __repr__(self) -> str:
        return self.printed.name


def colour_mask(colours: Iterable[str]) -> int:
    return sum(1 << index for index, colour in enumerate(ANY_MANA) if colour in colours)


def with_source(colours: int, source: int) -> int:
    """Return a mask of colours with one more source in it."""
    return colours | source | (colours & source) << SECOND_SOURCE


def every_effect(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Yield the effects, with those that come later in place of the wait for them."""
    for effect in effects:
        if isinstance(effect, does.Later):
            yield from every_effect(effect.effects)
        else:
            yield effect
