"""A user's and a server's names for archetypes."""

import pytest

import core
from core import DedupRequest, InputError, MetaRequest, Source
from core.cards.pool import Pool
from core.cards.starter import starter_pool
from core.decklists.decklist import Decklist
from core.metagame.names.rules import read_rules, typed_rules_text
from tests.stand_ins.events import BURN, ELVES, TERROR, tournament

KRENKO = BURN | {"Krenko, Mob Boss": 1, "Mountain": 43}
DECKS = [BURN, BURN, KRENKO, ELVES, ELVES, TERROR, TERROR]
EVENT = (tournament([(f"P{number}", cards) for number, cards in enumerate(DECKS)]),)


def named(names=None, saved=None):
    result = core.answer(MetaRequest(lists=EVENT, names=names, saved_names=saved and Source.of(saved)))
    return {each.name: each.members for each in result.archetypes}, " ".join(result.doubts)


@pytest.mark.parametrize("cards", ["Krenko, Mob Boss, Lightning Bolt", "lightning bolt + krenko mob boss", "Krenko"])
def test_cards_name_even_one_list_and_the_first_rule_wins(cards):
    assert named(f"Boss: {cards}; Red: Lava Spike")[0].items() >= {"Boss": [2], "Red": [0, 1]}.items()


def test_lists_that_lack_the_cards_do_not_take_the_name():
    archetypes, _ = named("Burn: Krenko, Mob Boss")
    assert (archetypes["Burn"], archetypes["Other Burn"]) == ([2], [0, 1])


def test_names_rename_merge_and_send_to_other():
    assert named("Fair = elves + Mono-blue Terror; Other = Burn")[0] == {"Fair": [3, 4, 5, 6]}
    assert named("Fair: Counterspell; Fair: Llanowar Elves")[0]["Fair"] == [3, 4, 5, 6]


def test_typed_names_go_before_saved_ones_and_only_they_are_doubted():
    archetypes, doubts = named(
        "Mine: Lava Spike; New = Elfs; Angels: Serra Angel", "Ours: Rift Bolt; Blue: Brainstorm; X: Opt"
    )
    assert list(archetypes) == ["Mine", "Elves", "Blue"]
    assert "Did you mean Elves?" in doubts and "No list holds Serra Angel" in doubts and "Opt" not in doubts


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("Burn", "not a name with its cards"),
        ("Elf: Elvish", "could be"),
        ("X: Qqqq", "not a card"),
        ("a: Opt;" * 101, "limit"),
    ],
)
def test_a_bad_rule_is_refused(names, words):
    pool = Pool.of(starter_pool().cards, tags={}, tokens=[])
    with pytest.raises(InputError, match=words):
        read_rules(names, None, [Decklist(main=ELVES)], pool, [])


def test_saved_names_read_back_the_same():
    lists, pool = [Decklist(main=KRENKO)], starter_pool()
    rules = read_rules("Boss; etc: krenko, Fire // Ice\nAll = A + B, C", None, lists, pool, [])
    again = read_rules(None, Source.of(typed_rules_text(rules)), lists, pool, [])
    assert [rule[:3] for rule in again] == [rule[:3] for rule in rules] and not typed_rules_text(again)


def test_dedup_uses_the_same_names_and_tells_its_groups_apart():
    splash = BURN | {"Boros Charm": 4, "Mountain": 40}
    event = (tournament([("A", BURN), ("B", BURN), ("C", splash), ("D", ELVES)]),)
    result = core.answer(DedupRequest(lists=event, shared=60, names="Green = Elves"))
    assert [group.name for group in result.groups] == ["Burn", "Burn with Boros Charm", "Green"]
