"""Exact figures, against published ones and against games dealt from a shuffled deck."""

import random
from itertools import combinations
from math import comb

import numpy as np
import pytest

import core
from core import MullGuideRequest, MullRequest, Source

GAMES = 20_000
LIMITED = [0] * 17 + [value for value, count in enumerate((2, 6, 6, 4, 3, 2), start=1) for _ in range(count)]


def mull(hand, **options):
    return core.answer(MullRequest(hand=hand, **options))


def test_published_figures():
    for seat, two_lands, first_mulligan in (("play", 14.3586, 13.3175), ("draw", 15.1704, 13.9457)):
        result = mull("2 lands", seat=seat)
        assert (result.keep, result.mulligan) == pytest.approx((two_lands, first_mulligan), abs=1e-4)
    assert 1 - mull("2 lands").land_drops[3] == pytest.approx(51 / 176)


def test_finding_a_four_of_in_five_more_sevens():
    deck = Source.of("4 Sol Ring\n56 Island")
    result = mull("7 Island", deck=deck, goal="Sol Ring in hand", mulligans=1)
    assert (result.keep, result.verdict) == (0, "mulligan")
    assert result.mulligan == pytest.approx(1 - (comb(56, 7) / comb(60, 7)) ** 5)


def most_mana(hand, draws):
    hand, lands, spent = list(hand), 0, 0
    for drawn in draws:
        hand += drawn
        if 0 in hand:
            hand.remove(0)
            lands += 1
        spells = sorted(filter(None, hand), reverse=True)
        ways = [way for count in range(lands + 1) for way in combinations(spells, count) if sum(way) <= lands]
        for spell in max(ways, key=lambda way: (sum(way), way)):
            hand.remove(spell)
            spent += spell
    return spent


def test_the_curve_goal_agrees_with_shuffling_and_playing():
    dice, scores = random.Random(1), []
    while len(scores) < GAMES // 2:
        cards = dice.sample(LIMITED, 10)
        if cards[:7].count(0) == 3:
            scores.append(7 + most_mana(cards[:7], [[], *([card] for card in cards[7:])]))
    assert mull("3 lands").keep == pytest.approx(np.mean(scores), abs=0.06)


@pytest.mark.parametrize("seat", ["play", "draw"])
def test_a_guide_agrees_with_games_played_by_its_table(seat):
    guide = getattr(core.answer(MullGuideRequest(goal="start", rule="paris")), seat)
    dice, draws, started, lands_on_5, shares = random.Random(2), 3 + (seat == "draw"), [], [], []
    for _ in range(GAMES):
        for size in (7, 6, 5, 4):
            cards = dice.sample(LIMITED, 12)
            if cards[:size].count(0) in guide.keeps[str(size)]:
                break
        seen = cards[: size + draws]
        started.append(4 <= seen.count(0) <= len(seen) - 4)
        lands_on_5.append(min(5, cards[: size + draws + 1].count(0)))
        shares.append((17 - cards[:size].count(0)) / (40 - size))
    assert guide.value == pytest.approx(np.mean(started), abs=0.01)
    assert guide.lands_by_turn[5] == pytest.approx(np.mean(lands_on_5), abs=0.02)
    assert guide.library_land_share == pytest.approx(np.mean(shares), abs=0.001)


def test_a_scry_is_used_as_well_as_it_can_be():
    dice, library = random.Random(3), [True] * 15 + [False] * 19
    met = {top: ([], []) for top in (True, False)}
    for _ in range(2 * GAMES):
        cards = dice.sample(library, 4)
        for outcomes, drawn in zip(met[cards[0]], (cards[:3], cards[1:]), strict=True):
            outcomes.append(sum(drawn) >= 2)
    played = sum(max(map(sum, choices)) for choices in met.values()) / (2 * GAMES)
    assert mull("2 lands 4 spells", goal="start", rule="vancouver").keep == pytest.approx(played, abs=0.01)


def test_a_goal_of_cards_agrees_with_shuffling():
    counts = {"Opt": 4, "Ponder": 3, "Sol Ring": 4, "Island": 18, "Counterspell": 6}
    deck = Source.of("\n".join(f"{n + (name in ('Island', 'Counterspell')) * 2} {name}" for name, n in counts.items()))
    result = mull("2 Island, 2 Counterspell", deck=deck, goal="Opt or Ponder + Sol Ring + 3 lands by turn 5")
    dice, library = random.Random(4), [name for name, count in counts.items() for _ in range(count)]
    draws = [set(dice.sample(library, 4)) for _ in range(GAMES)]
    played = np.mean([{"Sol Ring", "Island"} <= cards and bool({"Opt", "Ponder"} & cards) for cards in draws])
    assert result.keep == pytest.approx(played, abs=0.01) and result.mulligans == 3


def test_a_tie_goes_by_the_next_turn():
    hopeless = mull("5 lands 0 spells", goal="start", rule="paris")
    assert (hopeless.keep, hopeless.mulligan, hopeless.verdict) == (0, 0, "mulligan")
    assert mull("5 lands 2 spells", goal="3 lands by turn 2", mulligans=3).verdict == "keep"


def test_each_format_keeps_what_its_players_do():
    for format, size, keeps in (("limited", "7", [2, 3, 4, 5]), ("constructed", "7", [2, 3, 4, 5])):
        assert core.answer(MullGuideRequest(format=format)).play.keeps[size] == keeps
    verdicts = [mull(f"{lands} lands", format="commander").verdict for lands in range(2, 7)]
    assert verdicts == ["mulligan", "keep", "keep", "keep", "mulligan"]
