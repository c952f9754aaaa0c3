"""Engines are read off commanders, with tags or from text alone, and every one is a theme that can be asked for."""

import re

import pytest

from core.cards.card import Card
from core.cards.pool import Pool
from core.cards.starter import starter_pool
from core.formats.commanders import leaders
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.theme_definitions import find_theme, themes, type_theme
from core.tools.brew.strategy.detect_engines import read_engines
from tests.shared_data import PROJECT

RELEASED = """tokens, aristocrats, +1/+1 counters, spellslinger, artifacts, enchantments, equipment, auras, voltron,
landfall, reanimator, graveyard, lifegain, blink, mill, treasure, wheels, discard, superfriends, poison, burn, flyers,
stompy, legends, vehicles, clones, theft, group hug, extra combats, control, energy"""
RELEASED_ALIASES = """go wide, sacrifice, sac, counters, +1/+1, plus one counters, +1 counters, p1p1, spells, instants,
sorceries, instants and sorceries, storm, affinity, enchantress, constellation, equip, bogles, commander damage, lands,
reanimate, reanimation, self-mill, dredge, recursion, life, lifelink, soul sisters, flicker, etb, treasures, madness,
planeswalkers, walkers, infect, toxic, proliferate, group slug, pingers, slug, flying, fliers, big creatures, power,
legendary, historic, copy, copies, steal, hug, politics, pillowfort, combat, aggro, attack, counterspells"""


def read_from_text(text):
    """Read the engines of a commander that was printed today, and so has no tags."""
    new = Card("Newcomer, the Untagged", "Legendary Creature — Angel", "{2}{W}", 3, "W", "W", text, ("Flying",))
    others = [Card(f"A {kind}", f"Creature — {kind}") for kind in ("Elf", "Ape", "Human")]
    return {reading.engine.name for reading in read_engines(Pool.of([new, *others], {}), [new])[new.name]}


@pytest.mark.parametrize(
    ("text", "engine"),
    [
        ("Whenever you cast a spell with {X} in its mana cost, draw a card.", "x spells"),
        ("Whenever a creature you control with defender enters, scry 1.", "defenders"),
        ("Face-down creatures you control get +1/+1.", "face-down"),
        ("Whenever you cycle a card, each opponent loses 1 life.", "cycling"),
        ("Newcomer gets +1/+1 for each snow permanent you control.", "snow"),
        ("Whenever you cast an Adventure spell, copy it.", "adventures"),
        ("Spells you cast with odd mana values cost {1} less.", "odd"),
        ("If a creature dying causes an ability to trigger, it triggers again.", "death triggers"),
        ("Whenever you cast a spell that targets a creature you control, draw a card.", "cheap tricks"),
        ("Whenever Newcomer attacks, draw a card.", "commander attacks"),
        ("Whenever a land enters, put a +1/+1 counter on Newcomer.", "growing commander"),
        ("{R}: Newcomer deals 1 damage to any target.", "deadly damage"),
        ("Whenever you cast a white spell, scry 1.", "cheap spells"),
        ("{T}: Destroy target creature.", "tap abilities"),
        ("When Newcomer dies, draw three cards.", "commander deaths"),
        ("{1}, Remove a counter from a permanent you control: Draw a card.", "spending counters"),
        ("Other Elves you control get +1/+1.", "Elf"),
        ("Other creatures you control with flying get +1/+0.", "flyers"),
    ],
)
def test_a_commander_with_no_tags_is_read_from_its_text(text, engine):
    assert engine in read_from_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "Flying, vigilance, lifelink",
        "Flying (This creature can't be blocked except by creatures with flying or reach.)",
        "Destroy target artifact or enchantment.",
        "Counter target instant or sorcery spell.",
        "Non-Human creatures you control have ward {1}.",
        "Each Landscape you control has hexproof.",
        "Create a 1/1 green Elf creature token.",
    ],
)
def test_what_a_commander_only_has_or_opposes_is_no_engine(text):
    assert read_from_text(text) == set()


@pytest.mark.parametrize(
    ("name", "engine", "false_engine"),
    [
        ("Feather, the Redeemed", "cheap tricks", "flyers"),
        ("Rosheen Meanderer", "x spells", "Giant"),
        ("Arcades, the Strategist", "defenders", "Dragon"),
        ("Gorion, Wise Mentor", "adventures", "Wizard"),
        ("Teysa Karlov", "death triggers", "vigilance"),
        ("Gyruda, Doom of Depths", "even", "odd"),
        ("Tymna the Weaver", "combat damage", "lifegain"),
        ("Talrand, Sky Summoner", "spellslinger", "Drake"),
    ],
)
def test_real_commanders(full_pool, name, engine, false_engine):
    read = {reading.engine.name for reading in read_engines(full_pool, [full_pool.find(name)])[name]}
    assert engine in read and false_engine not in read


def test_reading_a_few_commanders_agrees_with_searching_the_whole_pool():
    pool = starter_pool()
    commanders, cards = list(leaders(pool)), built_in_reader(pool).cards
    for name, readings in read_engines(pool, commanders).items():
        signs = {theme: sum(pool.position[name] in cards(sign) for sign in theme.signs) for theme in themes().values()}
        written_out = {reading.engine: reading.signs for reading in readings if not reading.engine.creature_type}
        assert written_out == {theme: count for theme, count in signs.items() if count}


def test_every_engine_names_real_tags_and_has_cards(full_pool):
    assert len(themes()) > 150
    for theme in (*themes().values(), type_theme("Elf")):
        queries = " ".join((theme.cards, *theme.signs, *theme.rules))
        assert [tag for tag in re.findall(r"otag:([\w-]+)", queries) if not full_pool.has_tag(tag)] == [], theme.name
        assert len(built_in_reader(full_pool).range(theme.lines[0]).cards) >= theme.least, theme.name
        assert all(built_in_reader(starter_pool()).range(line) for line in theme.rules)
        assert len(theme.plan) <= 110 and theme.plan.endswith(".") and theme.reason, theme.name


def test_the_manual_lists_every_engine():
    table = (PROJECT / "docs/scores.md").read_text(encoding="utf-8").partition("| About | Themes |\n|---|---|\n")[2]
    assert {name for row in table.splitlines() for name in row.split("|")[2].strip().split(", ")} == set(themes())


def test_no_two_engines_share_a_name_or_an_alias():
    for theme in themes().values():
        assert {find_theme(starter_pool(), typed) for typed in (theme.name, *theme.aliases)} == {theme}


def test_released_names_still_work():
    names, aliases = (re.split(r",\s", text) for text in (RELEASED, RELEASED_ALIASES))
    assert [find_theme(starter_pool(), name).name for name in names] == names
    assert all(find_theme(starter_pool(), alias) for alias in aliases)


@pytest.mark.parametrize(
    ("typed", "member", "stranger"),
    [
        ("Reach", "Giant Spider", "Serra Angel"),
        ("sorceries", "Divination", "Opt"),
        ("Wolves tribal", "Young Wolf", "Llanowar Elves"),
        ("time lords", "The Tenth Doctor", "Time Warp"),
        ("-1/-1 counters", "Black Sun's Zenith", "Hardened Scales"),
    ],
)
def test_keywords_and_types_are_themes(full_pool, typed, member, stranger):
    cards = built_in_reader(full_pool).range(find_theme(full_pool, typed).lines[0]).cards
    assert full_pool.position[member] in cards and full_pool.position[stranger] not in cards
