"""What the pool keeps from a card's printings: legalities, rarities, other names, and sets and numbers."""

import pytest

from core.cards.card import Legality
from core.cards.search.query import CardSearch, QueryError
from core.cards.starter import starter_pool
from tests.stand_ins.bulk_rows import face, pool_from, printing, reversible, two_faced

LEGALITIES = {
    "commander": "legal",
    "modern": "banned",
    "vintage": "restricted",
    "legacy": "legal",
    "pauper": "not_legal",
}


def test_a_format_that_the_row_leaves_out_or_words_strangely_is_unknown(tmp_path):
    (toad,) = pool_from(tmp_path, [printing(legalities=LEGALITIES | {"brawl": "suspended", "novel": "legal"})]).cards
    assert {name: toad.legality(name) for name in LEGALITIES} == LEGALITIES
    assert toad.legality("standard") is toad.legality("brawl") is Legality.unknown


def test_an_attraction_is_legal_in_no_deck(tmp_path):
    (ride,) = pool_from(tmp_path, [printing(type_line="Artifact — Attraction", legalities=LEGALITIES)]).cards
    assert ride.legality("legacy") is Legality.not_legal


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("f:vintage", 1),
        ("legal:edh", 1),
        ("f:modern", 0),
        ("banned:modern", 1),
        ("restricted:vintage", 1),
        ("f:brawl", 0),
    ],
)
def test_searching_by_format(tmp_path, query, found):
    assert len(CardSearch(pool_from(tmp_path, [printing(legalities=LEGALITIES)]), strict=True).cards(query)) == found


@pytest.mark.parametrize(("query", "words"), [("f:modren", "Did you mean modern"), ("f:modern", "cards update")])
def test_a_format_that_cannot_be_searched_is_refused_rather_than_empty(query, words):
    with pytest.raises(QueryError, match=words):
        CardSearch(starter_pool(), strict=True).cards(query)


def test_rarities_are_those_of_every_playable_printing_and_the_wildcard_is_arenas_lowest(tmp_path):
    rows = [
        printing(rarity="mythic", games=["arena"]),
        printing(rarity="uncommon", games=["paper"]),
        printing(rarity="rare", games=["arena", "paper"]),
        printing(rarity="common", oversized=True),
        printing("Paper Toad", rarity="uncommon"),
        printing("Rare Bird"),
    ]
    cards = pool_from(tmp_path, rows).cards
    assert [(card.rarities, card.wildcard) for card in cards] == [("u", "uncommon"), ("urm", "rare"), ("", "")]


def test_other_names_find_the_card_but_never_displace_a_real_name(tmp_path):
    sides = [face("Day", "{G}", "Creature", printed_name="Jour"), face("Night", "", "Creature", printed_name="Nuit")]
    rows = [
        printing(printed_name="Crapaud de l'étang"),
        printing(flavor_name="Toadzilla"),
        printing(flavor_name="Newt"),
        printing("Newt"),
        two_faced("transform", *sides),
        reversible("Cube"),
    ]
    rows[-1]["card_faces"][0]["flavor_name"] = "The Spark"
    pool = pool_from(tmp_path, rows)
    typed = ["crapaud de l’etang", "TOADZILLA", "Newt", "Jour", "Jour // Nuit", "The Spark"]
    assert [pool.find(name).front_name for name in typed] == ["Pond Toad", "Pond Toad", "Newt", "Day", "Day", "Cube"]


def test_a_printing_is_found_by_set_and_number(tmp_path):
    rows = [printing(set="dom", collector_number="7"), printing("Newt", set="dom", collector_number="7a")]
    pool = pool_from(tmp_path, [*rows, printing(set="m21", collector_number="9")])
    asked = [("DOM", "7"), ("DAR", "007"), ("dom", "7A"), ("m21", "9"), ("m21", "7"), ("xyz", "7")]
    found = [card and card.name for card in (pool.find_printing(*each) for each in asked)]
    assert found == ["Pond Toad", "Pond Toad", "Newt", "Pond Toad", None, None]
