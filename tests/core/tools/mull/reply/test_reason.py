"""The reason that a verdict gives."""

import core
from core import MullRequest, Source


def test_reasons_are_in_a_players_words():
    deck = Source.of("9 Island\n8 Mountain\n8 Goblin King\n8 Abrade\n7 Meteor Golem")

    def mull(hand, **options):
        return core.answer(MullRequest(hand=hand, deck=deck, **options))

    assert mull("2 Island, 5 Goblin King").reason == "No red source: 43% to draw one by turn 3."
    assert mull("Island, Mountain, 5 Meteor Golem").reason == "Nothing to cast before turn 7."
    assert mull("3 Mountain, 2 Abrade, King, Golem", mulligans=1).bottom == ["Meteor Golem"]
    assert mull("Island, 6 Goblin King").reason.startswith("Only 1 land")
    assert mull("2 Mountain, 5 Abrade").reason == "2 lands, with 5 cheap spells to cast while you draw more."
