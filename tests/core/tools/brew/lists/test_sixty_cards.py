"""Sixty-card decks, learnt from made-up lists whose right answer is plain to see."""

from collections import Counter
from functools import partial

import pytest

from core import BrewRequest, InputError
from core.decklists.decklist import Decklist
from core.decklists.export import to_text
from core.dispatch import describe, solve
from core.formats.format_rules import FORMAT_RULES
from core.formats.legality import check_deck
from core.reporting.report import Ask
from core.requests import GameFormat
from tests.stand_ins.formats import BANNED, BURN, FIELD, GOBLINS, SIDEBOARD, UNKNOWN, changed, lists

YORION = "Yorion, Sky Nomad"
WITH_FODDER = changed(BURN, "Abrade", "Dragon Fodder")


@pytest.fixture
def brew(brew_in):
    return partial(brew_in, "modern", lists=FIELD)


def mentions(notes, *words):
    return any(all(word in note for word in words) for note in notes)


@pytest.mark.parametrize("around", ["Goblins", "goblin matron", "Goblin King and Lightning Bolt", "goblin ringleder"])
def test_an_archetype_or_its_cards_give_the_deck_of_its_lists(brew, around):
    (deck,) = brew(around=around).decks
    assert (deck.cards, deck.side) == (GOBLINS, SIDEBOARD)


def test_a_card_of_two_decks_builds_one_and_offers_the_other(brew):
    result = brew(around="Lightning Bolt")
    assert result.decks[0].cards == BURN
    (offer,) = [each for each in describe(BrewRequest(), result).follow_ups if isinstance(each, Ask)]
    assert brew(around=offer.changes["around"]).decks[0].cards == GOBLINS


def test_each_copy_is_played_as_often_as_the_lists_play_it(brew):
    fewer = BURN | {"Abrade": 1, "Dragon Fodder": 3}
    cards = brew(lists=lists((2, BURN), (3, fewer), (2, WITH_FODDER))).decks[0].cards
    assert (cards["Abrade"], cards["Dragon Fodder"]) == (1, 3)


@pytest.mark.parametrize(
    ("lesser", "greater"),
    [({"date": "2026-01-01"}, {"date": "2026-03-01"}), ({"result": "32nd Place"}, {"result": "1st Place"})],
)
def test_recent_and_winning_lists_count_more(brew, lesser, greater):
    assert brew(lists=lists((4, BURN, lesser), (3, WITH_FODDER, greater))).decks[0].cards == WITH_FODDER
    assert brew(lists=lists((4, BURN), (3, WITH_FODDER))).decks[0].cards == BURN


def test_cards_that_only_appear_together_are_played_together(brew):
    package = changed(WITH_FODDER, "Searing Blaze", "Impact Tremors")
    cards = brew(lists=lists((6, BURN), (3, package)), rules="include Impact Tremors").decks[0].cards
    assert cards["Impact Tremors"] == cards["Dragon Fodder"] == 4


@pytest.mark.parametrize(("budget", "currency"), [(40, "usd"), (20, "tix")])
def test_a_budget_keeps_the_core_and_says_what_was_given_up(brew, budget, currency):
    result = brew(around="Burn", budget=budget, currency=currency)
    (deck,) = result.decks
    assert deck.price <= budget and not Counter(result.learnt_from.core) - Counter(deck.cards)
    assert result.learnt_from.core["Goblin Guide"] == 4
    assert deck.given_up["Scalding Tarn"] == 4 and not result.doubts


def test_a_core_over_the_budget_is_priced_and_its_namesakes_are_bought_first(brew):
    result = brew(lists=lists((5, GOBLINS, {"archetype": "Snoop King"})), budget=30)
    assert mentions(result.doubts, "core", f"${result.learnt_from.core_price:g}") and result.decks[0].price <= 30
    assert min(result.decks[0].cards[name] for name in ("Goblin King", "Conspicuous Snoop")) >= 3


def test_with_no_deck_named_a_budget_chooses_one_whose_core_it_buys(brew):
    field = lists((3, BURN, {"archetype": "Burn"}), (9, GOBLINS, {"archetype": "Goblins"}))
    assert [brew(lists=field, budget=each).learnt_from.archetype for each in (None, 35)] == ["Goblins", "Burn"]


def test_owned_copies_are_free_and_only_the_rest_are_bought(brew):
    whole, partly = (brew(around="Burn", collection=owned).decks[0] for owned in (None, "3 Scalding Tarn"))
    assert partly.buy["Scalding Tarn"] == 1 and partly.price == pytest.approx(whole.price - 3 * 30)


def test_a_card_since_banned_is_replaced(brew):
    result = brew(lists=lists((5, changed(BURN, "Abrade", BANNED)), (5, GOBLINS)), around="Goblin Guide")
    assert BANNED not in result.decks[0].cards and sum(result.decks[0].cards.values()) == 60
    assert mentions(result.doubts, BANNED, "banned")


def test_a_card_of_unknown_legality_is_allowed_only_if_the_lists_play_it(brew):
    result = brew(lists=lists((5, changed(GOBLINS, "Goblin King", UNKNOWN))))
    assert result.decks[0].cards[UNKNOWN] == 4 and mentions(result.notes, UNKNOWN, "legality")
    assert UNKNOWN not in brew(around="Goblins", rules="50+ t:goblin").decks[0].cards


def test_a_card_that_the_pool_lacks_stays_unless_it_must_be_priced(brew):
    field = lists((5, changed(BURN, "Abrade", "Brand New Bolt")))
    assert brew(lists=field).decks[0].cards["Brand New Bolt"] == 4
    frugal = brew(lists=field, budget=500)
    assert "Brand New Bolt" not in frugal.decks[0].cards and mentions(frugal.notes, "Brand New Bolt")


def test_a_restricted_card_is_one_copy(brew_in):
    assert brew_in("vintage", lists=FIELD, around="Burn").decks[0].cards["Lightning Bolt"] == 1


def test_rules_hold_in_the_board_that_they_name(brew):
    result = brew(around="Burn", rules="22 lands; no Vandalblast; 2 Glorybringer in the sideboard; add Sol Ring")
    (deck,) = result.decks
    assert deck.cards["Mountain"] + deck.cards["Scalding Tarn"] == 22
    assert deck.side["Glorybringer"] == 2 and "Glorybringer" not in deck.cards and "Vandalblast" not in deck.side
    assert [(each.rule, "not legal in Modern" in each.why) for each in result.relaxed] == [("add Sol Ring", True)]


def test_alternatives_differ_by_five_cards(brew):
    first, second = (Counter(deck.cards) for deck in brew(around="Burn", alternatives=2).decks)
    assert (first - second).total() >= 5


@pytest.mark.parametrize(
    ("drop", "gone"),
    [
        ("abrade", {"Abrade": 4}),
        ("1 Abrade; Mountain", {"Abrade": 1, "Mountain": 1}),
        ("2 Vandalblast", {"Vandalblast": 2}),
    ],
)
def test_a_swap_replaces_just_what_was_dropped(brew, drop, gone):
    (deck,) = brew(around="Burn", previous=BURN, previous_side=SIDEBOARD, drop=drop).decks
    assert (Counter(BURN) - Counter(deck.cards)) + (Counter(SIDEBOARD) - Counter(deck.side)) == gone
    assert sum(deck.cards.values()) == 60


def test_an_upgrade_moves_toward_the_nearest_lists(brew):
    mine = to_text(Decklist(main=changed(GOBLINS, "Goblin Matron", "Shivan Dragon"), side=SIDEBOARD))
    assert [(each.out, each.into) for each in brew(upgrade=mine, swaps=3).swaps] == 3 * [
        ("Shivan Dragon", "Goblin Matron")
    ]


def test_with_no_format_the_lists_say_which(brew_in):
    result = brew_in(None, lists=FIELD, around="Burn")
    assert result.decks[0].cards == BURN and mentions(result.notes, "No format was given")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"lists": None}, "mtgo.com"),
        ({"around": BANNED}, "banned in Modern"),
        ({"around": "Llanowar Elves"}, "None of these lists plays Llanowar Elves"),
        ({"around": "Burn, Goblins"}, "one archetype"),
        ({"around": "Scalding Tarn", "budget": 10}, "alone would cost"),
        ({"lists": "40 Mountain"}, "sixty-card deck"),
        ({"bracket": 2}, "Commander only"),
        ({"rules": "0-3 rare wildcards"}, "cannot apply to Modern"),
        ({"format": "pauper"}, "Pauper does not allow"),
        ({"format": "limited"}, "Limited decks"),
        ({"format": "brawl"}, "for sixty-card formats"),
    ],
)
def test_a_refusal_names_the_cause(brew, options, words):
    with pytest.raises(InputError, match=words):
        brew(**options)


@pytest.mark.parametrize(("rules", "companion", "size"), [("", YORION, 80), ("no Yorion, Sky Nomad", None, 60)])
def test_the_lists_companion_comes_with_the_larger_deck_that_it_asks_for(full_context, rules, companion, size):
    field = lists(
        (3, BURN | {"Mountain": 24, "Shock": 4, "Lava Dart": 4, "Fireblast": 4}), side={YORION: 1, "Smash": 4}
    )
    request = BrewRequest(format=GameFormat.legacy, lists=field, rules=rules)
    (deck,) = solve(request, full_context).decks
    assert (deck.companion, sum(deck.cards.values()), sum(deck.side.values())) == (companion, size, 15)
    assert check_deck(
        full_context.cards, FORMAT_RULES[request.format], deck.cards, deck.side, [], companion or ""
    ).legal
