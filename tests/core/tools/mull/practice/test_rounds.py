"""Practice deals, marks and keeps the score."""

from random import Random

import pytest

import core
from core import InputError, MulliganRule, MullRequest, Seat, Source
from core.context import Context
from core.dispatch import describe, solve
from core.reporting.report import TABLE_WIDTH
from core.reporting.tables import block_lines
from core.requests.mull import Practice, Score
from core.requests.options import with_changes

DECK = Source.of("24 Mountain\n20 Lightning Bolt\n16 Krenko, Mob Boss")
NO_LANDS = ("Lightning Bolt",) * 7
FOUR_LANDS = ("Mountain",) * 4 + ("Lightning Bolt",) * 3


def round_of(request, seed=0):
    result = solve(request, Context(random=Random(seed)))
    return result, describe(request, result)


def pressed(request, report, label):
    return with_changes(request, next(each for each in report.follow_ups if each.label == label).changes)


def choosing(choice, dealt, score=None, **options):
    return MullRequest(deck=DECK, practice=Practice(dealt, choice, score or Score()), **{"goal": "start"} | options)


def test_a_dealt_hand_gives_no_verdict_away():
    result, report = round_of(MullRequest(deck=DECK))
    assert set(result.to_dict()) == {"dealt", "seat", "mulligans", "score", "notes", "doubts"}
    assert report.headline == "Keep or mulligan?" and result.workings.last is None
    rows = block_lines(report.blocks[-1])
    assert rows[0].split()[1] == "Mountain" and rows[-1].endswith("R") and max(map(len, rows)) <= TABLE_WIDTH


def test_hands_are_dealt_fairly_from_the_context():
    request = MullRequest(deck=DECK)
    lands = [round_of(request, seed)[0].dealt.count("Mountain") for seed in range(200)]
    assert sum(lands) / 200 == pytest.approx(7 * 24 / 60, abs=0.25)
    assert round_of(request, 5)[0].dealt == round_of(request, 5)[0].dealt


@pytest.mark.parametrize(
    ("choice", "dealt", "score"),
    [
        ("keep", FOUR_LANDS, Score(right=3, streak=3, best_streak=3)),
        ("mulligan", NO_LANDS, Score(right=3, streak=3, best_streak=3)),
        ("keep", NO_LANDS, Score(right=2, bad_keeps=1, best_streak=2)),
        ("mulligan", FOUR_LANDS, Score(right=2, bad_mulligans=1, best_streak=2)),
    ],
)
def test_a_clear_call_is_scored(choice, dealt, score):
    assert round_of(choosing(choice, dealt, Score(right=2, streak=2, best_streak=2)))[0].score == score


@pytest.mark.parametrize("choice", ["keep", "mulligan"])
def test_a_close_call_costs_nothing(choice):
    hand = ("Mountain",) * 2 + ("Lightning Bolt",) * 5
    deck = Source.of("17 Mountain\n23 Lightning Bolt")
    options = {"deck": deck, "goal": "start", "rule": MulliganRule.paris, "seat": Seat.draw}
    assert core.answer(MullRequest(hand="2 lands", **options)).close
    result, report = round_of(MullRequest(practice=Practice(hand, choice, Score(streak=4)), **options))
    assert result.score == Score(close=1, streak=4) and "Close call" in report.headline


def test_mulligans_go_on_in_one_seat_and_then_a_new_game_starts_in_the_other():
    request, seen = MullRequest(deck=DECK, goal="start", rule=MulliganRule.paris), []
    for label in ["Mulligan"] * 4 + ["Keep", "Keep"]:
        result, report = round_of(request)
        seen.append((result.seat, len(result.dealt)))
        request = pressed(request, report, label)
    assert seen == [("play", 7), ("play", 6), ("play", 5), ("play", 4), ("draw", 7), ("play", 7)]


def test_trickier_hands_start_with_the_next_one():
    request = MullRequest(deck=DECK, goal="start")
    first, report = round_of(request)
    request = pressed(request, report, "Trickier")
    same, report = round_of(request, seed=9)
    assert (same.dealt, same.score) == (first.dealt, Score())
    request = pressed(request, report, "Keep")
    assert {round_of(request, seed)[0].dealt.count("Mountain") for seed in range(20)} <= {1, 2, 5}


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (MullRequest(), "Give the hand"),
        (MullRequest(deck=Source.of("17/40")), "Give the hand"),
        (MullRequest(deck=DECK, goal="bananas"), "bananas"),
        (choosing("keep", ("Opt",) * 7), "no longer"),
    ],
)
def test_a_refusal_names_its_cause(request_, words):
    with pytest.raises(InputError, match=words):
        core.answer(request_)
