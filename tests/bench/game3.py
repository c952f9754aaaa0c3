"""How fast /game3 and /lineup are, in CPU time, beside the usual ways: python -m tests.bench.game3"""

import time
from functools import cache
from itertools import combinations

import nashpy
import numpy as np
from scipy.optimize import linprog

from core.context import Context
from core.dispatch import describe, solve
from core.grids import minimax
from core.requests import Game3Request, LineupFormat, LineupRequest, MatchFormat, Source
from core.tools.game3.match_rules import MatchRules
from core.tools.game3.matches import LineupSets, match_values

RANDOM = np.random.default_rng(3)


def seconds(work, inputs):
    """The mean CPU time of each input but the first, which warms up."""
    work(inputs[0])
    start = time.process_time()
    for item in inputs[1:]:
        work(item)
    return (time.process_time() - start) / (len(inputs) - 1)


def games_with_no_saddle(size, count):
    games = RANDOM.uniform(0.3, 0.7, (count * 10, size, size))
    return [game for game in games if game.min(axis=1).max() < game.max(axis=0).min()][:count]


def linprog_value(game):
    rows, columns = np.shape(game)
    if min(rows, columns) == 1:
        return np.min(game, axis=1).max()
    return 1 / -linprog(-np.ones(columns), A_ub=np.add(game, 1), b_ub=np.ones(rows)).fun - 1


def conquest_by_linprog(grid):
    @cache
    def worth(mine, theirs):
        if not mine or not theirs:
            return float(not mine)
        return linprog_value(
            [
                [grid[i, j] * worth(mine - {i}, theirs) + (1 - grid[i, j]) * worth(mine, theirs - {j}) for j in theirs]
                for i in mine
            ]
        )

    decks = frozenset(range(len(grid)))
    return linprog_value([[worth(decks - {i}, decks - {j}) for i in decks] for j in decks])


def conquest(grid):
    rules = MatchRules(MatchFormat.conquest, 1)
    return match_values(grid[None], rules, *(LineupSets([tuple(range(count))], rules) for count in grid.shape)).item()


def metagame(decks, records=False):
    """A square grid as CSV, in which each matchup and its reverse agree."""
    cells = [[""] * decks for _ in range(decks)]
    for i, j in combinations(range(decks), 2):
        wins, losses, percent = *RANDOM.integers(1, 60, 2), RANDOM.integers(30, 71)
        cells[i][j], cells[j][i] = (f"{wins}-{losses}", f"{losses}-{wins}") if records else (percent, 100 - percent)
    rows = [["Deck", *(f"D{j}" for j in range(decks))], *([f"D{i}", *row] for i, row in enumerate(cells))]
    return Source.of("\n".join(",".join(map(str, row)) for row in rows))


def reply(request):
    describe(request, solve(request, Context()))


def compare(title, ours, peer_name, peer, inputs):
    mine, theirs = np.min([(seconds(ours, inputs), seconds(peer, inputs)) for _ in range(5)], axis=0)
    print(f"{title}: {mine * 1e3:.3f} ms; {peer_name} {theirs * 1e3:.1f} ms; {theirs / mine:.0f} times as fast")


def main():
    for size in (2, 5):
        games = games_with_no_saddle(size, 300)
        compare(f"{size}x{size} grid", minimax.solve, "nashpy", lambda game: nashpy.Game(game).linear_program(), games)
    grids = games_with_no_saddle(4, 8)
    assert all(abs(conquest(grid) - conquest_by_linprog(grid)) < 1e-7 for grid in grids[:2])
    compare("Four-deck Conquest with a ban", conquest, "linprog", conquest_by_linprog, grids)

    chosen = {"mine": "D1, D2", "theirs": "D3, D4"}
    conquest_ban, lineup_ban = {"format": MatchFormat.conquest, "bans": 1}, {"format": LineupFormat.conquest, "bans": 1}
    replies = {
        "2x2 grid": [Game3Request(grid=Source.of(f"Sultai Esper; Blue {n} 48; WW 39 57")) for n in range(50, 90)],
        "2 decks a side from a 100-deck grid, first time": [
            Game3Request(grid=metagame(100, records=True), **chosen) for _ in range(6)
        ],
        "2 decks a side from a 100-deck grid, again": [Game3Request(grid=metagame(100, records=True), **chosen)] * 20,
        "Four-deck Conquest with a ban": [Game3Request(grid=metagame(4), **conquest_ban) for _ in range(4)],
        "Six-deck Conquest with a ban, records": [
            Game3Request(grid=metagame(6, records=True), **conquest_ban) for _ in range(2)
        ],
        "200x200 grid of records": [Game3Request(grid=metagame(200, records=True)) for _ in range(2)],
        "Duo lineups from 20 decks": [LineupRequest(grid=metagame(20)) for _ in range(4)],
        "Four-deck Conquest lineups with a ban from 10 decks": [
            LineupRequest(grid=metagame(10), size=4, **lineup_ban) for _ in range(3)
        ],
    }
    print("Whole replies, with the report and any picture:")
    for title, requests in replies.items():
        queue = "heavy" if requests[0].heavy else "quick"
        print(f"  {title} ({queue}): {seconds(reply, requests) * 1e3:,.1f} ms")


if __name__ == "__main__":
    main()
