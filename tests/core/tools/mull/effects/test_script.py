"""What the reader admits that it has not read, and the phrases for kinds of card."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.tools.mull.effects.kinds import is_kind, is_of_kind
from core.tools.mull.effects.script import read_card
from tests.stand_ins.goldfish import basic, card, drop, stacked_game


@pytest.mark.parametrize(
    ("type_line", "text", "is_unread"),
    [
        ("Sorcery", "Draw cards equal to the greatest power among creatures you control.", True),
        ("Sorcery", "If you control a Wizard, draw two cards.", True),
        ("Enchantment", "Whenever a creature dies, add {B}.", True),
        ("Creature", 'Other creatures you control have "{T}: Add {G}."', True),
        ("Creature", "This spell costs {X} less to cast, where X is your life total.", True),
        ("Instant", "Exile target creature. Its controller may search their library for a basic land card.", False),
        ("Creature", "When this creature leaves the battlefield, target opponent draws a card.", False),
        ("Creature", "Whenever you draw a card, you gain 2 life.", False),
    ],
)
def test_text_that_is_not_played_gives_no_effect_and_is_reported_if_it_matters(type_line, text, is_unread):
    script = read_card(card("Something", "1", type_line, text, mana=None))
    assert bool(script.unread) == is_unread
    assert not script.mana and not any(play.effects or play.discounts for play in script.plays)


@pytest.mark.parametrize(
    ("phrase", "matching"),
    [
        ("basic Forest or Island card", ["Forest"]),
        ("noncreature, nonland card", ["Relic"]),
        ("colorless spells", ["Forest", "Dual", "Bear 7", "Relic"]),
        ("green creature card with mana value 2 or less", ["Bear 1 G"]),
        ("artifact or creature", ["Bear 1 G", "Bear 7", "Relic"]),
        ("Bears", ["Bear 1 G", "Bear 7"]),
        ("a basic Plains card or a creature card with mana value 6 or greater", ["Bear 7"]),
    ],
)
def test_kinds_of_card(phrase, matching):
    cards = [
        basic("Forest"),
        card("Dual", "", "Land — Forest Island"),
        drop("1 G"),
        drop("7"),
        card("Relic", "1", "Artifact"),
    ]
    assert [each.name for each in cards if is_of_kind(each, phrase)] == matching


def test_a_phrase_with_more_grammar_is_no_kind():
    assert not is_kind("card with the same name as that creature") and not is_kind("card named Relic")


SENTENCES = [
    *("Draw two cards.", "Discard three cards at random.", "Add {G}{G}.", "Scry 2.", "Mill three cards.", "Cascade"),
    *("Create two Treasure tokens.", "Sacrifice two lands.", "Return a land you control to its owner's hand."),
    "Search your library for a card, put it onto the battlefield, then shuffle.",
    "You may put a land card from your hand onto the battlefield.",
    "Return target creature card from your graveyard to the battlefield.",
]
OPENINGS = ["", "When this permanent enters, ", "{T}: ", "Sacrifice this permanent: ", "Whenever you cast a spell, "]
ODD_CARDS = st.builds(
    lambda name, cost, type_line, lines: card(name, cost, type_line, "\n".join(map("".join, lines))),
    st.sampled_from(["First", "Second", "Third"]),
    st.sampled_from(["", "0", "G", "X G", "2/G 2/G"]),
    st.sampled_from(["Land", "Sorcery", "Artifact", "Creature", "Land Creature — Forest"]),
    st.lists(
        st.tuples(st.sampled_from([*OPENINGS, "Whenever a land you control enters, "]), st.sampled_from(SENTENCES)),
        max_size=3,
    ),
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(ODD_CARDS, min_size=3, max_size=3))
def test_any_cards_that_can_be_read_can_be_played(cards):
    state = stacked_game([*cards, *cards, basic("Forest")], cards * 3).game
    assert state.turn == 4 and state.spent >= 0 and state.lands == sum(each.is_land for each in state.battlefield)
