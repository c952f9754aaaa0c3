"""A match is followed by its buttons, and each state is held against a recursion that knows only the rules."""

from itertools import product
from random import Random

import numpy as np
import pytest

import core
from core.context import Context
from core.dispatch import describe, solve
from core.reporting.report import Ask, Show
from core.requests.game3 import MatchStep, StepKind
from core.requests.options import with_changes
from core.tools.game3.reply import match_buttons
from tests.core.tools.game3.test_matches import Match, as_grid, peer

MINE, THEIRS = "ABCDEF", "UVWXYZ"


def chances_of(decks, seed=1):
    dice = Random(seed)
    return [[dice.randint(20, 80) / 100 for _ in range(decks)] for _ in range(decks)]


def reply(request, seed=0):
    request = with_changes(request, {})
    result = solve(request, Context(random=Random(seed)))
    return result, describe(request, result)


def buttons(report):
    return {each.label: each for each in report.follow_ups if isinstance(each, Ask)}


def press(request, *labels):
    for label in labels:
        request = with_changes(request, buttons(reply(request)[1])[label].changes)
    return request


def assert_best_play(result, game, rows, columns):
    """Check that both mixes hold the game to its value, over just the decks that may be played."""
    assert (list(result.mine), list(result.theirs)) == ([MINE[i] for i in rows], [THEIRS[j] for j in columns])
    mine, theirs = (np.array(list(mix.values())) for mix in (result.mine, result.theirs))
    assert [(mine @ game).min(), (game @ theirs).max()] == pytest.approx([result.value] * 2, abs=1e-6)
    assert result.mine[result.pick] > 0


def walk(request, match, state, score=(0, 0)):
    """Check this state and every one after it, and return how many there were."""
    result, report = reply(request)
    value, my_choice, their_choice = match.solved(*state)
    assert result.value == pytest.approx(value, abs=1e-6)
    offered = {label: ask for label, ask in buttons(report).items() if label != "Undo"}
    if my_choice is None:
        assert not offered and report.headline == f"You {'won' if value else 'lost'} the match {score[0]}-{score[1]}."
        return 1
    rows, columns = my_choice[0], their_choice[0]
    assert_best_play(result, np.array([[match._cell(*state[:2], i, j) for j in columns] for i in rows]), rows, columns)
    following = {}
    for i, j, won in product(rows, columns, (True, False)):
        if match.format == "lhs":
            label = f"My {MINE[i]} {'beat' if won else 'lost to'} {THEIRS[j]}"
            is_only_way = len(rows) == len(columns) == 1
        else:
            label = f"I won with {MINE[i]}" if won else f"They won with {THEIRS[j]}"
            is_only_way = len(rows if won else columns) == 1
        label = f"I {'won' if won else 'lost'} game {sum(score) + 1}" if is_only_way else label
        following[label] = match.after(*state[:2], i, j, won), (score[0] + won, score[1] + (not won))
    assert offered.keys() == following.keys()
    return 1 + sum(walk(with_changes(request, offered[label].changes), match, *following[label]) for label in offered)


@pytest.mark.parametrize("format", ["conquest", "lhs"])
def test_every_state_of_a_match_has_the_mix_and_value_of_the_recursion(format):
    chances, decks = chances_of(3), frozenset(range(3))
    request = core.Game3Request(grid=as_grid(chances), format=format)
    assert walk(request, Match(chances, format), (decks, decks)) > 200


@pytest.mark.parametrize("format", ["conquest", "lhs"])
def test_every_pair_of_bans_leads_to_the_match_of_the_decks_left(format):
    chances, decks = chances_of(3, seed=2), frozenset(range(3))
    request, match = core.Game3Request(grid=as_grid(chances), format=format, bans=1), Match(chances, format)
    for i, j in product(decks, decks):
        bans = [f"They banned {MINE[i]}", f"I banned {THEIRS[j]}"]
        walk(press(request, *(bans if i < j else reversed(bans))), match, (decks - {i}, decks - {j}))


@pytest.mark.parametrize(("i", "j", "won"), list(product((0, 1), (0, 1), (True, False))))
def test_duo_goes_on_with_the_other_decks_and_then_a_choice(i, j, won):
    chances = np.array([[0.7, 0.35], [0.3, 0.62]])
    game_three, second = peer(chances)[0], chances[1 - i, 1 - j]
    request = core.Game3Request(grid=as_grid(chances), format="duo")
    request = press(request, f"My {MINE[i]} {'beat' if won else 'lost to'} {THEIRS[j]}")
    result = reply(request)[0]
    assert (result.mine, result.theirs) == ({MINE[1 - i]: 1}, {THEIRS[1 - j]: 1})
    assert result.value == pytest.approx(second + (1 - second) * game_three if won else second * game_three)
    same, other = ("won", "lost") if won else ("lost", "won")
    assert reply(press(request, f"I {same} game 2"))[0].value == won
    assert_best_play(reply(press(request, f"I {other} game 2"))[0], chances, (0, 1), (0, 1))


def test_undo_goes_back_one_step_and_draws_nothing_again():
    grid = core.Source.of("X Y Z; A 50 70 30; B 30 50 70; C 70 30 50")
    for seed in range(5):
        start = core.Game3Request(grid=grid, format="lhs")
        first, report = reply(start, seed)
        wrong = with_changes(start, buttons(report)["My A beat X"].changes)
        assert reply(press(wrong, "My A lost to Z", "Undo"))[0].score == (1, 0)
        again = reply(press(wrong, "Undo"), seed + 1)[0]
        assert (again.pick, again.value) == (first.pick, pytest.approx(first.value))


@pytest.mark.parametrize("labels", [(), ("I banned U", "They banned A")])
@pytest.mark.parametrize("read", [None, "V 90"])
def test_what_is_shared_is_the_same_whatever_was_drawn_or_read(labels, read):
    grid = as_grid([[0.5, 0.7, 0.3], [0.3, 0.4, 0.7], [0.7, 0.6, 0.4]])
    request = press(core.Game3Request(grid=grid, format="lhs", bans=1), *labels)
    replies = [reply(with_changes(request, {"seed": seed, "read": read if seed else None})) for seed in range(12)]
    shared = [each.report for _, report in replies for each in report.follow_ups if isinstance(each, Show)]
    assert len({(result.pick, getattr(result, "ban", "")) for result, _ in replies}) > 1
    assert shared == shared[:1] * len(replies)


def test_a_read_is_answered_after_the_real_bans():
    grid = as_grid([[0.5, 0.7, 0.3], [0.3, 0.4, 0.7], [0.7, 0.6, 0.4]])
    request = press(core.Game3Request(grid=grid, format="lhs", bans=1, read="V 90"), "I banned U", "They banned A")
    assert reply(request)[1].headline == "Game 1: on your read, play C."
    assert reply(press(request, "My C lost to V"))[0].read is None


def test_the_largest_match_fits_discords_four_menus_of_25():
    for bans in (0, 3):
        workings = core.answer(core.Game3Request(grid=as_grid(chances_of(6)), format="lhs", bans=bans)).workings
        menus = [ask.menu for ask in match_buttons.offers(workings)]
        assert 0 < len(set(menus)) <= 4 and max(map(menus.count, menus)) <= 25


def test_a_step_that_cannot_happen_is_refused():
    steps = (MatchStep(StepKind.won, mine=("A",)),) * 2
    with pytest.raises(core.InputError, match="cannot happen"):
        core.answer(core.Game3Request(grid=as_grid(chances_of(3)), format="conquest", steps=steps))
