"""Every format's decks pass /deck's check, and Arena's are paid for in wildcards."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import BrewRequest, DeckRequest, InputError, MullRequest, Source
from core.cards.card import BASIC_LANDS
from core.context import Context
from core.dispatch import describe, solve
from core.requests import GameFormat
from core.requests.brew import SIXTY_CARD_FORMATS
from core.requests.options import with_changes
from tests.stand_ins.formats import FIELD, KRENKO, REBALANCED, TATYOVA, lists

COMMONS = ["Rift Bolt", "Abrade", "Monastery Swiftspear", "Skewer the Critics", "Dragon Fodder"]
COMMONS += ["Krenko's Command", "Goblin Instigator", "Mogg War Marshal", "Faithless Looting"]
PAUPER_FIELD = lists((3, dict.fromkeys(COMMONS, 4) | {"Mountain": 24}), side={"Goblin Cratermaker": 4})
LEADERS = {"commander": KRENKO, "duel": "Meren", "brawl": KRENKO, "standardbrawl": "Giada", "paupercommander": TATYOVA}
RULES = ["more removal", "no creatures", "include Sol Ring", "include 6 Lightning Bolt", "30+ t:land", "no Mountain"]


def checked_by_deck(details, game_format, data):
    (checked,) = solve(DeckRequest(lists=(Source.of(details.export),), format=game_format), Context(data)).to_dict()[
        "decks"
    ]
    return checked


@pytest.mark.parametrize("game_format", [*LEADERS, *SIXTY_CARD_FORMATS])
@settings(max_examples=4)
@given(
    budget=st.none() | st.integers(8, 120),
    rules=st.lists(st.sampled_from(RULES), max_size=2, unique=True),
    collection=st.sampled_from([None, "9 Sol Ring\n9 Lightning Bolt\n2 Goblin King"]),
    alternatives=st.integers(1, 2),
)
def test_every_deck_that_is_built_passes_the_check_for_its_format(
    brew_in, formats_data, game_format, budget, rules, collection, alternatives
):
    field = PAUPER_FIELD if game_format == "pauper" else FIELD
    start = {"commander": LEADERS[game_format]} if game_format in LEADERS else {"lists": field}
    options = {"budget": budget, "rules": "; ".join(rules), "collection": collection, "alternatives": alternatives}
    result = brew_in(game_format, **start, **options)
    for details in result.workings.decks:
        checked = checked_by_deck(details, result.format, formats_data)
        assert checked["legal"] is True and checked["main"] == details.deck.cards
        assert budget is None or details.deck.price <= budget


def rarities_of(deck, data, owned=()):
    pool = Context(data).cards
    cards = Counter(deck.commanders) + Counter(deck.cards) + Counter(deck.side) - Counter(owned)
    return Counter(pool.find(name).rarities for name in cards.elements() if name not in BASIC_LANDS)


def test_wildcards_are_counted_by_rarity_against_the_collection(brew_in, formats_data):
    result = brew_in("brawl", commander=KRENKO, collection=f"1 {KRENKO}\n1 Goblin King")
    (deck,) = result.decks
    expected = rarities_of(deck, formats_data, [KRENKO, "Goblin King"])
    assert "Goblin King" in deck.cards and Counter({name[0]: n for name, n in deck.wildcards.items()}) == expected
    headline = describe(BrewRequest(), result).headline
    assert f"{expected['r']} rare" in headline and "$" not in headline


@pytest.mark.parametrize(
    ("game_format", "options", "owned"),
    [
        ("brawl", {"commander": KRENKO}, {"Goblin King": 1}),
        ("standard", {"lists": FIELD, "around": "Goblins"}, {"Goblin King": 3, "Goblin Chieftain": 1}),
    ],
)
def test_a_cap_on_wildcards_counts_the_commander_and_no_owned_copy(brew_in, formats_data, game_format, options, owned):
    collection = "\n".join(f"{copies} {name}" for name, copies in owned.items())
    result = brew_in(game_format, **options, collection=collection, rules="at most 3 rare and no mythic wildcards")
    spent = rarities_of(result.decks[0], formats_data, owned)
    assert (spent["r"], spent["m"], result.decks[0].wildcards["rare"], result.relaxed) == (3, 0, 3, [])


def test_a_cap_that_the_commander_alone_breaks_gives_way(brew_in):
    result = brew_in("brawl", commander=KRENKO, rules="no rare wildcards")
    assert result.decks[0].wildcards["rare"] == 1 and "commander" in result.relaxed[0].why


def test_brawl_plays_the_rebalanced_card_which_owning_the_printed_one_unlocks(brew_in):
    (deck,) = brew_in("brawl", commander=KRENKO, rules=f"include {REBALANCED}", collection=f"1 {REBALANCED}").decks
    assert f"A-{REBALANCED}" in deck.cards.keys() - deck.buy.keys() and REBALANCED not in deck.cards


def test_a_budget_in_brawl_is_said_to_be_for_paper(brew_in):
    assert "wildcards" in brew_in("brawl", commander=KRENKO, budget=50).doubts[0]


@pytest.mark.parametrize(
    ("game_format", "options", "free_mulligans"),
    [
        ("commander", {"commander": KRENKO}, 1),
        ("standardbrawl", {"commander": KRENKO}, 1),
        ("duel", {"commander": KRENKO}, 0),
        ("modern", {"lists": FIELD}, 0),
    ],
)
def test_the_mull_button_plays_by_the_formats_own_rules(brew_in, formats_data, game_format, options, free_mulligans):
    offers = describe(BrewRequest(), brew_in(game_format, **options)).follow_ups
    (form,) = [each for each in offers if each.label == "Mull"]
    request = with_changes(MullRequest(), form.changes | {"hand": "7 Mountain", "mulligans": 1})
    assert len(solve(request, Context(formats_data)).bottom) == 1 - free_mulligans


@pytest.mark.parametrize(
    ("typed", "game_format"), [(f"{KRENKO} for Standard Brawl", "standardbrawl"), ("krenko mob boss duel $40", "duel")]
)
def test_a_format_may_follow_the_name_and_is_kept_for_an_edit(brew_in, typed, game_format):
    result = brew_in(None, commander=typed)
    edit = next(each for each in describe(BrewRequest(commander=typed), result).follow_ups if each.label == "Edit")
    assert (result.decks[0].commanders, result.format, edit.changes["format"]) == ([KRENKO], game_format, game_format)


def test_only_commander_has_a_bracket(brew_in):
    assert [brew_in(each, commander=KRENKO).bracket for each in ("commander", "duel")] == [3, None]


def test_the_ranges_are_scaled_to_sixty_cards(brew_in, formats_data):
    pool, (deck,) = Context(formats_data).cards, brew_in("standardbrawl", commander="Giada").decks
    assert 22 <= sum(copies for name, copies in deck.cards.items() if pool.find(name).is_land) <= 27


def test_suggestions_are_the_formats_own_commanders(brew_in, formats_data):
    names = brew_in("paupercommander", theme="landfall").suggestions
    assert TATYOVA in names and all(Context(formats_data).cards.find(name).rarities == "u" for name in names)


@pytest.mark.parametrize(
    ("game_format", "options", "words"),
    [
        ("paupercommander", {}, "printed at uncommon"),
        ("duel", {"bracket": 3}, "Commander only"),
        ("duel", {"rules": "no rare wildcards"}, "cannot apply to Duel"),
        ("brawl", {"rules": "2 Abrade in the sideboard"}, "no sideboard"),
    ],
)
def test_a_refusal_names_the_cause(brew_in, game_format, options, words):
    with pytest.raises(InputError, match=words):
        brew_in(game_format, commander=KRENKO, **options)


def test_cards_that_do_not_say_where_they_are_legal_are_refused():
    with pytest.raises(InputError, match="cards update"):
        solve(BrewRequest(commander=KRENKO, format="brawl"), Context())


def test_two_players_want_cheap_answers_and_no_cards_for_a_table_of_four(full_context):
    def cards(game_format):
        deck = solve(BrewRequest(commander="Queen Marchesa", format=game_format), full_context).decks[0]
        return [full_context.cards.find(name) for name in deck.cards]

    def cheap_instants(deck):
        return sum("Instant" in card.type_line and card.mana_value <= 1 for card in deck)

    four, two = cards("commander"), cards("duel")
    assert cheap_instants(two) > cheap_instants(four)
    assert any("goad" in card.text.lower() for card in four) and not any("goad" in card.text.lower() for card in two)


def test_a_brawl_export_has_arenas_names_and_reads_back(full_context):
    request = BrewRequest(commander="Teferi, Hero of Dominaria", format=GameFormat.brawl, rules="include Dusk // Dawn")
    (details,) = solve(request, full_context).workings.decks
    assert details.export.startswith("Commander\n1 Teferi, Hero of Dominaria\n\nDeck\n")
    assert "\n1 Dusk /// Dawn\n" in details.export
    assert checked_by_deck(details, GameFormat.brawl, full_context.data)["main"] == details.deck.cards
