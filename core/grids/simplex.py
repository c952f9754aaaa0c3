"""This module finds the values of many small games at once.

A match is thousands of tiny games, and a lineup search is millions. A solver library spends far longer setting up
each one than solving it, so here the simplex method pivots a whole stack of them together.
"""

import numpy as np

from core.grids.minimax import TIE, Floats, solve

STACK_CELLS = 100_000  # Few enough to stay in the processor's cache.
SMALLEST_PIVOT = 1e-9
PIVOTS_PER_DECK = 4


def game_values(games: Floats) -> Floats:
    """Return the value of each game. The last two axes are a game's rows and columns."""
    *outer, rows, columns = games.shape
    flat = games.reshape(-1, rows, columns)
    found = np.empty(len(flat))
    step = max(1, STACK_CELLS // (rows * columns))
    for start in range(0, len(flat), step):
        # With the games along the last axis, every step works on long runs of memory.
        found[start : start + step] = _stack_values(np.moveaxis(flat[start : start + step], 0, -1).copy())
    return found.reshape(outer)


def _stack_values(stack: Floats) -> Floats:
    """Value the games along the last axis, by a saddle point or the 2×2 formula where one applies."""
    found: Floats = stack.min(axis=1).max(axis=0)
    mixed = np.flatnonzero(stack.max(axis=0).min(axis=0) - found > TIE)  # The others have saddle points.
    if stack.shape[:2] == (2, 2):
        (a, b), (c, d) = stack[..., mixed]
        found[mixed] = a - (a - b) * (a - c) / (a - b - c + d)
    elif len(mixed):
        found[mixed] = _simplex(stack[..., mixed])
    return found


def _simplex(stack: Floats) -> Floats:
    """With each game scaled to run from 1 to 2, its value is 1 over the greatest sum of w with game · w ≤ 1."""
    rows, columns, count = stack.shape
    low = stack.min(axis=(0, 1))
    span = stack.max(axis=(0, 1)) - low
    tableau = np.zeros((rows + 1, columns + 1, count))
    tableau[:-1, :-1] = (stack - low) / span + 1
    tableau[:-1, -1] = 1
    tableau[-1, :-1] = -1

    found: Floats = np.empty(count)
    unsolved = np.arange(count)
    for _ in range(PIVOTS_PER_DECK * (rows + columns)):
        solved = tableau[-1, :-1].min(axis=0) > -TIE
        if solved.any():
            done = unsolved[solved]
            found[done] = low[done] + span[done] * (1 / tableau[-1, -1, solved] - 1)
            unsolved, tableau = unsolved[~solved], tableau.compress(~solved, axis=-1)
        if not len(unsolved):
            break
        _pivot(tableau)
    for game in unsolved:  # A game full of ties can go round in circles.
        found[game] = solve(stack[..., game]).value
    return found


def _pivot(tableau: Floats) -> None:
    """Take one step in each game: the column that gains most enters, and the row that limits it leaves."""
    each = np.arange(tableau.shape[-1])
    entering = tableau[-1, :-1].argmin(axis=0)
    column = tableau[:, entering, each]
    ratios = np.full(column[:-1].shape, np.inf)
    np.divide(np.maximum(tableau[:-1, -1], TIE), column[:-1], out=ratios, where=column[:-1] > SMALLEST_PIVOT)
    leaving = ratios.argmin(axis=0)
    pivot = column[leaving, each]
    row = tableau[leaving, :, each].T / pivot
    tableau -= column[:, None] * row
    tableau[leaving, :, each] = row.T
    tableau[:, entering, each] = -column / pivot
    tableau[leaving, entering, each] = 1 / pivot
