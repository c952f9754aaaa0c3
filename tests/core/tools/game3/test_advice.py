"""The advice beside the mix, and a lineup's chance against a field, each against a calculation of its own."""

from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest

import core
from core.tools.game3.advice import die_roll


def as_source(percents, rows="ABCD", columns="WXYZ"):
    lines = [",".join(["Deck", *columns[: len(percents[0])]])]
    lines += [",".join([name, *map(str, row)]) for name, row in zip(rows, percents, strict=False)]
    return core.Source.of("\n".join(lines))


def two_by_two(game):
    """Return the value and my first deck's share, by trying every share in steps of 0.01%."""
    shares = np.linspace(0, 1, 10_001)
    floors = (np.outer(shares, game[0]) + np.outer(1 - shares, game[1])).min(axis=1)
    return floors.max(), shares[floors.argmax()]


@pytest.mark.parametrize("seed", range(5))
def test_a_cut_off_is_where_a_scan_of_their_shares_finds_the_last_change_of_best_reply(seed):
    game = np.random.default_rng(seed).choice(np.arange(25, 76), (4, 3), replace=False)
    result = core.answer(core.Game3Request(grid=as_source(game)))
    shares, expected = np.linspace(0, 1, 2_001), {}
    for column, deck in enumerate("WXY"):
        mixes = np.where(np.arange(3) == column, shares[:, None], (1 - shares[:, None]) / 2)
        chances = mixes @ game.T
        reply = chances[-1].argmax()
        beaten = shares[chances[:, reply] < chances.max(axis=1) - 1e-9]
        if len(beaten):
            expected[deck] = ("ABCD"[reply], pytest.approx(beaten.max(), abs=0.001))
    assert {cut.theirs: (cut.mine, cut.above) for cut in result.cut_offs} == expected


@pytest.mark.parametrize(
    ("percents", "changes_advice"), [([[80, 30], [25, 70]], False), ([[56, 53], [39, 57]], True)], ids=["firm", "frail"]
)
def test_the_five_point_check_finds_the_cell_that_drops_a_deck_or_else_moves_the_mix_most(percents, changes_advice):
    game = np.array(percents) / 100
    _, before = two_by_two(game)
    after = {}
    for row, column, error in product(range(2), range(2), (0.05, -0.05)):
        changed = game.copy()
        changed[row, column] += error
        _, after["AB"[row], "WX"[column], round(changed[row, column], 2)] = two_by_two(changed)
    found = core.answer(core.Game3Request(grid=as_source(percents))).nudge
    assert found.mix["A"] == pytest.approx(after[found.mine, found.theirs, round(found.chance, 2)], abs=2e-4)
    dropping_a_deck = [share for share in after.values() if share in (0, 1)]
    largest_move = max(abs(share - before) for share in dropping_a_deck or after.values())
    assert abs(found.mix["A"] - before) == pytest.approx(largest_move, abs=2e-4)
    assert found.changes_advice is changes_advice


def test_the_five_point_check_leaves_a_mirror_alone():
    found = core.answer(core.Game3Request(grid=core.Source.of("A C; A 50 55; B 51 48"))).nudge
    assert (found.mine, found.theirs) != ("A", "A")


@pytest.mark.parametrize(
    ("mix", "sides", "faces"),
    [
        ({"A": 18 / 26, "B": 8 / 26, "C": 0}, 20, {"A": (1, 14), "B": (15, 20)}),
        ({"A": 0.99, "B": 0.01}, 100, {"A": (1, 99), "B": (100, 100)}),
    ],
)
def test_a_die_worked_out_on_paper(mix, sides, faces):
    roll = die_roll(mix)
    assert (roll.sides, roll.faces) == (sides, faces)


@pytest.mark.parametrize("seed", range(5))
def test_every_face_has_one_deck_and_no_other_sharing_is_nearer_the_mix(seed):
    shares = np.random.default_rng(seed).dirichlet([2, 2, 2])
    roll = die_roll(dict(zip("ABC", shares, strict=True)))
    rolled = [(face, deck) for deck, (low, high) in roll.faces.items() for face in range(low, high + 1)]
    assert [face for face, _ in rolled] == list(range(1, roll.sides + 1))
    counts = Counter(deck for _, deck in rolled)
    sharings = np.array([(a, b, roll.sides - a - b) for a in range(roll.sides + 1) for b in range(roll.sides + 1 - a)])
    nearest = sharings[np.abs(sharings / roll.sides - shares).sum(axis=1).argmin()]
    assert [counts[deck] for deck in "ABC"] == nearest.tolist()


def duo_match(game):
    """Return my chance in Duo by listing every first pairing and every way that the three games can go."""
    chance, (game_three, _) = 0, two_by_two(game)
    for i, j, *won in product((0, 1), repeat=5):
        games = np.array([game[i, j], game[1 - i, 1 - j], game_three])
        if sum(won) >= 2:
            chance += np.where(won, games, 1 - games).prod() / 4
    return chance


@pytest.mark.parametrize("field", ["A+B 70, C+D 20, D+B 10", "b+a 0.7; C+D 0.2; B+D", "A+B 7, C+D 2, B+D 1"])
def test_a_lineup_is_worth_its_matches_weighted_by_the_field(field):
    above = np.triu(np.random.default_rng(4).integers(-25, 25, (4, 4)), 1)
    percents, shares = 50 + above - above.T, {(0, 1): 0.7, (2, 3): 0.2, (1, 3): 0.1}
    result = core.answer(core.LineupRequest(grid=as_source(percents, columns="ABCD"), field=field, top=6))
    found = {tuple(map("ABCD".index, lineup.decks)): lineup for lineup in result.lineups}
    for mine in combinations(range(4), 2):
        matches = {theirs: duo_match(percents[np.ix_(mine, theirs)] / 100) for theirs in shares}
        assert found[mine].value == pytest.approx(sum(matches[each] * shares[each] for each in shares), abs=1e-4)
        assert found[mine].worst == pytest.approx(min(matches.values()), abs=1e-4)
