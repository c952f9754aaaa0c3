import pytest

from core.cards.matching import Fit, did_you_mean, fitting_names, nearest_names

NAMES = [
    "Krenko, Mob Boss",
    "Krenko, Tin Street Kingpin",
    "Krenko's Command",
    "The Ur-Dragon",
    "Urza's Tower",
    "Lightning Bolt",
    "Lim-Dûl's Vault",
    "Delver of Secrets // Insectile Aberration",
    "UB Control",
    "Deck 12",
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("KRENKO MOBBOSS", ["Krenko, Mob Boss"]),
        ("krenko", ["Krenko, Mob Boss", "Krenko, Tin Street Kingpin"]),
        ("ur dragon", ["The Ur-Dragon"]),
        ("lim duls vault", ["Lim-Dûl's Vault"]),
        ("delver of secrets", ["Delver of Secrets // Insectile Aberration"]),
        ("urza tower", ["Urza's Tower"]),
        ("bolts", ["Lightning Bolt"]),
        ("kren tin", ["Krenko, Tin Street Kingpin"]),
        ("kmb", ["Krenko, Mob Boss"]),
        ("lightnig blot", ["Lightning Bolt"]),
        ("towre", ["Urza's Tower"]),
    ],
)
def test_hurried_words_find_their_name(typed, meant):
    assert fitting_names(typed, NAMES) == meant


@pytest.mark.parametrize(
    "typed", ["krenko mob boss $50", "krenko mob boss goblins", "bolt bolt", "UW Control", "Deck 1", "Deck 13", "", "?"]
)
def test_no_word_is_swallowed_and_no_meaning_changed(typed):
    assert fitting_names(typed, NAMES) == []


def test_a_blank_is_part_of_a_name():
    assert fitting_names("goblin", ["_____ Goblin", "Goblin King"]) == ["_____ Goblin", "Goblin King"]


def test_looser_fits_can_be_ruled_out():
    assert fitting_names("light", NAMES) == ["Lightning Bolt"]
    assert fitting_names("light", NAMES, loosest=Fit.whole_words) == []
    assert fitting_names("towre", NAMES, loosest=Fit.initials) == []


def test_suggestions_come_nearest_first():
    assert nearest_names("Ramps", ["draw", "camp", "ramp"], count=3) == ["ramp", "camp"]
    assert did_you_mean("lightening bolt", NAMES) == "Did you mean Lightning Bolt?"
    assert did_you_mean("zzz", NAMES) == ""
