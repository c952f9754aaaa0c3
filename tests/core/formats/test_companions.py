"""The ten companions' conditions, on real cards whose rulings are well known."""

import pytest

from core.cards.card import Card, Face
from core.cards.pool import Pool
from core.formats.companions import companions
from tests.stand_ins.cards import land, spell


def two_faced(layout, value, *faces, text=""):
    name, type_line = (" // ".join(face[part] for face in faces) for part in (0, 2))
    return Card(
        name, type_line, faces[0][1], value, text=text, layout=layout, faces=tuple(Face(*face) for face in faces)
    )


CARDS = [
    land("Mountain", "R"),
    spell("Bolt", "{R}", "Instant"),
    spell("Wrath", "{2}{W}{W}"),
    spell("Bauble", "{0}", "Artifact", text="{T}, Sacrifice this artifact: Look."),
    spell("Sword", "{3}", "Artifact — Equipment", text="Equipped creature gets +2/+2.\nEquip {2}"),
    spell("Lion", "{1}{W}", "Creature — Cat", text='When this enters, create a Food. (It has "{2}: You gain 3 life.")'),
    spell("Mimic", "{X}{X}", "Artifact Creature — Shapeshifter", keywords=("Changeling",), text="Swampcycling {2}"),
    two_faced("split", 4, ("Fire", "{1}{R}", "Instant"), ("Ice", "{1}{U}", "Instant")),
    two_faced("adventure", 3, ("Giant", "{2}{R}", "Creature — Giant"), ("Stomp", "{1}{R}", "Instant — Adventure")),
    two_faced("modal_dfc", 2, ("Ambush", "{1}{W}", "Instant"), ("Field", "", "Land")),
    two_faced(
        "transform", 2, ("Saga", "{1}{R}", "Enchantment"), ("Monk", "", "Creature — Monk"), text="I\n//\n{T}: Copy."
    ),
]
POOL = Pool.of(CARDS, {})


@pytest.mark.parametrize(
    ("companion", "broken_by"),
    [
        ("Gyruda", "Bolt Sword Giant"),
        ("Jegantha", "Wrath Mimic Fire"),
        ("Kaheera", "Giant"),
        ("Keruga", "Bolt Bauble Lion Mimic Ambush Saga"),
        ("Lurrus", "Sword Giant"),
        ("Lutri", "Bolt"),
        ("Obosh", "Wrath Bauble Lion Mimic Fire Ambush Saga"),
        ("Umori", "Wrath Bauble Sword Lion Mimic Giant Saga"),
        ("Yorion", ""),
        ("Zirda", "Lion Giant Saga"),
    ],
)
def test_the_cards_that_break_each_condition(companion, broken_by):
    (condition,) = [each for name, each in companions().items() if name.startswith(companion)]
    deck = {card.name: 1 for card in CARDS} | {"Bolt": 2, "Mountain": 20}
    assert [name.split()[0] for name in condition.broken_by(deck, POOL)] == broken_by.split()


def test_they_are_all_the_companions_that_there_are(full_pool):
    real = {
        card.name for card in full_pool.cards if "Companion" in card.keywords and card.commander_legality != "not_legal"
    }
    assert real == companions().keys()
