from statistics import median

import pytest

from core.cards.card import BASIC_LANDS, COLOURS
from core.cards.leaders import can_lead
from core.cards.mana import can_find
from core.cards.starter import TABLE, starter_pool

POOL = starter_pool()
ROLES = {"role:ramp": 10, "role:draw": 8, "role:removal": 6, "role:sweeper": 2}  # The least that each deck is offered.
CHEAP = 1.00

# What marks a card of each deck's theme: a word of its type line, a keyword or a tag.
THEMES = {
    ("Krenko, Mob Boss",): {"Goblin"},
    ("Talrand, Sky Summoner",): {"Instant", "Sorcery"},
    ("Giada, Font of Hope",): {"Angel"},
    ("Meren of Clan Nel Toth",): {"sacrifice-outlet", "death-trigger", "reanimate"},
    ("Lathril, Blade of the Elves",): {"Elf"},
    ("Sythis, Harvest's Hand",): {"Enchantment"},
    ("Edgar Markov",): {"Vampire"},
    ("Atraxa, Praetors' Voice",): {"Proliferate", "counters-matter", "gains-pp-counters"},
    ("The Ur-Dragon",): {"Dragon"},
    ("Kenrith, the Returned King",): {"ramp"},
    ("Thrasios, Triton Hero", "Tymna the Weaver"): {"mana-dork", "counterspell"},
}


def tagged(slug, pool=POOL):
    return {pool.cards[index].name for index in pool.tagged(slug)}


def marked(cards, marks):
    names = set().union(*map(tagged, marks))
    return [card for card in cards if card.name in names or marks & {*card.type_line.split(), *card.keywords}]


def test_every_row_is_a_card_of_its_own():
    header, *rows = (line for line in TABLE.read_text(encoding="utf-8").splitlines() if line and line[0] != "#")
    assert {row.count("|") for row in rows} == {header.count("|")}
    assert len(rows) == len(POOL.position) >= 500


def test_it_says_what_it_is():
    assert POOL.starter
    assert starter_pool() is POOL
    assert "model-labelled" in TABLE.read_text(encoding="utf-8").partition("\n")[0].lower()
    assert not any(card.text for card in POOL.cards)
    assert {slug for slug in POOL.tags if slug.startswith("role:")} == set(ROLES)


@pytest.mark.parametrize(
    ("name", "mana_value", "colours", "layout"),
    [
        ("The Ur-Dragon", 9, "WUBRG", "normal"),
        ("Walking Ballista", 0, "", "normal"),
        ("Tezzeret's Gambit", 4, "U", "normal"),
        ("Ice", 4, "UR", "split"),
        ("Bala Ged Sanctuary", 3, "G", "modal_dfc"),
    ],
)
def test_facts_are_derived_from_costs_and_types(name, mana_value, colours, layout):
    card = POOL.find(name)
    assert (card.mana_value, card.colours, card.layout) == (mana_value, colours, layout)


def test_every_land_gives_mana_or_finds_a_basic():
    basics = [POOL.find(name) for name in BASIC_LANDS]
    assert [card.mana.colours for card in basics] == list(BASIC_LANDS.values())
    for card in POOL.cards:
        if card.plays_as_land:
            assert card.mana.colours or any(can_find(card.mana, basic) for basic in basics), card.name


@pytest.mark.parametrize("names", THEMES, ids=" + ".join)
class TestEachDeck:
    @pytest.fixture
    def commanders(self, names):
        return [POOL.find(name) for name in names]

    @pytest.fixture
    def identity(self, commanders):
        return {colour for card in commanders for colour in card.identity}

    @pytest.fixture
    def spells(self, names, identity):
        return [
            card
            for card in POOL.cards
            if set(card.identity) <= identity and not card.is_land and card.name not in names
        ]

    def test_its_commanders_can_lead_it(self, commanders):
        assert all(map(can_lead, commanders))
        assert len(commanders) == 1 or all("Partner" in card.keywords for card in commanders)

    def test_it_has_a_choice_of_cards_for_its_theme_and_each_role(self, names, spells):
        assert len(spells) >= 80
        assert len(marked(spells, THEMES[names])) >= 25
        for role, least in ROLES.items():
            assert len(marked(spells, {role})) >= least, role

    def test_it_can_be_built_from_cheap_cards(self, names, spells):
        cheap = [card for card in spells if card.usd <= CHEAP]
        assert sum(sorted(card.usd for card in spells)[:65]) < 35
        assert len(marked(cheap, THEMES[names])) >= 15
        assert len(marked(cheap, {"Creature"})) >= 12
        for role, least in ROLES.items():
            assert len(marked(cheap, {role})) >= least * 2 // 3, role

    def test_it_has_lands_of_its_own_and_cheap_ones_that_join_its_colours(self, identity):
        lands = [card for card in POOL.cards if card.is_land and not card.is_basic and set(card.identity) <= identity]
        made = [identity & set(card.mana.colours) for card in lands if card.usd <= CHEAP]
        for colour in identity:
            assert any(colour in card.identity for card in lands), colour
            assert len(identity) == 1 or sum(colours > {colour} for colours in made) >= 8, colour


def test_the_decks_run_from_one_colour_to_five():
    identities = [{colour for name in names for colour in POOL.find(name).identity} for names in THEMES]
    assert {len(identity) for identity in identities} == set(range(1, len(COLOURS) + 1))


class TestAgainstScryfall:
    @pytest.fixture
    def pairs(self, full_pool):
        return [(card, full_pool.cards[full_pool.position[card.name]]) for card in POOL.cards]

    @pytest.mark.parametrize(
        "fact",
        [
            *("type_line", "cost", "mana_value", "identity", "colours", "power", "toughness", "layout", "faces"),
            *("mana", "commander_legality", "game_changer"),
        ],
    )
    def test_a_fact_is_exact(self, pairs, fact):
        assert {ours.name: getattr(ours, fact) for ours, _ in pairs} == {
            real.name: getattr(real, fact) for _, real in pairs
        }

    def test_keywords_are_true_and_those_that_change_a_deck_are_all_there(self, pairs):
        for ours, real in pairs:
            assert set(real.keywords) & {"Partner", "Changeling", "Flying"} <= set(ours.keywords), ours.name
            assert set(ours.keywords) <= set(real.keywords), ours.name

    def test_tags_are_true(self, full_pool):
        untrue = {slug: tagged(slug) - tagged(slug, full_pool) for slug in POOL.tags if slug not in ROLES}
        assert {slug: names for slug, names in untrue.items() if names} == {}

    @pytest.mark.parametrize("slug", ["extra-turn", "mass-land-denial"])
    def test_tags_that_decide_a_bracket_are_complete(self, full_pool, slug):
        assert tagged(slug) == tagged(slug, full_pool) & POOL.position.keys()

    @pytest.mark.parametrize(
        ("role", "slug"),
        [("ramp", "ramp"), ("draw", "card-advantage"), ("removal", "spot-removal"), ("sweeper", "sweeper")],
    )
    def test_a_role_is_tighter_than_its_tag(self, full_pool, role, slug):
        assert tagged(f"role:{role}") < tagged(slug, full_pool) & POOL.position.keys()

    def test_prices_are_roughly_right(self, pairs):
        far_off = [ours.name for ours, real in pairs if not real.usd / 3 - 0.25 < ours.usd < real.usd * 3 + 0.25]
        assert far_off == []
        for currency in ("usd", "eur"):
            ratios = [ours.price(currency) / real.price(currency) for ours, real in pairs if real.price(currency)]
            assert median(ratios) == pytest.approx(1, abs=0.2), currency

    def test_ranks_are_roughly_right(self, pairs):
        far_off = [ours.name for ours, real in pairs if ours.rank != real.rank and not 0.5 < ours.rank / real.rank < 2]
        assert far_off == []
