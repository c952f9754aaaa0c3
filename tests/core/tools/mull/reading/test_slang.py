"""Kinds of card, nicknames, boarding, and what a hand's cards say of its format."""

from collections import Counter

import pytest
from msgspec.structs import replace

from core import InputError, MullRequest, Source
from core.cards.card import Card, Face, ManaSource
from core.cards.pool import POOL_FILE, Pool
from core.cards.search.query import lenient_search
from core.context import Context
from core.dispatch import describe, solve
from core.reporting.result import Doubt
from core.tools.mull.reading.situation import read_situation
from core.tools.mull.reading.slang import kind_called, kinds, nicknames
from tests.stand_ins.cards import land, spell

FETCHES = ["Arid Mesa", "Scalding Tarn"]
CARDS = [
    land("Mountain", "R"),
    replace(land("Steam Vents", "UR"), rarity="rare"),
    *(Card(name, "Land", mana=ManaSource(finds=("Mountain",)), rarity="rare") for name in FETCHES),
    spell("Shock", "{R}", "Instant"),
    spell("Abrade", "{1}{R}", "Instant"),
    spell("Mind Stone", "{2}", "Artifact", mana=ManaSource("C")),
    spell("Gray Ogre", "{2}{R}", "Creature"),
    spell("Dark Confidant", "{1}{B}", "Creature", rarity="rare"),
    spell("Tarmogoyf", "{1}{G}", "Creature", rarity="mythic"),
    spell("Superior Spider-Man", "{2}{U}{B}", "Creature"),
    spell("Blood Moon", "{2}{R}", "Enchantment"),
    spell("Fatal Push", "{B}", "Instant"),
    spell(
        "Push // Pull", "{1}", layout="split", faces=(Face("Push", "{1}", "Sorcery"), Face("Pull", "{6}", "Sorcery"))
    ),
]
TAGS = {
    "fetchland": FETCHES,
    "shockland": ["Steam Vents"],
    "mana-rock": ["Mind Stone"],
    "spot-removal": ["Shock", "Abrade"],
    "removal-creature": ["Shock", "Abrade"],
}
LIST = (
    "12 Mountain\n4 Steam Vents\n4 Arid Mesa\n4 Scalding Tarn\n1 Shock\n4 Abrade\n4 Mind Stone\n23 Gray Ogre\n"
    "3 Dark Confidant\n1 Superior Spider-Man\n\nSideboard\n2 Blood Moon\n1 Dark Confidant"
)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pool")
    Pool.of(CARDS, TAGS, other_names={"Kavaero, Mind-Bitten": "Superior Spider-Man"}).save(folder / POOL_FILE)
    return folder


@pytest.fixture
def read(data):
    def read(hand, deck=LIST, **options):
        context = Context(data)
        situation = read_situation(MullRequest(hand=hand, deck=deck and Source.of(deck), **options), context)
        return situation, context.notes

    return read


def labels(situation):
    return Counter(held.label for held in situation.hand)


def doubts(notes):
    return " ".join(note for note in notes if isinstance(note, Doubt))


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("2 fetches", {"fetch land": 2, "spell": 5}),
        ("3 lands 1 ramp", {"land": 3, "Mind Stone": 1, "other spell": 3}),
        ("3 lands, no rocks", {"land": 3, "other spell": 4}),
        ("3 lands 2 two-drops", {"land": 3, "2": 2, "other spell": 2}),
        ("fetchland basic shock land 4 creatures", {"fetch land": 1, "Mountain": 1, "Steam Vents": 1, "creature": 4}),
        ("2 basic Mountain, bob, kavaero", {"Mountain": 2, "Dark Confidant": 1, "Superior Spider-Man": 1}),
        ("Kavaero, Mind-Bitten, 2 lands", {"land": 2, "Superior Spider-Man": 1}),
    ],
)
def test_a_hand_in_players_words(read, hand, expected):
    assert labels(read(hand)[0]) == expected


def test_a_kind_says_what_it_could_be_and_the_rest_are_not_of_it(read):
    situation, notes = read("2 fetches, 2 removal")
    assert situation.hand[0].fits == set(FETCHES) and any("Arid Mesa or Scalding Tarn" in note for note in notes)
    assert situation.hand[-1].fits == {"Mind Stone", "Gray Ogre", "Dark Confidant", "Superior Spider-Man"}


def test_kinds_that_compete_for_cards_are_named(read):
    situation, notes = read("land, 4 removal, 2, 2")
    assert labels(situation)["Abrade"] + labels(situation)["Shock"] == 4 and "as Abrade" in doubts(notes)


@pytest.mark.parametrize(
    ("hand", "deck", "words"),
    [
        ("2 lands, shock, 4 spells", LIST, "as the card Shock"),
        ("3 lands, 2 fetches", LIST, "5 lands in all"),
        ("4 lands 2 rocks", LIST, "only 6 cards"),
        ("2 shocks, 5 spells", None, "shock land"),
    ],
)
def test_what_could_be_read_two_ways_is_a_doubt(read, hand, deck, words):
    assert words in doubts(read(hand, deck)[1])


def test_a_count_after_bottoming_is_not_filled_up(read):
    assert len(read("4 lands 2 rocks", mulligans=1)[0].hand) == 6


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("2 lands, 5 rocks", "only 4"),
        ("2 lands, 1 dork", 'known as "dork"'),
        ("2 lands, goyf", "Tarmogoyf is not in the list"),
        ("2 lands, cnfdnt", 'nearest: "Dark Confidant"'),
        ("2 lands, 3 blood moon", "only 2"),
    ],
)
def test_a_refusal_names_its_cause(read, hand, words):
    with pytest.raises(InputError, match=words):
        read(hand)


def test_a_nickname_beats_half_of_a_split_card(read):
    assert labels(read("2 lands, push", None)[0])["Fatal Push"] == 1


def test_sideboard_cards_are_boarded_in_but_not_saved(data):
    request = MullRequest(hand="2 Mountain, moon, 4 bob", deck=Source.of(LIST), goal="start")
    result = solve(request, Context(data))
    deck = Counter(card.name for card in result.workings.deck.cards)
    assert (deck["Blood Moon"], deck["Dark Confidant"], result.deck) == (1, 4, {"lands": 24, "cards": 60})
    assert "boarded in" in " ".join(result.notes)
    assert "Blood Moon" not in describe(request, result).exports["deck"].partition("Sideboard")[0]


def test_three_cards_are_taken_as_four_mulligans_aloud(data):
    request = MullRequest(hand="Mountain, Abrade, Gray Ogr", deck=Source.of(LIST), goal="start")
    (doubt,) = describe(request, solve(request, Context(data))).doubts
    assert "4 mulligans" in doubt and "'4 spells'" in doubt


@pytest.mark.parametrize(
    ("hand", "options", "format"),
    [
        ("Arid Mesa, Steam Vents, bob, goyf, 3 spells", {}, "constructed"),
        ("Arid Mesa, Steam Vents, bob, goyf, 3 spells", {"format": "limited"}, "limited"),
        ("3 Mountain, bob, goyf, 2 Gray Ogre", {}, "limited"),
    ],
)
def test_the_cards_imply_the_format(read, hand, options, format):
    situation, notes = read(hand, None, **options)
    assert situation.deck.format == format
    assert any("look like Constructed" in note for note in notes) == (format == "constructed")


def test_each_word_means_one_kind():
    assert all(kind_called(word) is kind for kind in kinds() for word in (kind.noun, *kind.words))
    assert not [nickname for nickname in nicknames() if kind_called(nickname)]


def test_each_nickname_and_kind_has_real_cards(full_pool):
    assert [name for name in nicknames().values() if not full_pool.find(name)] == []
    assert [kind.noun for kind in kinds() if not len(lenient_search(full_pool).cards(kind.cards))] == []
