"""This module solves whole matches, backward from the last game.

Everything here works on many matches at once. Arrays have the axes (grid, my lineup, their lineup), and a game adds
(my choice, their choice). So one pass serves a single match, a sample of grids, or every pairing of lineups, and a
position that several lineups can reach is solved once.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from core.grids.minimax import Floats
from core.grids.simplex import game_values
from core.requests import MatchFormat
from core.tools.game3.match_rules import MatchRules

Lineup = tuple[int, ...]  # Decks, as rows or columns of the grid.
Places = NDArray[np.intp]


class LineupSets:
    """These are one player's possible lineups, and every set of decks that they can be left with."""

    def __init__(self, lineups: Sequence[Lineup], rules: MatchRules) -> None:
        self.size = len(lineups[0]) - rules.bans
        # `decks[n]` lists the sets of n decks. `without[n][s, i]` is where set s, less its ith deck, is in the next.
        sets, self.after_bans = _remainders(lineups, rules.bans)
        self.decks: dict[int, Places] = {self.size: np.array(sets)}
        self.without: dict[int, Places] = {}
        if rules.eliminates:  # One game may have 200 decks, whose subsets could never be listed.
            for count in range(self.size, 1, -1):
                sets, self.without[count] = _remainders(sets, 1)
                self.decks[count - 1] = np.array(sets)

    @property
    def playable(self) -> Places:
        """Return the sets of decks that can be left after the bans."""
        return self.decks[self.size]


def _remainders(sets: Iterable[Lineup], removed: int) -> tuple[list[Lineup], Places]:
    """List the sets left by removing so many decks, and where each removal from each set is among them."""
    found: dict[Lineup, int] = {}
    places = [
        # Reversed, what is kept comes in the same order as the combinations of what is removed.
        [found.setdefault(kept, len(found)) for kept in reversed(list(combinations(decks, len(decks) - removed)))]
        for decks in sets
    ]
    return list(found), np.array(places)


def count_cells_to_solve(rules: MatchRules, mine: LineupSets, theirs: LineupSets) -> int:
    """Estimate the work of solving one grid's matches, in cells."""
    if not rules.eliminates:
        return mine.playable.size * theirs.playable.size
    my_picks, their_picks = (sum(decks.size for decks in side.decks.values()) for side in (mine, theirs))
    choices = comb(mine.size + rules.bans, rules.bans)
    # A game of bans takes about one pivot for each choice, and each pivot touches every cell.
    return my_picks * their_picks + mine.after_bans.size * theirs.after_bans.size * max(1, choices // 4)


def opening_games(grids: Floats, rules: MatchRules, mine: LineupSets, theirs: LineupSets) -> Floats:
    """Return my chance in the match after each pair of first picks, for the decks left after bans. In Duo, game 3's."""
    if rules.format is MatchFormat.conquest:
        return _conquest(grids, mine, theirs)
    if rules.format is MatchFormat.lhs:
        return _last_hero_standing(grids, mine, theirs)
    return _chances(grids, mine.playable, theirs.playable)


def first_decisions(openings: Floats, rules: MatchRules, mine: LineupSets, theirs: LineupSets) -> Floats:
    """Return the game that each pair of lineups faces first. With bans, each side chooses among the other's decks."""
    if not rules.bans:
        return openings
    return game_values(openings)[:, mine.after_bans[:, None, None, :], theirs.after_bans[None, :, :, None]]


def match_values(grids: Floats, rules: MatchRules, mine: LineupSets, theirs: LineupSets) -> Floats:
    """Return my chance of winning, for each grid and pair of lineups, when both sides play their best."""
    games = first_decisions(opening_games(grids, rules, mine, theirs), rules, mine, theirs)
    return duo_value(games, game_values(games)) if rules.format is MatchFormat.duo else game_values(games)


def duo_value(games: Floats, game_three: Floats | float) -> Floats:
    """Return my chance in Duo, whose first two games use one diagonal of the grid: I win both, or one and game 3."""
    diagonals = (games[..., 0, 0], games[..., 1, 1]), (games[..., 0, 1], games[..., 1, 0])
    first, second = (p * q + (p + q - 2 * p * q) * game_three for p, q in diagonals)
    return (first + second) / 2


def _chances(grids: Floats, mine: Places, theirs: Places) -> Floats:
    """Cut out the grid for each pair of sets of decks."""
    return grids[:, mine[:, None, :, None], theirs[None, :, None, :]]


def _conquest(grids: Floats, mine: LineupSets, theirs: LineupSets) -> Floats:
    """Solve Conquest, in which the winner's deck retires and whoever runs out of decks has won."""
    position_values: dict[tuple[int, int], Floats] = {}  # By how many decks each side still has to win with.
    for my_count in range(1, mine.size + 1):
        for their_count in range(1, theirs.size + 1):
            won: Floats | float = 1.0
            lost: Floats | float = 0.0
            if my_count > 1:
                after_win = position_values.pop((my_count - 1, their_count))
                won = after_win[:, mine.without[my_count]].swapaxes(2, 3)[..., None]
            if their_count > 1:
                after_loss = position_values[my_count, their_count - 1]
                lost = after_loss[:, :, theirs.without[their_count]][..., None, :]
            games: Floats = lost + _chances(grids, mine.decks[my_count], theirs.decks[their_count]) * (won - lost)
            if (my_count, their_count) != (mine.size, theirs.size):
                position_values[my_count, their_count] = game_values(games)
    return games


def _last_hero_standing(grids: Floats, mine: LineupSets, theirs: LineupSets) -> Floats:
    """Solve Last Hero Standing: the loser's deck is out, the winner stays, and the loser picks an answer to it."""
    i_stay: dict[tuple[int, int], Floats] = {}  # By how many decks each side has left; the last axis is who stays.
    they_stay: dict[tuple[int, int], Floats] = {}
    for my_count in range(1, mine.size + 1):
        for their_count in range(1, theirs.size + 1):
            won: Floats | float = 1.0
            lost: Floats | float = 0.0
            if their_count > 1:
                after_win = i_stay.pop((my_count, their_count - 1))
                won = after_win[:, :, theirs.without[their_count]].swapaxes(3, 4)
            if my_count > 1:
                after_loss = they_stay.pop((my_count - 1, their_count))
                lost = after_loss[:, mine.without[my_count]].swapaxes(2, 3)
            games: Floats = lost + _chances(grids, mine.decks[my_count], theirs.decks[their_count]) * (won - lost)
            i_stay[my_count, their_count], they_stay[my_count, their_count] = games.min(axis=-1), games.max(axis=-2)
    return games
