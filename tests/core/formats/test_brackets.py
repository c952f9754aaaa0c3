"""What the brackets allow, against Wizards' published limits."""

import pytest

from core.cards.card import Card
from core.cards.combos import Combo
from core.cards.pool import Pool
from core.formats.brackets import allowances, estimate_bracket


@pytest.mark.parametrize(
    ("bracket", "limits"),
    [
        (1, {"Game Changers": 0, "mass land denial": 0, "extra turn": 0}),
        (2, {"Game Changers": 0, "mass land denial": 0}),
        (3, {"Game Changers": 3, "mass land denial": 0}),
        (4, {}),
        (5, {}),
    ],
)
def test_each_bracket_has_its_limits(bracket, limits):
    assert {each.kind: each.most[bracket] for each in allowances(bracket)} == limits


CHANGERS = ["Study", "Tithe", "Rift", "Tutor"]
CARDS = [
    *(Card(name, "Instant", game_changer=True) for name in CHANGERS),
    Card("Quake", "Sorcery"),
    Card("Warp", "Sorcery"),
]
POOL = Pool.of(CARDS, {"mass-land-denial": ["Quake"], "extra-turn": ["Warp"]})


def combo(cards, result, **facts):
    return Combo(id="1", cards=tuple(cards), produces=(result,), **facts)


@pytest.mark.parametrize(
    ("cards", "combos", "bracket"),
    [
        (["Warp", "A card that is not known"], [], 2),
        (CHANGERS[:1], [], 3),
        (CHANGERS[:3], [], 3),
        (CHANGERS, [], 4),
        (["Quake"], [], 4),
        ([], [combo("AB", "Infinite mana", tag="E")], 3),
        ([], [combo("AB", "Near-infinite damage", tag="S")], 3),
        ([], [combo("AB", "Each opponent loses the game")], 3),
        ([], [combo("AB", "Win the game", tag="R")], 4),
        ([], [combo("AB", "Destroy all creatures", tag="R")], 2),
        ([], [combo("AB", "Infinite mana", tag="R", requires=("Persist Creature",))], 2),
        ([], [combo("ABC", "Win the game", tag="R")], 2),
        ([], [combo("ABC", "Infinite turns")], 4),
    ],
)
def test_the_estimate_is_the_lowest_bracket_that_fits(cards, combos, bracket):
    estimate = estimate_bracket(POOL, cards, combos)
    assert (estimate.bracket, estimate.unchecked) == (bracket, [])
    assert bool(estimate.reasons) == (bracket > 2)


def test_the_strongest_reason_comes_first_with_its_cards():
    reasons = estimate_bracket(POOL, ["Study", "Quake", "Warp"], []).reasons
    assert [(each.bracket, each.cards) for each in reasons] == [(4, ["Quake"]), (3, ["Study"])]


def test_it_says_what_it_could_not_look_for():
    assert estimate_bracket(Pool.of(CARDS, {}), ["Quake"], None).unchecked == ["combos", "mass land denial"]
