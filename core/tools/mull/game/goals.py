"""A goal is what a hand is kept for: spending mana, having certain cards by a certain turn, or the deck's own plan."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from core.reporting.wording import listed, plural
from core.tools.mull.game.hand import HandCard


class State(Enum):
    """This is what must have become of a requirement's cards. Each value words it."""

    SEEN = "{}"  # They were kept, drawn or found.
    CAST = "{} cast"
    IN_PLAY = "{} in play"
    IN_GRAVEYARD = "{} in the graveyard"


@dataclass(frozen=True)
class Requirement:
    """A requirement asks for at least so many lands, or spells, or cards among those named."""

    count: int
    is_land: bool | None = None  # None when it names cards.
    names: frozenset[str] = frozenset()
    state: State = State.SEEN
    label: str = ""  # Words to use in place of the names, such as "creature with mana value 6 or greater".

    def is_met_by(self, name: str, is_land: bool) -> bool:
        return name in self.names or is_land == self.is_land

    def in_words(self, *, alone: bool) -> str:
        """Word the requirement, with brackets round a choice of cards if anything else stands beside it."""
        if not self.names:
            return self.state.value.format(plural(self.count, "land" if self.is_land else "spell"))
        choice = self.label or " or ".join(sorted(self.names))
        if len(self.names) > 1 and not self.label and (self.count > 1 or not alone):
            choice = f"({choice})"
        return self.state.value.format(f"{self.count} {choice}" if self.count > 1 else choice)


class CardGroup(NamedTuple):
    """A group is all the cards that a chance goal cannot tell apart."""

    is_land: bool
    meets: tuple[bool, ...]  # Whether they count towards each of the goal's requirements.


@dataclass(frozen=True)
class ChanceGoal:
    """Under this goal, a hand's value is its chance of meeting every requirement by the turn."""

    requirements: tuple[Requirement, ...]
    turn: int  # 0 is the opening hand.

    @property
    def names_cards(self) -> bool:
        return any(requirement.names for requirement in self.requirements)

    @property
    def only_counts_cards(self) -> bool:
        """Return whether it is enough to see the cards, so that none has to be played."""
        return all(requirement.state is State.SEEN for requirement in self.requirements)

    def group_of(self, is_land: bool, name: str = "") -> CardGroup:
        """Return a card's group. With no name, it is that of the lands or spells that the goal does not name."""
        return CardGroup(is_land, tuple(requirement.is_met_by(name, is_land) for requirement in self.requirements))

    def group_in_hand(self, held: HandCard) -> CardGroup:
        """Return the group of a card in hand. One that the player did not name is taken not to be one of the goal's."""
        return self.group_of(held.is_land, held.label if held.is_named else "")

    def __str__(self) -> str:
        wanted = listed(each.in_words(alone=len(self.requirements) == 1) for each in self.requirements)
        return f"{wanted} by turn {self.turn}" if self.turn else f"{wanted} in hand"


@dataclass(frozen=True)
class PlanGoal(ChanceGoal):
    """This is the goal that a kind of deck mulligans for. A turn late, a fair game and the cards kept count too."""

    name: str
    aim: str  # The requirements in a player's words, such as "Tron in play".
    fair: float  # What a full curve without the plan is worth, where the plan on time is worth 1.
    payoff: Requirement | None = None  # What the plan is for, where that is not part of its aim.


@dataclass(frozen=True)
class CurveGoal:
    """Under this goal, a hand's value is the mean mana that it spends in the first turns, plus the cards kept."""

    def __str__(self) -> str:
        return "curve"


Goal = ChanceGoal | CurveGoal
GOOD_START = ChanceGoal((Requirement(4, is_land=True), Requirement(4, is_land=False)), turn=4)
LOW_CURVE_START = ChanceGoal((Requirement(3, is_land=True), Requirement(5, is_land=False)), turn=4)
