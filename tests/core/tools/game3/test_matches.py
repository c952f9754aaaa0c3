"""Match and lineup values, against nashpy and matches played out."""

import random
from functools import cache
from itertools import combinations

import nashpy
import numpy as np
import pytest

import core


def as_grid(chances, rows="ABCDEF", columns="UVWXYZ"):
    lines = [f"Deck,{','.join(columns[: len(chances[0])])}"]
    lines += [
        f"{name},{','.join(f'{100 * cell:.0f}%' for cell in row)}" for name, row in zip(rows, chances, strict=False)
    ]
    return core.Source.of("\n".join(lines))


def peer(game):
    """The value and both mixes."""
    game = np.array(game)
    mine, theirs = (np.clip(mix, 0, None) for mix in nashpy.Game(game).linear_program())
    return mine @ game @ theirs, mine, theirs


def test_the_worked_example():
    request = core.Game3Request(grid=core.Source.of("Sultai Esper; Blue 56 48; WW 39 57; Bad 38 47"), read="Sultai 50")
    result = core.answer(request).to_dict()
    assert result["mine"] == pytest.approx({"Blue": 18 / 26, "WW": 8 / 26, "Bad": 0})
    assert result["theirs"] == pytest.approx({"Sultai": 9 / 26, "Esper": 17 / 26})
    assert result["dominated"] == {"mine": ["Bad"], "theirs": []}
    assert (result["read"]["best"], result["read"]["value"]) == ("Blue", pytest.approx(0.52))


class Match:
    """A match by its rules alone, with nashpy for each choice."""

    def __init__(self, chances, format):
        self.chances, self.format = chances, format
        self.solved = cache(self._solved)

    def after(self, mine, theirs, i, j, won):
        """What each side may still play, and which deck must stay."""
        if self.format == "conquest":
            return (mine - {i}, theirs, None, None) if won else (mine, theirs - {j}, None, None)
        return (mine, theirs - {j}, i, None) if won else (mine - {i}, theirs, None, j)

    def _solved(self, mine, theirs, my_stay=None, their_stay=None):
        if not (mine and theirs):
            return float(bool(mine) == (self.format == "lhs")), None, None
        rows, columns = (
            sorted(decks) if stay is None else [stay] for decks, stay in ((mine, my_stay), (theirs, their_stay))
        )
        game = [[self._cell(mine, theirs, i, j) for j in columns] for i in rows]
        value, my_mix, their_mix = peer(game)
        return value, (rows, my_mix), (columns, their_mix)

    def _cell(self, mine, theirs, i, j):
        win, loss = (self.solved(*self.after(mine, theirs, i, j, won))[0] for won in (True, False))
        return self.chances[i][j] * win + (1 - self.chances[i][j]) * loss

    def play(self, state, dice):
        while (solved := self.solved(*state))[1]:
            (i,), (j,) = (dice.choices(*choice) for choice in solved[1:])
            state = self.after(*state[:2], i, j, dice.random() < self.chances[i][j])
        return solved[0]


@pytest.mark.parametrize("format", ["conquest", "lhs"])
def test_a_match_agrees_with_simulated_play_and_so_does_a_ban(format):
    dice, decks = random.Random(1), frozenset(range(3))
    chances = [[dice.randint(20, 80) / 100 for _ in decks] for _ in decks]
    match = Match(chances, format)

    def value(bans):
        return core.answer(core.Game3Request(grid=as_grid(chances), format=format, bans=bans)).value

    assert value(0) == pytest.approx(np.mean([match.play((decks, decks), dice) for _ in range(20_000)]), abs=0.012)
    after_bans = [[match.solved(decks - {their_ban}, decks - {my_ban})[0] for their_ban in decks] for my_ban in decks]
    assert value(1) == pytest.approx(peer(after_bans)[0], abs=1e-6)


def test_duo_agrees_with_simulated_play():
    dice, chances = random.Random(2), [[0.7, 0.35], [0.3, 0.62]]
    _, mine, theirs = peer(chances)

    def play():
        i, j = dice.randrange(2), dice.randrange(2)
        pairs = [(i, j), (1 - i, 1 - j), (dice.choices([0, 1], mine)[0], dice.choices([0, 1], theirs)[0])]
        return sum(dice.random() < chances[i][j] for i, j in pairs) >= 2

    result = core.answer(core.Game3Request(grid=as_grid(chances), format="duo"))
    assert result.value == pytest.approx(np.mean([play() for _ in range(30_000)]), abs=0.01)


def test_a_lineup_is_worth_the_mean_of_its_matches():
    above = np.triu(np.random.default_rng(3).integers(-20, 20, (4, 4)), 1) / 100
    grid = as_grid(0.5 + above - above.T, columns="ABCD")
    ranked = core.answer(core.LineupRequest(grid=grid, format="conquest", top=6)).lineups
    assert len(ranked) == 6 and [each.value for each in ranked] == sorted((each.value for each in ranked), reverse=True)
    for lineup in ranked:
        matches = [
            core.Game3Request(grid=grid, mine=", ".join(lineup.decks), theirs=", ".join(theirs), format="conquest")
            for theirs in combinations("ABCD", 2)
        ]
        assert lineup.value == pytest.approx(np.mean([core.answer(each).value for each in matches]))
