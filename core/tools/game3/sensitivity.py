"""This module works out how far to trust an answer, when the grid comes from a few games or from guesses."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from core.grids import deck_names
from core.grids.grid import reverse
from core.grids.matchups import Matchups
from core.grids.minimax import Equilibrium, Floats, solve
from core.grids.records import PRIOR_GAMES, Record
from core.tools.game3.advice import Mix
from core.tools.game3.match_rules import MatchRules
from core.tools.game3.matches import LineupSets, count_cells_to_solve, first_decisions, match_values, opening_games

MOST_DRAWS, FEWEST_DRAWS = 2_000, 200
CELLS_TO_SAMPLE = 400_000
MOST_CELLS_SOLVED_AGAIN = 20 * 20
JEFFREYS_GAMES = 0.5  # With raw records, enough that 3-0 is not taken for a certainty.

CELL_ERROR = 0.05
MOST_DECKS_CHECKED = 10
NOTABLE_SHARE = 0.1  # A deck played less than this, or ahead by less, is a detail and not advice.


class Sensitivity(Struct, frozen=True):
    """This is the 5-point change to one cell that matters most, and my mix (or my bans) after it."""

    mine: str
    theirs: str
    chance: float
    mix: Mix
    changes_advice: bool


def value_range(
    matchups: Matchups, rules: MatchRules, mine: LineupSets, theirs: LineupSets, best: Equilibrium
) -> tuple[float, float]:
    """Return the middle 90% of the win chance, over grids that could have produced these records."""
    if matchups.chances.size <= MOST_CELLS_SOLVED_AGAIN:
        draws = int(np.clip(CELLS_TO_SAMPLE // count_cells_to_solve(rules, mine, theirs), FEWEST_DRAWS, MOST_DRAWS))
        rows, columns = (list(range(count)) for count in matchups.chances.shape)
        chances = match_values(_plausible_grids(matchups, rows, columns, draws), rules, mine, theirs)
    else:  # Too large to solve hundreds of times, so both sides keep their mixes.
        rows, columns = np.flatnonzero(best.mine).tolist(), np.flatnonzero(best.theirs).tolist()
        grids = _plausible_grids(matchups, rows, columns, FEWEST_DRAWS)
        chances = grids @ best.theirs[columns] @ best.mine[rows]
    low, high = np.quantile(chances, [0.05, 0.95])
    return float(low), float(high)


def _plausible_grids(matchups: Matchups, rows: Sequence[int], columns: Sequence[int], draws: int) -> Floats:
    """Draw grids from each record's beta posterior. Typed chances and mirrors stay as they are."""
    random = np.random.default_rng(0)  # The same question gets the same range.
    grids = np.empty((len(rows), len(columns), draws))
    added = JEFFREYS_GAMES if matchups.raw else PRIOR_GAMES
    drawn: dict[tuple[str, str, Record | float | None], Floats] = {}
    theirs = [deck_names.key(matchups.theirs[column]) for column in columns]
    for i, row in enumerate(rows):
        me = deck_names.key(matchups.mine[row])
        for j, (column, them) in enumerate(zip(columns, theirs, strict=True)):
            cell = matchups.grid.cells[row][column]
            if isinstance(cell, float) or (me == them and cell == reverse(cell)):
                grids[i, j] = matchups.chances[row, column]
            elif (same_games := drawn.get((them, me, reverse(cell)))) is not None:
                grids[i, j] = 1 - same_games
            else:
                wins, losses = (cell.wins + added, cell.losses + added) if cell else (PRIOR_GAMES, PRIOR_GAMES)
                grids[i, j] = random.beta(wins, losses, draws)
                drawn[me, them, cell] = grids[i, j]
    return np.moveaxis(grids, -1, 0)


def most_sensitive_cell(
    matchups: Matchups, rules: MatchRules, mine: LineupSets, theirs: LineupSets, advice: Mix
) -> Sensitivity | None:
    """Try each cell 5 points higher and lower. `advice` is my first decision: my bans, or else my mix."""
    chances = matchups.chances
    if max(chances.shape) > MOST_DECKS_CHECKED or len(advice) == 1:
        return None
    # A mirror of 50% is no guess, so it cannot be off.
    is_mirror = np.equal.outer(*(list(map(deck_names.key, side)) for side in (matchups.mine, matchups.theirs)))
    cells = np.flatnonzero(~(is_mirror & (chances == 0.5)))
    steps = np.eye(chances.size)[cells].reshape(-1, *chances.shape) * CELL_ERROR
    grids = np.clip(np.concatenate([chances + steps, chances - steps]), 0, 1)
    games = first_decisions(opening_games(grids, rules, mine, theirs), rules, mine, theirs)[:, 0, 0]
    before = np.array(list(advice.values()))
    mixes = [solve(game).mine for game in games]
    effects = [(_is_other_advice(before, after), round(np.abs(after - before).sum(), 9)) for after in mixes]
    changes_advice, movement = max(effects)
    worst = effects.index((changes_advice, movement))
    row, column = divmod(int(cells[worst % len(cells)]), chances.shape[1])
    mix = dict(zip(advice, mixes[worst].tolist(), strict=True))
    return Sensitivity(
        matchups.mine[row], matchups.theirs[column], float(grids[worst, row, column]), mix, changes_advice
    )


def _is_other_advice(before: Floats, after: Floats) -> bool:
    """Tell whether a deck joins or leaves the mix, or another clearly takes the lead."""
    joins_or_leaves = (np.minimum(before, after) == 0) & (np.maximum(before, after) >= NOTABLE_SHARE)
    overtaken = after.max() - after[before >= before.max() - NOTABLE_SHARE].max() >= NOTABLE_SHARE
    return bool(joins_or_leaves.any() or overtaken)
