"""What is made of a grid once it is read: logs against a plain count, repeated names, and contradictions."""

import random
from collections import Counter

import pytest

import core
from core import InputError, Source
from core.dispatch import describe


def game3(text, **options):
    return core.answer(core.Game3Request(grid=Source.of(text), **options))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("seats", ["winner first", "either first", "both"])
def test_a_log_gives_the_same_even_game_whoever_is_listed_first(seats, seed):
    dice, decks = random.Random(seed), ["Burn", "Tron", "Jund", "Elves"]
    matches = [dice.choices(decks, [4, 3, 2, 2], k=2) for _ in range(150)]
    lines = ["Deck,Opponent,Result"]
    for winner, loser in matches:
        views = [f"{winner},{loser},W", f"{loser},{winner},L"]
        lines += {"winner first": views[:1], "either first": [dice.choice(views)], "both": views}[seats]
    wins = Counter(map(tuple, matches))
    result = game3("\n".join(lines))
    assert result.value == pytest.approx(0.5)
    for deck in decks:
        expected = {other: (wins[deck, other] + 10) / (wins[deck, other] + wins[other, deck] + 20) for other in decks}
        assert result.grid[deck] == pytest.approx(expected)


def test_records_under_one_name_are_added_with_a_note_only_if_that_deck_is_chosen():
    text = "Deck,Tron,Jund,jund\nBurn,3-1,2-0,0-1\nburn ,1-3,,1-0\nElves,1-1,1-3,"
    result = game3(text, raw=True)
    assert result.grid["Burn"] == {"Tron": 0.5, "Jund": 0.75}
    assert "Added together the records under a repeated name: Burn and Jund." in result.notes
    assert not any("repeated" in note for note in game3(text, mine="Elves", theirs="Tron").notes)


@pytest.mark.parametrize(
    ("text", "lines"), [("Deck,Tron\nBurn,60\nBurn,3-1", "rows"), ("Deck,Tron,Tron\nBurn,60,55", "columns")]
)
def test_a_percentage_under_a_repeated_name_cannot_be_added(text, lines):
    with pytest.raises(InputError, match=f"Two {lines} are named"):
        game3(text)


@pytest.mark.parametrize("kind", [core.Game3Request, core.LineupRequest])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A B; A 50 60; B 60 50", "A beats B 60% but B beats A 60%."),
        ("A B; A 55 60; B 40 45", "the A mirror is 55%, not 50% (and 1 more)."),
        ("A B; A - 6-4; B 5-5 -", "A beats B 60% but B beats A 50%."),
    ],
)
def test_a_contradiction_comes_first_in_the_reply_and_only_once(kind, text, words):
    request = kind(grid=Source.of(text))
    result = core.answer(request)
    report = describe(request, result)
    assert words in result.notes[0] and words in report.doubts[0] and result.warning == report.doubts[0]
    assert not any(words in note for note in report.notes)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("A B; A 50 57; B 44 50", {}),
        ("A B; A 55 60; C 60 50", {}),
        ("55 60; 60 50", {}),
        ("A B C; A 50 60 70; B 40 50 70; C 70 70 50", {"mine": "A, B", "theirs": "A, B"}),
    ],
    ids=["rounding", "not square", "no names", "not among the decks chosen"],
)
def test_no_warning_without_a_contradiction(text, options):
    assert game3(text, **options).warning is None
