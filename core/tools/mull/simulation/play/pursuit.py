"""Follows a goal through a game: which of its parts are met, and which cards would help with the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from core.tools.mull.game.goals import ChanceGoal, State
from core.tools.mull.simulation.play.kit import Kit
from core.tools.mull.simulation.play.pieces import Piece
from core.tools.mull.simulation.play.table import Table

NOTHING: frozenset[Piece] = frozenset()


class Step(NamedTuple):
    """A step is one of a goal's requirements, in terms of a kit's pieces."""

    pieces: frozenset[Piece]
    wanted: int
    state: State


def steps_of(goal: ChanceGoal, kit: Kit) -> list[Step]:
    return [
        Step(
            frozenset(piece for piece in kit.pieces if each.is_met_by(piece.card.name, piece.is_land)),
            each.count,
            each.state,
        )
        for each in goal.requirements
    ]


class Pursuit:
    """This is how one game stands towards its goal, as of the last `update`."""

    def __init__(self, steps: Sequence[Step], turn: int, table: Table) -> None:
        self._steps, self.turn = steps, turn
        self._places = {
            State.SEEN: table.seen,
            State.CAST: table.cast,
            State.IN_PLAY: table.battlefield,
            State.IN_GRAVEYARD: table.reached_graveyard,  # A card that is then reanimated or dredged still counts.
        }
        self._hand = table.hand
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
        for pieces, wanted, state in self._steps:
            short = wanted - sum(map(pieces.__contains__, self._places[state]))
            if short <= 0:
                continue
            is_met = False
            if state is State.CAST:
                cast |= pieces
            else:
                is_ready = False
                if state is State.IN_PLAY:
                    play |= pieces
                elif state is State.IN_GRAVEYARD:
                    bury |= pieces
            held = 0 if state is State.SEEN else sum(map(pieces.__contains__, self._hand))
            if held <= short:
                hold |= pieces
            if held < short:
                find |= pieces
                self.missing += short - held
        self.is_met, self.to_find, self.to_hold, self.to_bury = is_met, find, hold, bury
        self.to_play, self.too_early = (play | cast, NOTHING) if is_ready else (play, cast)
