"""The table of formats, against the Comprehensive Rules (100.2, 100.4, 903.5 and 903.12)."""

import pytest

from core.cards.card import Card
from core.formats.format_rules import COMMANDER, CONSTRUCTED, FORMAT_RULES, LIMITED
from core.requests import GameFormat


def test_every_format_has_its_size_and_command_zone():
    shapes = {}
    for name in GameFormat:
        shapes.setdefault((FORMAT_RULES[name].deck_size, FORMAT_RULES[name].has_commanders), []).append(name)
    assert shapes == {
        (60, False): ["standard", "pioneer", "modern", "legacy", "vintage", "pauper"],
        (100, True): ["commander", "duel", "brawl", "paupercommander"],
        (60, True): ["standardbrawl"],
        (40, False): ["limited"],
    }


@pytest.mark.parametrize(
    ("card", "copies"),
    [
        (Card("Bolt", "Instant"), [1, 4, None]),
        (Card("Snowy Hill", "Basic Snow Land — Mountain"), [None, None, None]),
        (Card("Rat", "Creature", text="A deck can have any number of cards named Rat."), [None, None, None]),
        (Card("Dwarf", "Creature", text="A deck can have up to seven cards named Dwarf."), [7, 7, None]),
    ],
)
def test_a_cards_own_text_outranks_the_formats_copies(card, copies):
    assert [rules.most_copies(card) for rules in (COMMANDER, CONSTRUCTED, LIMITED)] == copies
