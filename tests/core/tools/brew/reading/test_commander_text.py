"""Words typed beside a commander's name are understood or refused, and never dropped."""

import pytest

from core import BrewRequest, InputError
from core.cards.starter import starter_pool
from core.context import Context
from core.dispatch import describe, solve
from core.requests.options import with_changes
from core.tools.brew.reading.commander_text import read_commander_text


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("$50", {"budget": 50}),
        ("($1,000)", {"budget": 1000}),
        ("for 49,50€", {"budget": 49.5, "currency": "eur"}),
        ("40 euros", {"budget": 40, "currency": "eur"}),
        ("50 tix", {"budget": 50, "currency": "tix"}),
        ("under 50", {"budget": 50}),
        ("budget $30", {"budget": 30}),
        ("bracket 2", {"bracket": 2}),
        ("cEDH", {"bracket": 5}),
        ("goblins", {"theme": "Goblin"}),
        ("go wide, b2, 25 dollars", {"theme": "go wide", "bracket": 2, "budget": 25}),
        ("and tymna", {"partner": "tymna"}),
    ],
)
def test_what_follows_the_name_becomes_its_option(words, options):
    notes = []
    read = read_commander_text(BrewRequest(commander=f"krenko mob boss {words}"), starter_pool(), notes)
    assert read == with_changes(BrewRequest(commander="krenko mob boss"), options)
    assert len(notes) == len(options.keys() - {"currency", "partner"})


@pytest.mark.parametrize("words", ["budget", "50", "£50", "over $50", "$5k", "-$5", "no goblins", "tymna", "fun"])
def test_anything_else_is_refused_with_what_to_type(words):
    with pytest.raises(InputError, match=r"not understood.*\$50"):
        solve(BrewRequest(commander=f"krenko mob boss {words}"), Context())


def test_an_option_given_twice_must_agree():
    with pytest.raises(InputError, match="budget was given twice"):
        solve(BrewRequest(commander="thrasios", partner="tymna $50", budget=60), Context())


def test_the_budget_binds_and_can_then_be_edited():
    request = BrewRequest(commander="krenko mob boss $20")
    result = solve(request, Context())
    edit = describe(request, result).follow_ups[0]
    assert result.decks[0].price <= 20 and {each.name: each.prefill for each in edit.fields}["budget"] == "20"
    assert 20 < solve(with_changes(request, edit.changes | {"budget": 40}), Context()).decks[0].price <= 40


@pytest.mark.parametrize(
    ("typed", "theme"), [("ur dragon dragons", "Dragon"), ("ur dragon", None), ("lathril elves", None)]
)
def test_a_word_is_a_theme_unless_it_stands_in_the_name(typed, theme):
    assert read_commander_text(BrewRequest(commander=typed), starter_pool(), []).theme == theme


def test_extra_words_are_named_beside_a_short_name_too():
    with pytest.raises(InputError, match='"budget" beside the name "meren"'):
        read_commander_text(BrewRequest(commander="meren budget"), starter_pool(), [])


@pytest.mark.parametrize("typed", ["Prismatic Piper red", "red prismatic piper", "The Prismatic Piper (Red) $40"])
def test_a_commander_that_chooses_its_colour_takes_the_one_beside_its_name(full_context, typed):
    cards = solve(BrewRequest(commander=typed, rules="add Sol Ring"), full_context).decks[0].cards
    assert cards["Mountain"] >= 20 and "Sol Ring" in cards and "Forest" not in cards


def test_a_colour_beside_any_other_commander_is_refused():
    with pytest.raises(InputError, match='"red" beside the name'):
        read_commander_text(BrewRequest(commander="krenko mob boss red"), starter_pool(), [])
