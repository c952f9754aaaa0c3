"""Who may lead, and with whom."""

import pytest

from core import InputError
from core.cards.card import Card
from core.cards.pool import Pool
from core.formats.commanders import partners
from core.tools.brew.reading.commander_names import find_leaders, with_colours_chosen


def legend(name, text="", kind="Legendary Creature — Human", **facts):
    return Card(name, kind, text=text, **facts)


POOL = Pool.of(
    [
        legend("Ann, First Mate", "Flying\nPartner (You can have two commanders.)"),
        legend("Ann, Captain", "Partner"),
        legend("Pip", "Partner with Tooth, the Friend (When this enters.)"),
        legend("Tooth, the Friend", "Partner with Pip"),
        legend("Will", "Friends forever"),
        legend("Max", "Partner—Friends forever (Two.)"),
        legend("Joel", "Partner—Survivors"),
        legend("Bear", "Choose a Background"),
        legend("Farm", kind="Legendary Enchantment — Background"),
        legend("Doc", kind="Legendary Creature — Time Lord Doctor"),
        legend("Rose", "Doctor's companion"),
        legend("Piper", "If Piper is your commander, choose a color before the game begins."),
        legend("Golem", commander_legality="banned"),
        Card("Bolt", "Instant"),
    ],
    {},
)


def test_each_kind_of_partner_pairs_only_with_its_own():
    pairs = {frozenset((name, other)) for name, others in partners(POOL).items() for other in others}
    wanted = ["Ann, First Mate+Ann, Captain", "Pip+Tooth, the Friend", "Will+Max", "Bear+Farm", "Doc+Rose"]
    assert pairs == {frozenset(pair.split("+")) for pair in wanted}


def test_a_loose_name_is_mended_and_noted():
    notes = []
    cards, _ = find_leaders(POOL, ["ann first mat", "captain"], notes)
    assert [card.name for card in cards] == ["Ann, First Mate", "Ann, Captain"] and len(notes) == 2


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (["Ann"], "First Mate"),
        (["Bolt"], "cannot be a commander"),
        (["Golem"], "banned"),
        (["Farm"], "Background"),
        (["Pip", "Will"], "Tooth"),
        (["Pip", "Pip"], "cannot have"),
        (["Zzz"], "no commander called"),
    ],
)
def test_a_refusal_names_its_cause(typed, words):
    with pytest.raises(InputError, match=words):
        find_leaders(POOL, typed, [])


def test_a_commander_that_chooses_its_colour_takes_the_one_wanted():
    assert with_colours_chosen([POOL.find("Piper")], "R")[0].identity == "R"
