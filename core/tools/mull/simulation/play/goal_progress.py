"""This module follows a goal through a game: which of its parts are met, and which cards would help with the rest."""

from typing import NamedTuple

from core.tools.mull.game.goals import ChanceGoal, PlanGoal, Requirement, State
from core.tools.mull.simulation.play.game_card import GameCard
from core.tools.mull.simulation.play.game_deck import GameDeck
from core.tools.mull.simulation.play.game_state import GameState

NOTHING: frozenset[GameCard] = frozenset()


class Step(NamedTuple):
    """A step is one of a goal's requirements, in terms of a deck's cards."""

    cards: frozenset[GameCard]
    wanted: int
    state: State
    counts_lands_seen: bool  # Then a fetch land and the land that it found are one.


class GameGoal(NamedTuple):
    """This is a chance goal in terms of a deck's cards."""

    steps: list[Step]
    turn: int
    payoffs: frozenset[GameCard] = NOTHING  # A plan is worth less without one of these.

    @classmethod
    def of(cls, goal: ChanceGoal, deck: GameDeck) -> "GameGoal":
        def meeting(requirement: Requirement) -> frozenset[GameCard]:
            cards = deck.distinct_cards
            return frozenset(card for card in cards if requirement.is_met_by(card.printed.name, card.is_land))

        steps = [
            Step(meeting(each), each.count, each.state, bool(each.is_land) and each.state is State.SEEN)
            for each in goal.requirements
        ]
        return cls(steps, goal.turn, meeting(goal.payoff) if isinstance(goal, PlanGoal) and goal.payoff else NOTHING)


class GoalProgress:
    """This is how one game stands towards its goal, as of the last `update`."""

    def __init__(self, goal: GameGoal, game: GameState) -> None:
        self._steps, self.turn, self.payoffs = goal
        self._places = {
            State.SEEN: game.seen,
            State.CAST: game.cast,
            State.IN_PLAY: game.battlefield,
            State.IN_GRAVEYARD: game.reached_graveyard,  # A card that is then reanimated or dredged still counts.
        }
        self._hand, self._fetched = game.hand, game.fetched
        self.is_met = False
        self.missing = 0  # How many cards are still to be found.
        self.to_find = NOTHING  # Cards that are wanted from the library.
        self.to_hold = NOTHING  # Cards in hand that cannot be spared.
        self.to_play = NOTHING
        self.to_bury = NOTHING  # Cards that are wanted in the graveyard.
        self.too_early = NOTHING  # Cards that are to be cast only when the rest is ready.
        self.update()

    def update(self) -> None:
        find = hold = play = bury = cast = NOTHING
        self.missing, is_ready, is_met = 0, True, True
        for cards, wanted, state, counts_lands_seen in self._steps:
            short = wanted - sum(map(cards.__contains__, self._places[state]))
            if counts_lands_seen:
                short += len(self._fetched)
            if short <= 0:
                continue
            is_met = False
            if state is State.CAST:
                cast |= cards
            else:
                is_ready = False
                if state is State.IN_PLAY:
                    play |= cards
                elif state is State.IN_GRAVEYARD:
                    bury |= cards
            held = 0 if state is State.SEEN else sum(map(cards.__contains__, self._hand))
            if held <= short:
                hold |= cards
            if held < short:
                find |= cards
                self.missing += short - held
        self.is_met, self.to_find, self.to_hold, self.to_bury = is_met, find, hold, bury
        self.to_play, self.too_early = (play | cast, NOTHING) if is_ready else (play, cast)
