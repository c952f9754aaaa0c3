"""A card's other names are the card, in every reader, and a companion stays a companion."""

import pytest

from core import Source
from core.cards.card import Card, Face
from core.cards.pool import Pool
from core.decklists.export import event_text, to_text
from core.decklists.read import read_lists

HALVES = (Face("Crash", "", "Instant"), Face("Burn", "", "Instant"))
POOL = Pool.of(
    [
        *(Card(name, "Instant") for name in ("Spider-Sense", "Gemrazer", "Negate", "Living End", "Foil")),
        Card("Crash // Burn", "Instant // Instant", layout="split", faces=HALVES),
        Card("Island", "Basic Land — Island"),
        Card("Talrand", "Legendary Creature — Merfolk"),
        Card("Keruga", "Legendary Creature — Hippo", keywords=("Companion",)),
    ],
    tags={},
    tokens=["Treasure"],
    other_names={"Detect Intrusion": "Spider-Sense"},
    printings={"fdn": {"710": "Negate", "7": "Gemrazer"}, "tla": {"283": "Island"}},
)
EACH_FORM = [
    "2 {}",
    "{} x2",
    'Count,Name\n2,"{}"\n',
    '{{"main": {{"{}": 2}}}}',
    '{{"mainboard": [{{"count": 2, "name": "{}"}}]}}',
    '<Deck><Cards Quantity="2" Name="{}"/></Deck>',
]


def read(text, notes=None):
    return read_lists([Source("", text.encode())], POOL, [] if notes is None else notes).lists


@pytest.mark.parametrize("form", EACH_FORM)
@pytest.mark.parametrize(
    ("written", "card"),
    [
        ("detect intrusion", "Spider-Sense"),
        ("Detect Intrusion - Spider-Sense", "Spider-Sense"),
        ("Anguirus, Armored Killer - Gemrazer", "Gemrazer"),
        ("Anguirus, Armored Killer - Gemrazer (Borderless)", "Gemrazer"),
        ("Négation (FDN) 710", "Negate"),
        ("否認 (fdn) 0710 *F*", "Negate"),
        ("[FDN:710] Negieren", "Negate"),
        ("Island (FDN) 710", "Island"),  # A known name outranks a wrong number.
    ],
)
def test_another_name_is_the_card(form, written, card):
    (deck,) = read(form.format(written))
    assert (deck.main, deck.unknown) == ({card: 2}, [])


@pytest.mark.parametrize(
    "written", ["New Card (FDN) 999", "New Card (ZZZ) 710", "New Card - Foil", "New Card - Burn", "A-Negate (FDN) 710"]
)
def test_nothing_else_is_corrected(written):
    (deck,) = read(f"4 Island\n2 {written}\n1 Treasure (FDN) 7")
    assert deck.main == {"Island": 4, written.partition(" (")[0]: 2}


@pytest.mark.parametrize(
    "text",
    [
        "Deck\n8 Île (TLA) 283\n\nRéserve\n2 Négation (FDN) 710\n",
        "Deck 8 Île (TLA) 283 Réserve 2 Négation (FDN) 710",
        "Name,Set code,Set name,Collector number,Quantity,Board\nÎle,TLA,Avatar,283,8,main\nNégation,FDN,,710,2,side",
        "Name,Set,Collector Number,Count,Board\nÎle,tla,283.0,8.0,main\nNégation,fdn,710.0,2.0,side",
        "Nom;Édition;Numéro;Quantité;Zone\nÎle;tla;283;8;Deck\nNégation;fdn;710;2;Réserve",
    ],
)
def test_a_list_in_another_language_is_read_by_set_and_number_with_a_note(text):
    notes = []
    (deck,) = read(text, notes)
    assert (deck.main, deck.side) == ({"Island": 8}, {"Negate": 2})
    assert any("set and number" in note and "as Negate" in note for note in notes)


def test_a_title_that_ends_in_a_card_stays_a_title():
    lists = read("Priya - Living End\n4 Living End\n57 Island\n\nTom - Living End\n4 Living End\n56 Island\n")
    assert [(each.name, each.size) for each in lists] == [("Priya - Living End", 61), ("Tom - Living End", 60)]


@pytest.mark.parametrize(
    ("text", "commanders"),
    [
        ("Companion\n1 Keruga\n\nDeck\n60 Island\n\nSideboard\n1 Keruga", []),
        ("Companion\n1 Keruga\n\nDeck\n99 Island\n\nSideboard\n1 Keruga", []),
        ("Commander\n1 Talrand\n\nCompanion\n1 Keruga\n\nDeck\n99 Island", ["Talrand"]),
        ("99 Island\n\n1 Keruga\n1 Talrand", ["Talrand"]),
        ("1x Keruga (iko) 225 [Companion]\n60x Island (tla) 283 [Land]", []),
        ("Count,Name,Board\n1,Keruga,companion\n60,Island,main", []),
        ('{"main": {"Island": 60}, "companions": {"Keruga": 1}}', []),
    ],
)
def test_a_companion_is_kept_through_export_and_reading_back(text, commanders):
    (deck,) = read(text)
    for each in (deck, *read(to_text(deck)), *read(event_text([deck, deck]))):
        assert (each.companion, each.side, each.commanders) == ("Keruga", {"Keruga": 1}, commanders)
        assert list(each.main) == ["Island"]


def test_a_companion_alone_in_the_sideboard_of_ninety_nine_is_the_commander():
    (deck,) = read("99 Island\n\nSideboard\n1 Keruga")
    assert (deck.commanders, deck.companion) == (["Keruga"], "")
