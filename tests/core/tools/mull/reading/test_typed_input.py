"""Hands, decks and goals as typed."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import core
from core import InputError, MullRequest, Source
from core.context import Context
from core.dispatch import describe, solve
from tests.stand_ins.cards import context_with, land, spell

LIST = Source.of(
    "Deck\n20 Mountain\n4 Lightning Bolt\n4 Krenko, Mob Boss\n4 Goblin King\n4 Goblin Chieftain\n4 Fact or Fiction\n"
    "20 Abrade\n\nSideboard\n2 Opt"
)
KRENKO, BOLT = "Krenko, Mob Boss", "Lightning Bolt"


def mull(hand, **options):
    return core.answer(MullRequest(hand=hand, **{"goal": "start"} | options))


@pytest.mark.parametrize(
    "hand",
    [
        "2",
        "2 lands",
        "two-lander",
        "5 spells",
        "2L5S",
        "llsssss",
        "Lands: 2",
        "2 lands and five spells",
        "2 Forests, 5 s",
    ],
)
def test_counts(hand):
    assert mull(hand).hand == {"lands": 2, "spells": 5}


@pytest.mark.parametrize(
    ("hand", "deck", "labels"),
    [
        ("2 Forest, 2, 1G, {W/U}, XR", None, ["Forest", "Forest", "2", "1G", "(W/U)", "XR"]),
        ("forest island 2 3 1g", None, ["Forest", "Island", "2", "3", "1G"]),
        ("land, 2x3, two 1-drops, 2 1W", None, ["land", "3", "3", "1", "1", "1W", "1W"]),
        ("Three Visits; Forest x2", None, ["Three Visits", "Forest", "Forest"]),
        ("mountain, krenko, mob boss, opt", None, ["Mountain", KRENKO, "Opt"]),
        ("krenko, mob bos, Lightning Blot", LIST, [KRENKO, BOLT]),
        ("krenko, krenko, chief, FoF", LIST, [KRENKO, KRENKO, "Goblin Chieftain", "Fact or Fiction"]),
        ("mountain mountain bolt bolt king", LIST, ["Mountain", "Mountain", BOLT, BOLT, "Goblin King"]),
    ],
)
def test_names_and_costs(hand, deck, labels):
    assert [held.label for held in mull(hand, deck=deck).workings.hand] == labels


def test_what_was_fixed_or_assumed_is_said():
    notes = " ".join(mull("2 Mountain, 4 Lightning Blot", deck=LIST).notes)
    assert "as Lightning Bolt" in notes and "follow 1 mulligan" in notes


@pytest.mark.parametrize("typed", ["16/40", "16 / 40", "16 lands 24 spells", "16 of 40", "16 lands"])
def test_a_deck_as_counts(typed):
    assert mull("2 lands", deck=Source.of(typed)).deck == {"lands": 16, "cards": 40}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Low Curve", "3 lands and 5 spells by turn 4"),
        ("4 spells + 2 lands by t3", "4 spells and 2 lands by turn 3"),
        ("Fact or Fiction in hand", "Fact or Fiction in hand"),
        ("bolt or king and 2 lands by turn two", "(Goblin King or Lightning Bolt) and 2 lands by turn 2"),
        ("Abrade + Abrade by turn 2", "2 Abrade by turn 2"),
    ],
)
def test_goals(typed, read):
    assert mull("2 lands", deck=LIST, goal=typed).goal == read


@pytest.mark.parametrize(
    ("hand", "options", "words"),
    [
        ("https://example.com/hand.png", {}, "screenshot"),
        ("4 lands 5 spells", {}, "9 cards"),
        ("2 lands 5 spells", {"rule": "paris", "mulligans": 1}, "6 cards"),
        ("2 lands", {"mulligans": 7}, "no cards are left"),
        ("5 lands", {"deck": Source.of("3/60")}, "only 3"),
        ("2 lands", {"deck": Source.of("17/301")}, "300"),
        ("2 Mountain, 5 bolt", {"deck": LIST}, "only 4"),
        ("2 Mountain, 3 Opt", {"deck": LIST}, "both boards together have only 2"),
        ("2 lands", {"deck": LIST, "goal": "Opt in hand"}, "only in the sideboard"),
        ("2 Mountain, Sol Ring", {"deck": LIST}, "not in the list"),
        ("2 Mountain, goblin", {"deck": LIST}, "could be"),
        ("2 Mountain, 7", {"deck": LIST}, "costing 7"),
        ("2 lands", {"goal": "Sol Ring by turn 2"}, "only with a list"),
        ("2 lands", {"goal": "3 lands by turn 99"}, "turn 20"),
    ],
)
def test_a_refusal_names_its_cause(hand, options, words):
    with pytest.raises(InputError, match=words):
        mull(hand, **options)


WORDS = st.sampled_from(["2", "0", "lands", "spells", "Mountain", "bolt", "1R", "x", "S", ",", ";", " ", " ", "krenko"])


@given(st.lists(WORDS, max_size=8).map("".join), st.sampled_from([None, LIST]), st.integers(0, 2))
def test_any_hand_gives_a_reply_or_a_refusal(hand, deck, mulligans):
    assume(hand.strip())
    request = MullRequest(hand=hand, deck=deck, mulligans=mulligans, goal="start")
    try:
        result = solve(request, Context())
    except InputError as error:
        assert str(error)
    else:
        assert 0 <= result.keep <= 1 and describe(request, result).headline.startswith(("Keep", "Mulligan"))


def test_initials_beat_the_start_of_a_word(tmp_path):
    context_with(tmp_path, [land("Plains", "W"), spell("Prismatic Ending", "{W}"), spell("Persist", "{1}{W}")])
    deck = Source.of("20 Plains\n10 Prismatic Ending\n10 Persist")
    result = core.answer(MullRequest(hand="5 Plains, PE, pers", deck=deck, goal="start"), data=tmp_path)
    assert [held.label for held in result.workings.hand[5:]] == ["Prismatic Ending", "Persist"]


def test_a_guessed_name_is_the_first_note():
    result = mull("3 Mountain, Lightning Blot, 3 spells")
    notes = result.notes[len(result.doubts) :]
    assert "as Lightning Bolt" in notes[0] and notes[1].startswith("Assumed a Limited deck")
