"""Checking decks, against the Comprehensive Rules (100, 702.124, 702.139 and 903) and each format's own rules."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cards.card import Card
from core.cards.pool import Pool
from core.cards.starter import starter_pool
from core.formats.commanders import leaders
from core.formats.format_rules import FORMAT_RULES
from core.formats.legality import check_deck
from tests.stand_ins.cards import land, legal_in, spell

ALL = "standard pioneer modern legacy vintage pauper duel brawl standardbrawl paupercommander"


def card(name, type_line="Sorcery", cost="{R}", text="", rarities="r", power=None, commander="legal", **formats):
    legalities = legal_in(ALL, **formats)
    facts = {"text": text, "rarities": rarities, "power": power, "commander_legality": commander}
    return spell(name, cost, type_line, legalities=legalities, **facts)


def legend(name, text="", **facts):
    return card(name, "Legendary Creature — Goblin", text=text, power="1", **{"paupercommander": "not_legal"} | facts)


POOL = Pool.of(
    [
        *(land(name, colour) for name, colour in (("Mountain", "R"), ("Island", "U"))),
        card("Bolt"),
        card("Opt", cost="{U}"),
        card("Rats", text="A deck can have any number of cards named Rats."),
        card("Dwarves", text="A deck can have up to seven cards named Dwarves."),
        card("Lotus", cost="{0}", vintage="restricted", legacy="banned", modern="not_legal", commander="banned"),
        spell("Newcomer", "{R}"),
        spell("New Goblin", "{R}", "Creature — Goblin"),
        legend("Boss"),
        legend("Tyrant", duel="restricted"),
        legend("Outlaw", commander="banned"),
        legend("Ann", "Partner"),
        legend("Ben", "Flying\nPartner (You can have two commanders if both have partner.)"),
        legend("Pip", "Partner with Tooth"),
        legend("Tooth", "Partner with Pip"),
        legend("Joel", "Partner—Survivors"),
        legend("Ellie", "Partner—Survivors"),
        legend("Will", "Friends forever"),
        legend("Max", "Partner—Friends forever"),
        legend("Bear", "Choose a Background", rarities="u"),
        legend("Rose", "Doctor's companion"),
        legend("Piper", "If Piper is your commander, choose a color before the game begins.\nPartner", cost="{5}"),
        legend("Golem", cost="{5}"),
        legend("Lutri, the Spellchaser"),
        legend("Yorion, Sky Nomad"),
        card("Doc", "Legendary Creature — Time Lord Doctor"),
        card("Farm", "Legendary Enchantment — Background", rarities="u", paupercommander="not_legal"),
        card("Walker", "Legendary Planeswalker — Al"),
        card("Lord", "Legendary Planeswalker — Bo", text="Lord can be your commander."),
        card("Ship", "Legendary Artifact — Spacecraft", power="5"),
        card("Lift", "Legendary Artifact — Spacecraft"),
        card("Cart", "Legendary Artifact — Vehicle", power="5"),
        card("Saga // Hero", "Enchantment — Saga // Legendary Creature — Human"),
        card("Upshifted", "Creature — Elf", rarities="ur", paupercommander="not_legal"),
        card("Marked", "Creature — Elf", rarities="r", paupercommander="restricted"),
        card("Joke", "Creature — Elf", rarities="u", commander="not_legal", paupercommander="not_legal"),
    ],
    {},
)


def check(game_format, main=None, side=None, commanders=(), companion="", size=None, filler="Mountain", pool=POOL):
    """Check a deck that is filled up to its size, and return the cards at fault by kind, or None if it cannot tell."""
    rules, main = FORMAT_RULES[game_format], Counter(main or {})
    main[filler] += (size or rules.deck_size) - main.total() - len(commanders)
    verdict = check_deck(pool, rules, main, side, commanders, companion)
    return None if verdict.legal is None else {problem.kind: list(problem.cards) for problem in verdict.problems}


@pytest.mark.parametrize(
    ("game_format", "deck", "problems"),
    [
        ("modern", {"size": 59}, {"size": []}),
        ("modern", {"size": 250, "side": {"Island": 15}}, {}),
        ("modern", {"side": {"Island": 16}}, {"sideboard": []}),
        ("modern", {"main": {"Bolt": 4}, "side": {"Bolt": 1}}, {"copies": ["Bolt"]}),
        ("modern", {"main": {"Rats": 30, "Dwarves": 7}}, {}),
        ("modern", {"main": {"Dwarves": 8}}, {"copies": ["Dwarves"]}),
        ("modern", {"side": {"Lotus": 1}}, {"not_legal": ["Lotus"]}),
        ("legacy", {"main": {"Lotus": 1}}, {"banned": ["Lotus"]}),
        ("vintage", {"main": {"Lotus": 1}}, {}),
        ("vintage", {"main": {"Lotus": 1}, "side": {"Lotus": 1}}, {"copies": ["Lotus"]}),
        ("limited", {"main": {"Lotus": 9, "Newcomer": 9}, "side": {"Opt": 50}}, {}),
        ("limited", {"size": 39}, {"size": []}),
        ("modern", {"main": {"Newcomer": 1}}, None),
        ("modern", {"main": {"Mountian": 20}}, None),
        ("modern", {"main": {"Newcomer": 5}}, {"copies": ["Newcomer"]}),
        ("modern", {"companion": "Yorion, Sky Nomad", "size": 79}, {"companion": ["Yorion, Sky Nomad"]}),
        ("modern", {"companion": "Yorion, Sky Nomad", "size": 80, "side": {"Island": 15}}, {"sideboard": []}),
        ("limited", {"companion": "Yorion, Sky Nomad", "size": 60}, {}),
        ("modern", {"companion": "Bolt"}, {"companion": ["Bolt"]}),
        ("commander", {}, {"commander": []}),
    ],
)
def test_sizes_copies_and_bans(game_format, deck, problems):
    assert check(game_format, **deck) == problems


@pytest.mark.parametrize(
    ("game_format", "deck", "problems"),
    [
        ("commander", {"size": 101}, {"size": []}),
        ("commander", {"main": {"Boss": 1}}, {"copies": ["Boss"]}),
        ("commander", {"main": {"Rats": 30, "Dwarves": 7}}, {}),
        ("commander", {"main": {"Opt": 1, "Island": 2}}, {"identity": ["Opt", "Island"]}),
        ("commander", {"side": {"Opt": 1, "Lotus": 4}}, {}),
        ("commander", {"main": {"Lutri, the Spellchaser": 1}}, {}),
        ("commander", {"companion": "Lutri, the Spellchaser"}, {"companion": ["Lutri, the Spellchaser"]}),
        ("commander", {"companion": "Yorion, Sky Nomad"}, {"companion": ["Yorion, Sky Nomad"]}),
        ("duel", {"main": {"Tyrant": 1}}, {}),
        ("standardbrawl", {"size": 100}, {"size": []}),
    ],
)
def test_a_deck_with_a_commander(game_format, deck, problems):
    assert check(game_format, commanders=["Boss"], **deck) == problems


@pytest.mark.parametrize(
    ("game_format", "allowed", "refused"),
    [
        ("commander", "Boss, Tyrant, Lord, Ship, Cart", "Bolt, Walker, Lift, Farm, Saga // Hero, Upshifted"),
        (
            "commander",
            "Ann+Ben, Pip+Tooth, Joel+Ellie, Will+Max",
            "Ann+Boss, Ann+Pip, Ann+Joel, Joel+Will, Ann+Ben+Piper",
        ),
        ("commander", "Bear+Farm, Farm+Bear, Doc+Rose, Bear, Rose, Pip", "Boss+Farm, Ann+Farm, Rose+Boss, Bear+Rose"),
        ("duel", "Boss, Ann+Ben", "Tyrant, Walker"),
        ("brawl", "Boss, Walker, Cart", "Upshifted, Lift"),
        ("paupercommander", "Upshifted, Marked, Bear+Farm", "Boss, Walker, Farm"),
    ],
)
def test_who_may_lead(game_format, allowed, refused):
    for names in allowed.split(", "):
        assert check(game_format, commanders=names.split("+")) == {}, names
    for names in refused.split(", "):
        assert list(check(game_format, commanders=names.split("+"))) == ["commander"], names


def test_a_banned_commander_is_banned_and_an_unknown_one_is_unknown():
    assert check("commander", commanders=["Outlaw"]) == {"banned": ["Outlaw"]}
    assert check("commander", {"Opt": 1}, commanders=["Nobody"]) is None
    assert check("paupercommander", commanders=["New Goblin"]) is None


def test_pauper_commanders_uncommons_lead_but_stay_out_of_the_deck():
    both = {"Upshifted": 1, "Marked": 1}
    assert check("paupercommander", both, commanders=["Bear"]) == {"not_legal": list(both)}
    assert check("paupercommander", commanders=["Joke"]) == {"not_legal": ["Joke"]}
    assert {card.name for card in leaders(POOL, FORMAT_RULES["paupercommander"])} == {*both, "Bear", "Farm"}


def test_a_commander_that_chooses_its_colour_takes_the_decks():
    assert check("commander", {"Opt": 1}, commanders=["Piper"], filler="Island") == {}
    assert check("commander", {"Opt": 1}, commanders=["Piper", "Ann"]) == {}
    assert check("commander", {"Opt": 1, "Bolt": 1}, commanders=["Piper"]) == {"identity": ["Opt"]}


def test_only_brawl_gives_a_colourless_commander_one_type_of_basic_land():
    assert check("commander", commanders=["Golem"]) == {"identity": ["Mountain"]}
    assert check("brawl", commanders=["Golem"]) == {}
    assert check("brawl", {"Island": 1, "Bolt": 1}, commanders=["Golem"]) == {"identity": ["Island", "Bolt"]}


def test_starter_cards_whose_abilities_are_unknown_are_not_refused_for_that():
    pool = Pool.of(
        [land("Mountain", "R"), *(Card(name, "Legendary Creature", identity="R") for name in "AB")], {}, starter=True
    )
    assert check("commander", commanders=["A", "B"], pool=pool) is None
    assert (
        check(
            "commander", commanders=["Thrasios, Triton Hero", "Tymna the Weaver"], filler="Swamp", pool=starter_pool()
        )
        == {}
    )


COUNTS = st.dictionaries(st.sampled_from(["Bolt", "Rats", "Dwarves", "Lotus", "Mountain"]), st.integers(1, 30))


@given(COUNTS, COUNTS, st.sampled_from(["modern", "legacy", "vintage"]))
def test_a_sixty_card_verdict_agrees_with_the_rules_written_out(main, side, game_format):
    most = {"Bolt": 4, "Dwarves": 7, "Lotus": int(game_format == "vintage")}
    both = Counter(main) + Counter(side)
    legal = sum(main.values()) >= 60 and sum(side.values()) <= 15 and all(both[name] <= most[name] for name in most)
    assert check_deck(POOL, FORMAT_RULES[game_format], main, side).legal == legal
