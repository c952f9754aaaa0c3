"""This module follows a match through its bans and games, and states the choice that comes next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np

from core.errors import InputError
from core.grids.matchups import Matchups
from core.grids.minimax import Floats, solve
from core.requests.game3 import MatchFormat, MatchStep, StepKind
from core.tools.game3.match_rules import MatchRules
from core.tools.game3.matches import LineupSets, opening_games

DUO_WINS = 2

Decks = tuple[str, ...]


@dataclass(frozen=True)
class Position:
    """A Position is where a match stands after some steps."""

    rules: MatchRules
    mine: Decks  # These decks are neither banned nor out.
    theirs: Decks
    steps: tuple[MatchStep, ...] = ()

    @property
    def games(self) -> list[MatchStep]:
        return [step for step in self.steps if step.kind in (StepKind.won, StepKind.lost)]

    @property
    def score(self) -> tuple[int, int]:
        wins = sum(game.kind is StepKind.won for game in self.games)
        return wins, len(self.games) - wins

    @property
    def bans_awaited(self) -> list[StepKind]:
        """Return the bans that have yet to be told."""
        told = {step.kind for step in self.steps}
        return [kind for kind in (StepKind.i_banned, StepKind.they_banned) if self.rules.bans and kind not in told]

    @property
    def is_over(self) -> bool:
        return not (self.mine and self.theirs) if self.rules.eliminates else DUO_WINS in self.score

    @property
    def choices(self) -> tuple[Decks, Decks]:
        """Return the decks that each side may play in the next game."""
        if not self.games:
            return self.mine, self.theirs
        last = self.games[-1]
        if self.rules.format is MatchFormat.lhs:
            return (last.mine, self.theirs) if last.kind is StepKind.won else (self.mine, last.theirs)
        if self.rules.format is MatchFormat.duo and len(self.games) == 1:
            return _without(self.mine, last.mine), _without(self.theirs, last.theirs)
        return self.mine, self.theirs

    def next_steps(self) -> Iterator[MatchStep]:
        """Yield everything that can happen next. A game's step names only the decks that bear on the rest."""
        if self.rules.format is MatchFormat.game or self.is_over:
            return
        if awaited := self.bans_awaited:
            if StepKind.i_banned in awaited:
                bans = combinations(self.theirs, self.rules.bans)
                yield from (MatchStep(StepKind.i_banned, theirs=ban) for ban in bans)
            if StepKind.they_banned in awaited:
                bans = combinations(self.mine, self.rules.bans)
                yield from (MatchStep(StepKind.they_banned, mine=ban) for ban in bans)
            return
        mine, theirs = ([(deck,) for deck in side] for side in self.choices)
        if self.rules.format is MatchFormat.conquest:
            yield from (MatchStep(StepKind.won, mine=deck) for deck in mine)
            yield from (MatchStep(StepKind.lost, theirs=deck) for deck in theirs)
        elif self.rules.format is MatchFormat.duo and self.games:
            yield from (MatchStep(StepKind.won), MatchStep(StepKind.lost))
        else:
            yield from (MatchStep(*step) for step in product((StepKind.won, StepKind.lost), mine, theirs))

    def after(self, step: MatchStep) -> "Position":
        """Return the position that a step leads to."""
        if step not in self.next_steps():
            raise InputError("That ban or result cannot happen at this point of the match. Run /game3 again.")
        my_out, their_out = step.mine, step.theirs  # A ban, or the deck that wins in Conquest, is out.
        if self.rules.format is MatchFormat.duo:
            my_out = their_out = ()
        elif self.rules.format is MatchFormat.lhs and step.kind is StepKind.won:
            my_out = ()
        elif self.rules.format is MatchFormat.lhs and step.kind is StepKind.lost:
            their_out = ()
        mine, theirs = _without(self.mine, my_out), _without(self.theirs, their_out)
        return replace(self, mine=mine, theirs=theirs, steps=(*self.steps, step))


def next_game(position: Position, matchups: Matchups) -> Floats:
    """Return my chance in the match for each pair of the position's choices. In Duo, game 1 must have been played."""
    chances = matchups.chances[_places(matchups.mine, position.mine)][:, _places(matchups.theirs, position.theirs)]
    mine, theirs = position.choices
    chosen = np.ix_(_places(position.mine, mine), _places(position.theirs, theirs))
    if position.rules.eliminates:
        rules = MatchRules(position.rules.format)
        sides = (LineupSets([tuple(range(count))], rules) for count in chances.shape)
        game: Floats = opening_games(chances[None], rules, *sides)[0, 0, 0]
        return game[chosen]
    if position.score == (1, 1):
        return chances
    game_three = solve(chances).value
    won, lost = (1.0, game_three) if position.score == (1, 0) else (game_three, 0.0)
    return lost + chances[chosen] * (won - lost)


def _places(decks: Sequence[str], chosen: Decks) -> list[int]:
    return [decks.index(deck) for deck in chosen]


def _without(decks: Decks, out: Decks) -> Decks:
    return tuple(deck for deck in decks if deck not in out)
