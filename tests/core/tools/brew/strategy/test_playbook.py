"""The playbook's entries are sound, and are found for a commander or a pair."""

import tomllib

import pytest

from core.cards.starter import starter_pool
from core.formats.commanders import can_pair, identity_of, leaders
from core.tools.brew.rules.theme_definitions import data_texts, find_theme
from core.tools.brew.strategy.playbook import PAIR, built_on, playbook_entries
from core.tools.brew.strategy.strategy import playbook_strategy

FILES = [tomllib.loads(text) for text in data_texts("playbook")]
ENTRIES = {heading: entry for file in FILES for heading, entry in file.items()}
LONGEST_PLAN = 110


def commanders_of(heading, pool):
    return [pool.find(name) for name in heading.split(PAIR)]


def test_it_covers_hundreds_of_commanders_once_each_and_says_who_wrote_it():
    assert sum(map(len, FILES)) == len(ENTRIES) >= 400
    assert all("model-labelled" in text[:400].lower() for text in data_texts("playbook"))


def test_every_entry_has_one_line_of_plan_some_engines_and_about_twenty_cards():
    for heading, entry in ENTRIES.items():
        assert 0 < len(entry["plan"]) <= LONGEST_PLAN and 1 <= len(entry["engines"]) <= 3, heading
        assert 12 <= len(set(entry["cards"])) == len(entry["cards"]) <= 32, heading


def test_every_entry_is_of_legal_commanders_and_is_the_one_found_for_them(full_pool):
    legal = set(leaders(full_pool))
    for heading, entry in ENTRIES.items():
        commanders = commanders_of(heading, full_pool)
        assert legal.issuperset(commanders) and (len(commanders) == 1 or can_pair(*commanders)), heading
        assert [found.cards for found in playbook_entries(commanders[::-1])] == [tuple(entry["cards"])], heading


def test_every_card_exists_and_is_legal_in_its_commanders_colours(full_pool):
    faults = []
    for heading, entry in ENTRIES.items():
        colours = set(identity_of(commanders_of(heading, full_pool)))
        for name in entry["cards"]:
            card = full_pool.find(name)
            if not (card and card.commander_legality == "legal" and set(card.identity) <= colours):
                faults.append((heading, name))
    assert faults == []


def test_every_engine_is_named_as_its_theme_is(full_pool):
    names = {name for entry in ENTRIES.values() for name in entry["engines"]}
    assert {name for name in names if not (theme := find_theme(full_pool, name)) or theme.name != name} == set()


def test_a_pair_without_an_entry_takes_its_halves_in_turn(full_pool):
    halves = [card for name in ENTRIES if (card := full_pool.find(name)) and "Partner" in card.keywords]
    pair = next([one, other] for one in halves for other in halves if len(playbook_entries([one, other])) == 2)
    firsts = [playbook_strategy(full_pool, [half]).key_cards[0] for half in pair]
    assert set(playbook_strategy(full_pool, pair).key_cards[:2]) >= set(firsts)


def test_cards_that_a_pool_lacks_are_left_out():
    pool = starter_pool()
    names = [pool.cards[at].name for at in playbook_strategy(pool, [pool.find("Krenko, Mob Boss")]).key_cards]
    assert "Goblin Chieftain" in names and len(names) < len(ENTRIES["Krenko, Mob Boss"]["cards"])


@pytest.mark.parametrize(
    ("engine", "commander"), [("defenders", "Arcades, the Strategist"), ("Goblin", "Krenko, Mob Boss")]
)
def test_commanders_are_found_by_their_first_engine(engine, commander):
    assert commander in built_on(engine) and commander not in built_on("landfall")
