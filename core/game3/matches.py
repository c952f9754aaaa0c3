"""Whole matches, solved backward from the last game.

Everything here works on many matches at once. Arrays have the axes (grid, my lineup, their lineup), and a game adds
(my choice, their choice). So one pass serves a single match, a sample of grids, or every pairing of lineups, and a
position that several lineups can reach is solved once.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from core import limits
from core.errors import InputError
from core.grids.minimax import Floats
from core.grids.simplex import values
from core.requests import MatchFormat
from core.wording import plural

Lineup = tuple[int, ...]  # Decks, as rows or columns of the grid.
Places = NDArray[np.intp]

TITLES = {
    MatchFormat.game: "One game",
    MatchFormat.duo: "Duo Standard",
    MatchFormat.conquest: "Conquest",
    MatchFormat.lhs: "Last Hero Standing",
}


@dataclass(frozen=True)
class Rules:
    format: MatchFormat
    bans: int = 0

    @property
    def title(self) -> str:
        return TITLES[self.format] + (f" with {plural(self.bans, 'ban')}" if self.bans else "")

    @property
    def eliminates(self) -> bool:
        """Whether decks drop out as the match goes on."""
        return self.format in (MatchFormat.conquest, MatchFormat.lhs)

    def check(self, mine: int, theirs: int, remedy: str) -> None:
        """Refuse a match that cannot be played with so many decks a side."""
        have = f"not {mine}" if mine == theirs else f"not {mine} against {theirs}"
        if self.bans and not self.eliminates:
            raise InputError("Bans belong to the conquest and lhs formats. Choose one of those, or leave out bans.")
        if self.format is MatchFormat.duo and (mine, theirs) != (2, 2):
            raise InputError(f"The duo format is 2 decks a side, {have}. {remedy}")
        if not self.eliminates:
            return
        if mine != theirs:
            raise InputError(f"In {TITLES[self.format]} both sides bring equally many decks, {have}. {remedy}")
        if mine > limits.MATCH_DECKS:
            raise InputError(f"A match has a limit of {limits.MATCH_DECKS} decks a side, {have}. {remedy}")
        if self.bans >= mine:
            raise InputError(
                f"With {plural(mine, 'deck')} a side, {plural(self.bans, 'ban')} would leave nothing to play. "
                f"Set bans to {mine - 1} at most."
            )


class Side:
    """One player's possible lineups, and every set of decks that they can be left with."""

    def __init__(self, lineups: Sequence[Lineup], rules: Rules) -> None:
        self.size = len(lineups[0]) - rules.bans
        # `decks[n]` lists the sets of n decks. `without[n][s, i]` is where set s, less its ith deck, is in the next.
        sets, self.after_bans = _remainders(lineups, rules.bans)
        self.decks: dict[int, Places] = {self.size: np.array(sets)}
        self.without: dict[int, Places] = {}
        if rules.eliminates:  # One game may have 200 decks, whose subsets could never be listed.
            for count in range(self.size, 1, -1):
                sets, self.without[count] = _remainders(sets, 1)
                self.decks[count - 1] = np.array(sets)


def _remainders(sets: Iterable[Lineup], removed: int) -> tuple[list[Lineup], Places]:
    """The sets left by removing so many decks, and where each removal from each set is among them."""
    found: dict[Lineup, int] = {}
    places = [
        # Reversed, what is kept comes in the same order as the combinations of what is removed.
        [found.setdefault(kept, len(found)) for kept in reversed(list(combinations(decks, len(decks) - removed)))]
        for decks in sets
    ]
    return list(found), np.array(places)


def cells_to_solve(rules: Rules, mine: Side, theirs: Side) -> int:
    """A measure of the work for one grid."""
    if not rules.eliminates:
        return mine.decks[mine.size].size * theirs.decks[theirs.size].size
    games = [sum(decks.size for decks in side.decks.values()) for side in (mine, theirs)]
    choices = comb(mine.size + rules.bans, rules.bans)
    # A game of bans takes about one pivot for each choice, and each pivot touches every cell.
    return games[0] * games[1] + mine.after_bans.size * theirs.after_bans.size * max(1, choices // 4)


def opening_games(grids: Floats, rules: Rules, mine: Side, theirs: Side) -> Floats:
    """For the decks left after bans, my chance in the match after each pair of first picks. In Duo, game 3."""
    if rules.format is MatchFormat.conquest:
        return _conquest(grids, mine, theirs)
    if rules.format is MatchFormat.lhs:
        return _last_hero_standing(grids, mine, theirs)
    return _chances(grids, mine.decks[mine.size], theirs.decks[theirs.size])


def first_decisions(openings: Floats, rules: Rules, mine: Side, theirs: Side) -> Floats:
    """The game that each pair of lineups faces first. With bans, my choices are their decks, and theirs are mine."""
    if not rules.bans:
        return openings
    return values(openings)[:, mine.after_bans[:, None, None, :], theirs.after_bans[None, :, :, None]]


def match_values(grids: Floats, rules: Rules, mine: Side, theirs: Side) -> Floats:
    """My chance of winning, for each grid and pair of lineups, when both sides play their best."""
    games = first_decisions(opening_games(grids, rules, mine, theirs), rules, mine, theirs)
    return duo(games, values(games)) if rules.format is MatchFormat.duo else values(games)


def duo(games: Floats, game_three: Floats | float) -> Floats:
    """The first two games use one diagonal of the grid or the other. I win both, or I split them and win the third."""
    diagonals = (games[..., 0, 0], games[..., 1, 1]), (games[..., 0, 1], games[..., 1, 0])
    first, second = (p * q + (p + q - 2 * p * q) * game_three for p, q in diagonals)
    return (first + second) / 2


def _chances(grids: Floats, mine: Places, theirs: Places) -> Floats:
    return grids[:, mine[:, None, :, None], theirs[None, :, None, :]]


def _conquest(grids: Floats, mine: Side, theirs: Side) -> Floats:
    """The winner's deck retires, and whoever runs out of decks has won."""
    worth: dict[tuple[int, int], Floats] = {}  # By how many decks each side still has to win with.
    for m in range(1, mine.size + 1):
        for t in range(1, theirs.size + 1):
            won = worth.pop((m - 1, t))[:, mine.without[m]].swapaxes(2, 3)[..., None] if m > 1 else 1.0
            lost = worth[m, t - 1][:, :, theirs.without[t]][..., None, :] if t > 1 else 0.0
            games: Floats = lost + _chances(grids, mine.decks[m], theirs.decks[t]) * (won - lost)
            if (m, t) != (mine.size, theirs.size):
                worth[m, t] = values(games)
    return games


def _last_hero_standing(grids: Floats, mine: Side, theirs: Side) -> Floats:
    """The loser's deck is out. The winner must stay, and the loser picks the best answer to it."""
    i_stay: dict[tuple[int, int], Floats] = {}  # By how many decks each side has left; the last axis is who stays.
    they_stay: dict[tuple[int, int], Floats] = {}
    for m in range(1, mine.size + 1):
        for t in range(1, theirs.size + 1):
            won = i_stay.pop((m, t - 1))[:, :, theirs.without[t]].swapaxes(3, 4) if t > 1 else 1.0
            lost = they_stay.pop((m - 1, t))[:, mine.without[m]].swapaxes(2, 3) if m > 1 else 0.0
            games: Floats = lost + _chances(grids, mine.decks[m], theirs.decks[t]) * (won - lost)
            i_stay[m, t], they_stay[m, t] = games.min(axis=-1), games.max(axis=-2)
    return games
