"""Clusters against a plain average linkage, and the archetypes made of them."""

import math
import random
from collections import Counter
from itertools import combinations

import pytest

from core.cards.starter import starter_pool
from core.decklists.decklist import Decklist
from core.metagame import clustering
from core.metagame.archetypes import find_archetypes
from core.metagame.names.known import known_archetypes, known_name
from tests.stand_ins.events import BURN, ELVES, TERROR


def field(seed, families, size, changes):
    """Make lists of 20 spells around several cores, each with up to so many cards changed."""
    dice = random.Random(seed)
    cores = [[f"Card {dice.randrange(25)}" for _ in range(20)] for _ in range(families)]
    lists = []
    for _ in range(size):
        changed = dice.randint(0, changes)
        cards = dice.sample(dice.choice(cores), 20 - changed) + [
            f"Flex {dice.randrange(9)}" for _ in range(changed + dice.randrange(4))
        ]
        lists.append(Decklist(main=dict(Counter(cards))))
    return lists


def plain_linkage(lists, cut):
    cards = [Counter(each.main) for each in lists]
    shared = [[(a & b).total() / math.sqrt(a.total() * b.total()) for b in cards] for a in cards]
    clusters = [[number] for number in range(len(lists))]
    while len(clusters) > 1:
        pairs = combinations(clusters, 2)
        most, one, other = max((sum(shared[a][b] for a in x for b in y) / len(x) / len(y), x, y) for x, y in pairs)
        if most < cut:
            break
        clusters.remove(other)
        one += other
    return sorted(map(sorted, clusters))


def found(*decks, **options):
    lists = [each if isinstance(each, Decklist) else Decklist(main=each) for each in decks]
    return {each.name: each.members for each in find_archetypes(lists, starter_pool(), [], **options)}


@pytest.mark.parametrize("seed", range(5))
def test_clusters_are_those_of_average_linkage(seed, monkeypatch):
    monkeypatch.setattr(clustering, "BLOCK", 7)
    lists = field(seed, 4, 25, 8)
    assert sorted(clustering.cluster(clustering.spell_vectors(lists, starter_pool()))) == plain_linkage(lists, 0.55)


def test_a_sample_finds_the_same_clusters_as_the_whole(monkeypatch):
    vectors = clustering.spell_vectors(field(1, 6, 300, 2), starter_pool())
    whole = clustering.cluster(vectors, 0.7)
    monkeypatch.setattr(clustering, "SAMPLE", 30)
    assert clustering.cluster(vectors, 0.7) == whole and len(whole) == 6


def test_lands_do_not_part_lists_and_a_rare_deck_goes_to_other():
    other_lands = {name.replace("Mountain", "Sacred Foundry"): copies for name, copies in BURN.items()}
    decks = [*[BURN] * 5, *[other_lands] * 5, *[ELVES] * 5, TERROR]
    assert found(*decks) == {"Burn": list(range(10)), "Elves": list(range(10, 15))}
    assert found(*decks, least=1)["Mono-blue Terror"] == [15]


def test_among_a_few_friends_every_deck_is_an_archetype():
    assert found(BURN, ELVES, TERROR) == {"Burn": [0], "Elves": [1], "Mono-blue Terror": [2]}


def test_the_lists_own_names_come_before_the_table():
    labels = ["Sligh", "sligh", "Sligh", "", "Red Deck Wins", "Red Deck Wins"]
    decks = [Decklist(main=BURN, archetype=label) for label in labels] + [Decklist(main=ELVES, archetype="Unknown")] * 2
    assert found(*decks) == {"Sligh": [0, 1, 2, 3], "Red Deck Wins": [4, 5], "Elves": [6, 7]}


def test_decks_with_commanders_go_by_them():
    decks = [Decklist(main=BURN, commanders=[name]) for name in ["Krenko, Mob Boss", "Edgar Markov"] * 2]
    assert found(*decks) == {"Krenko": [0, 2], "Edgar Markov": [1, 3]}


def test_the_typical_list_is_the_middle_one():
    lists = [Decklist(main=BURN | extra) for extra in ({"Opt": 3}, {"Opt": 1, "Ponder": 1}, {"Ponder": 3})]
    assert find_archetypes(lists, starter_pool(), [])[0].typical == 1


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ({"Urza's Tower": 4, "Urza's Mine": 4, "Eldrazi Temple": 4}, "Eldrazi Tron"),
        ({"Urza's Tower": 4, "Urza's Mine": 4}, "Boros Tron"),
        ({"guide of souls": 4, "Ocelot Pride": 4, "Ajani, Nacatl Pariah // Ajani, Nacatl Avenger": 3}, "Boros Energy"),
        ({"Amulet of Vigor": 4, "Primeval Titan": 1}, ""),
    ],
)
def test_the_table_names_a_deck_by_its_key_cards(cards, name):
    assert known_name(cards, "Boros") == name


def test_each_name_in_the_table_can_be_reached():
    for name, needs in known_archetypes().items():
        assert known_name({choices[0].key: 4 for choices in needs}, "*") == name


def test_every_key_card_exists(full_pool):
    keys = {card.key for needs in known_archetypes().values() for choices in needs for card in choices}
    assert not [key for key in keys if not full_pool.find(key)]
