"""Plans and goals: which lists have which plan, and what a goal's words mean."""

import pytest

import core
from core import InputError, MullGuideRequest, MullRequest, Source
from core.cards.pool import POOL_FILE, open_pool
from core.context import Context
from core.dispatch import describe
from core.requests import Format
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.plans.goal_language import GoalReader, what_and_when
from core.tools.mull.plans.recognise import known_plans, plan_of
from core.tools.mull.reading.typed_deck import read_deck
from core.tools.mull.simulation import engine, timing
from tests.shared_data import SHARED, full_data_folder
from tests.stand_ins.cards import context_with
from tests.stand_ins.goldfish import basic, card, drop


def urza(name, *others):
    kind, (first, second) = name.replace(" ", "-"), others
    text = f"{{T}}: Add {{C}}. If you control an Urza's {first} and an Urza's {second}, add {{C}}{{C}} instead."
    return card(f"Urza's {name}", "", f"Land — Urza's {kind}", text)


CARDS = [
    urza("Mine", "Power-Plant", "Tower"),
    urza("Tower", "Mine", "Power-Plant"),
    urza("Power Plant", "Mine", "Tower"),
    card(
        "Map",
        "1",
        "Artifact",
        "{2}, Sacrifice this artifact: Search your library for a land card, put it into your hand.",
    ),
    card("Boss", "3 G", "Legendary Creature — Elf"),
    card("Peek", "G", "Sorcery", "Draw a card."),
    basic("Forest"),
    card("Golem", "6", "Artifact Creature — Golem"),
    card("Grizzly", "1 G", "Creature — Bear"),
]
TRON = "4 Urza's Mine; 4 Urza's Tower; 4 Urza's Power Plant; 8 Map; 10 Forest; 15 Golem; 15 Grizzly"
needs_real_cards = pytest.mark.skipif(not SHARED.exists(), reason="needs the public data")


@pytest.fixture
def mull(tmp_path):
    context_with(tmp_path, CARDS)
    return lambda hand, deck, **options: core.answer(
        MullRequest(hand=hand, deck=Source.of(deck), **options), data=tmp_path
    )


def test_the_plan_decides_and_the_reply_names_it(mull):
    hand = "3 Forest, 4 Grizzly"
    planned, plain = mull(hand, TRON), mull(hand, TRON, goal="mana")
    assert (planned.verdict, planned.plan.name, planned.plan.keep) == ("mulligan", "Tron", 0)
    assert (plain.verdict, plain.plan) == ("keep", None)
    report = describe(MullRequest(hand=hand), planned)
    assert report.blocks[0].text.startswith("Tron plan: Tron in play by turn 3, 0% with this hand")


def test_a_plan_is_worth_less_with_spare_lands_and_no_payoff(mull):
    deck = TRON.replace("15 Golem; 15 Grizzly", "4 Golem; 26 Map")
    flooded, with_payoff = (mull(f"Mine, Tower, Plant, {rest}", deck) for rest in ("4 Forest", "3 Forest, Golem"))
    no_golem, left_per_card = 49 * 48 / (53 * 52), 1 - 0.07 - 0.06 * 0.25
    assert flooded.keep == pytest.approx((1 - 0.6 * no_golem) * left_per_card ** (7 - 3.25), abs=0.02)
    assert with_payoff.keep == pytest.approx(left_per_card ** (6 - 3.25))
    assert (flooded.verdict, flooded.plan.keep, with_payoff.verdict) == ("mulligan", 1, "keep")
    assert flooded.reason.startswith("7 lands and nothing to cast") and "%" not in flooded.reason


def test_a_spare_tutor_goes_to_the_bottom_before_a_second_payoff(mull):
    assert mull("Mine, Tower, Plant, 2 Map, 2 Golem", TRON, mulligans=1).bottom == ["Map"]


def test_a_plan_gives_its_chance_a_turn_later(mull):
    plan = mull("Mine, Tower, 5 Golem", TRON.replace("8 Map", "8 Grizzly")).plan
    assert plan.keep_a_turn_later == pytest.approx(1 - 49 * 48 * 47 / (53 * 52 * 51), abs=0.05)


def test_a_goal_counts_the_tutor_that_reaches_its_card(mull):
    goal = "Urza's Mine + Urza's Tower + Urza's Power Plant by turn 3"
    assert mull("Mine, Tower, Map, 4 Golem", TRON, goal=goal).keep == 1
    without_maps = mull("Mine, Tower, 5 Golem", TRON.replace("8 Map", "8 Grizzly"), goal=goal)
    assert without_maps.standard_error == 0 and without_maps.keep == pytest.approx(1 - 49 * 48 / (53 * 52))


def test_a_goal_counts_the_cards_that_a_cantrip_draws(mull):
    # Peek draws a card on turn 1, and turn 2 draws another.
    result = mull("Forest, Peek, 5 Golem", "1 Forest; 1 Peek; 10 Grizzly; 28 Golem", goal="Grizzly by turn 2")
    assert result.keep == pytest.approx(1 - 23 * 22 / (33 * 32), abs=0.02)


def test_a_commander_by_a_turn_is_cast_by_then(mull):
    deck = "Commander; 1 Boss; Deck; 37 Forest; 62 Golem"
    result = mull("3 Forest, 4 Golem", deck, goal="commander by turn 4")
    one_land_in_four_draws = 1 - 58 * 57 * 56 * 55 / (92 * 91 * 90 * 89)
    assert result.keep == pytest.approx(one_land_in_four_draws, abs=0.015)
    assert mull("3 Forest, 4 Golem", deck, goal="Boss by turn 4").keep == result.keep
    with pytest.raises(InputError, match="needs a turn"):
        mull("3 Forest, 4 Golem", deck, goal="commander in hand")
    with pytest.raises(InputError, match="no commander"):
        mull("3 lands", TRON, goal="commander by turn 4")


def test_a_goal_can_ask_for_a_kind_of_card_to_be_cast(mull):
    goal = "cast a creature with mana value 2 or less by turn 2"
    assert mull("2 Forest, Grizzly, 4 Golem", TRON, goal=goal).keep == 1
    assert mull("Mine, Tower, Grizzly, 4 Golem", TRON, goal=goal).keep == pytest.approx(10 / 53, abs=0.04)


def test_a_count_of_creatures_is_not_met_by_other_spells(mull):
    goal = "2 creatures in hand"
    assert mull("3 Forest, 3 Map, Golem", TRON, goal=goal).keep == 0
    assert mull("3 Forest, 2 Map, Golem, Grizzly", TRON, goal=goal).keep == 1


def test_a_guide_follows_the_plan(tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "GUIDE_GAMES", dict.fromkeys(engine.GUIDE_GAMES, 40))
    monkeypatch.setattr(engine, "GUIDE_FEWEST_PER_LAND_COUNT", dict.fromkeys(engine.GUIDE_GAMES, 4))
    monkeypatch.setattr(timing, "USUAL_TURN_GAMES", 50)
    context_with(tmp_path, CARDS)
    guide = core.answer(MullGuideRequest(deck=Source.of(TRON)), data=tmp_path)
    assert "Urza's Mine in play" in guide.goal and 0 not in guide.play.keeps["7"]


def test_a_list_with_part_of_a_plan_has_none():
    cards = (*[CARDS[0], CARDS[1]] * 4, *[drop("2")] * 52)
    assert plan_of(PlayerDeck(Format.constructed, 8, 60, cards)) is None


@needs_real_cards
def test_every_name_in_the_plans_is_a_card():
    pool = open_pool(full_data_folder() / POOL_FILE)
    by_name = {card.front_name: card for card in pool.cards}
    samples = ("Forest", "Shardless Agent", "Griselbrand", "Rancor")  # One of each kind that a plan asks for.
    deck = PlayerDeck(Format.constructed, 1, 4, tuple(by_name[name] for name in samples))
    reader = GoalReader(deck, by_name.get, lambda name: [by_name[name]])
    for plan in known_plans():
        parts = " + ".join(filter(None, (plan.when, plan.unless, plan.payoff, what_and_when(plan.goal)[0]))).split(
            " + "
        )
        assert all(each.names or each.is_land for each in map(reader.requirement, parts)), plan.name


@needs_real_cards
@pytest.mark.parametrize(
    ("deck", "plan"),
    [
        ("amulet", "Amulet Titan"),
        ("dredge", "Dredge"),
        ("green-tron", "Tron"),
        ("living-end", "Living End"),
        ("zoo", None),
    ],
)
def test_real_lists_have_their_plans(deck, plan):
    source = Source.of((SHARED / f"decklists/modern/{deck}.txt").read_text())
    found = plan_of(read_deck(MullGuideRequest(deck=source), Context(full_data_folder())))
    assert (found and found.name) == plan
