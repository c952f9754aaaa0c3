"""Finished decks follow their commanders' engines, and hold no strays."""

import pytest

from core.cards.starter import starter_pool
from core.context import Context
from core.dispatch import describe
from core.formats.format_rules import COMMANDER
from core.requests import BrewRequest
from core.tools.brew.answer import answer
from core.tools.brew.problem.deck_problem import score_cards, state_problem
from core.tools.brew.reading.specification import read_specification
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.strategy.strategy import strategy_of

POOL = starter_pool()
TRIBES = ("Angel", "Dragon", "Elf", "Goblin", "Vampire")
# Each starter deck's own tribe, and a query for its plan with the fewest cards that it should hold.
STARTER_DECKS = {
    "Krenko, Mob Boss": ("Goblin", "t:goblin", 25),
    "Talrand, Sky Summoner": ("", "t:instant or t:sorcery", 30),
    "Giada, Font of Hope": ("Angel", "t:angel", 22),
    "Meren of Clan Nel Toth": ("", "otag:sacrifice-outlet or otag:death-trigger or otag:reanimate", 18),
    "Lathril, Blade of the Elves": ("Elf", "t:elf", 25),
    "Sythis, Harvest's Hand": ("", "t:enchantment", 22),
    "Edgar Markov": ("Vampire", "t:vampire", 20),
    "Atraxa, Praetors' Voice": ("", "kw:proliferate or otag:counters-matter or otag:gains-pp-counters", 15),
    "The Ur-Dragon": ("Dragon", "t:dragon", 14),
    "Kenrith, the Returned King": ("", "role:ramp", 14),
    "Tymna and Thrasios": ("", "otag:mana-dork or otag:counterspell", 8),
}


def deck_for(context, commander, **options):
    cards = answer(BrewRequest(commander=commander, **options), context).decks[0].cards
    return {context.cards.position[name]: copies for name, copies in cards.items()}


def problem_for(context, commander, **options):
    asked = read_specification(BrewRequest(commander=commander, **options), COMMANDER, context)
    return state_problem(asked, score_cards(asked, context))


def count(query, deck, pool=POOL):
    return built_in_reader(pool).cards(query).count_in(deck)


@pytest.mark.parametrize("budget", [None, 100])
@pytest.mark.parametrize("commander", STARTER_DECKS)
def test_a_starter_deck_follows_its_plan_with_no_strays(commander, budget):
    own_tribe, plan, least = STARTER_DECKS[commander]
    deck = deck_for(Context(), commander, budget=budget)
    assert count(plan, deck) >= least
    strays = " or ".join(f"otag:typal-{tribe} -role:sweeper" for tribe in TRIBES if tribe != own_tribe)
    if own_tribe != "Dragon":
        strays += " or t:dragon -name:ramos"  # Ramos is there to make mana of every colour.
    if own_tribe not in ("Angel", "Vampire"):
        strays += ' or !"Soul Warden"'
    if own_tribe != "Angel":
        strays += " or t:angel mv>=6"
    assert [POOL.cards[at].name for at in deck if at in built_in_reader(POOL).cards(strays)] == []


def test_the_demos_krenko_has_no_dragons_on_a_small_budget():
    assert count("t:dragon or otag:typal-dragon", deck_for(Context(), "Krenko, Mob Boss", budget=50)) == 0


def test_a_theme_that_the_commander_has_counts_the_same_whether_or_not_it_is_typed():
    assert deck_for(Context(), "Krenko, Mob Boss") == deck_for(Context(), "Krenko, Mob Boss", theme="goblins")


def test_a_typed_theme_leads_the_plan_and_none_leaves_it_empty():
    plan = problem_for(Context(), "Kenrith, the Returned King", theme="elves").plan
    assert plan.engine_names[0] == "Elf" and "Elves" in plan.how_it_wins
    assert "Elves" in plan.reason(POOL.position["Llanowar Elves"]) and not plan.reason(POOL.position["Negate"])
    assert problem_for(Context(), "Krenko, Mob Boss", theme="none").plan.engines == []


@pytest.mark.parametrize(
    ("commander", "query", "least", "most"),
    [
        ("Rosheen Meanderer", "is:xspell", 20, 45),
        ("Gyruda, Doom of Depths", "t:creature mv:odd", 0, 0),
        ("Jorn, God of Winter", "t:snow t:land", 16, 40),
    ],
)
def test_an_engine_gets_what_it_wants_and_none_of_what_it_does_not(full_context, commander, query, least, most):
    assert least <= count(query, deck_for(full_context, commander, budget=100), full_context.cards) <= most


def test_bracket_5_has_few_lands_unless_the_budget_cannot_buy_fast_mana(full_context):
    def most_lands(**options):
        shown = problem_for(full_context, "Tymna and Thrasios", bracket=5, **options).defaults.shown
        return next(rule.most for rule in shown if rule.query == "role:land")

    assert most_lands() <= 29 < 32 <= most_lands(budget=100)


def test_a_deck_with_no_combo_is_not_said_to_win_with_one(full_context):
    free, barred = (
        answer(BrewRequest(commander="Kinnan, Bonder Prodigy", bracket=4, rules=rules), full_context).how_it_wins
        for rules in (None, "no combos")
    )
    assert "infinite" in free and barred and "infinite" not in barred


def test_a_commander_whose_signs_lead_nowhere_gets_the_engine_that_its_best_cards_are_full_of(full_context):
    readings = strategy_of(full_context.cards, [full_context.cards.find("Kogla and Yidaro")]).readings
    assert "stompy" not in [reading.engine.name for reading in readings]
    assert problem_for(full_context, "Kogla and Yidaro").plan.engine_names[0] == "stompy"


def test_a_card_that_would_stop_the_decks_own_engine_stays_out(full_context):
    deck = deck_for(full_context, "Brago, King Eternal", rules="score Hushbringer = 100; score Meekstone = 100")
    position = full_context.cards.position
    assert position["Meekstone"] in deck and position["Hushbringer"] not in deck


def test_a_commander_that_chooses_its_colour_takes_that_of_an_added_card(full_context):
    deck = deck_for(full_context, "The Prismatic Piper", rules="add Mountain")
    assert {full_context.cards.cards[at].identity for at in deck} == {"", "R"}


def test_the_reply_blames_filler_on_a_commander_that_takes_most_of_the_budget():
    request = BrewRequest(commander="The Ur-Dragon", budget=40)
    assert "$20 of the budget goes on The Ur-Dragon" in str(describe(request, answer(request, Context())))


def test_a_budget_lowers_obscure_cards_but_not_staples_or_key_cards(full_context):
    pool = full_context.cards
    free, poor = (problem_for(full_context, "Noyan Dar", **options).scores for options in ({}, {"budget": 30}))
    obscure, staple, key = (pool.position[name] for name in ("Wind Zendikon", "Opt", "Halimar Tidecaller"))
    assert pool.cards[key].rank > 8000
    assert poor[obscure] < free[obscure] and poor[staple] == free[staple] and poor[key] == free[key]
