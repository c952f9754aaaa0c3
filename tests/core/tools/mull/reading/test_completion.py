"""A hand is completed card by card, in words that the reader takes back."""

from collections import Counter
from random import Random

import pytest

from core import MullRequest, Source
from core.context import Context
from core.tools.mull.reading.completion import completions
from core.tools.mull.reading.situation import read_situation
from tests.stand_ins.cards import context_with, spell

NAMES = [
    "Ragavan, Nimble Pilferer",
    "Ulamog, the Ceaseless Hunger",
    "Ulamog, the Infinite Gyre",
    "Leyline of the Guildpact",
    "Leyline of the Void",
    "Asmoranomardicadaistinaculdacar",
    "Snow-Covered Island",
    "Snow-Covered Forest",
    "Island",
    "Three Steps Ahead",
    "Grub, Storied Matriarch",
    "Burn the Accursed",
    "Dragon's Rage Channeler",
    "The One Ring of Ages",
]
SAVED = "Deck\n" + "".join(f"2 {name}\n" for name in NAMES) + "\nSideboard\n1 Opt\n"


def offered(typed):
    return list(completions(typed, SAVED, 100))


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("rag", "Ragavan Nimble Pilferer"),
        ("2 isl", "2 Island"),
        ("island, isl", "2 Island"),
        ("Ulamog, the Inf", "Ulamog the Infinite Gyre"),
        ("2 fetches, drc, op", "2 fetches, Dragon's Rage Channeler, Opt"),
    ],
)
def test_the_last_card_is_finished(typed, first):
    assert offered(typed)[0] == first


def test_no_more_copies_than_the_deck_has_and_no_eighth_card():
    assert offered("2 Island, isl") == ["2 Island, Snow-Covered Island"]
    assert not any("3 Island" in each for each in offered("2 Island, "))
    assert offered("3 ragavan") == offered("7 lands, isl") == []


def test_any_seven_can_be_picked_and_is_read_back(tmp_path):
    context_with(tmp_path, [spell(name, "{1}") for name in [*NAMES, "Opt"]])

    def read(typed):
        situation = read_situation(MullRequest(hand=typed, deck=Source.of(SAVED)), Context(tmp_path))
        return Counter(held.label for held in situation.hand)

    random = Random(1)
    for _ in range(2):
        typed, held = "", Counter()
        for name in random.sample(NAMES * 2, 7):
            held[name] += 1
            typed = next(each for each in offered(f"{typed}, ") if read(each) == held)
        assert len(typed) <= 100
