"""Sampled figures against exact ones and a plain loop, and what real cards do."""

import random
from itertools import permutations

import numpy as np
import pytest

import core
from core import MullRequest, Source
from core.cards.card import Card, ManaSource
from core.mull.castable import castable
from core.mull.costs import Supply
from core.mull.deck import Deck
from core.mull.packed import PackedDeck
from core.mull.rules import Rules
from core.mull.simulate import mana_spent
from core.requests import Format, MulliganRule
from tests.stand_ins import goldfish
from tests.stand_ins.cards import context_with, land, spell

FOREST, ISLAND, TAPPED = land("Forest", "G"), land("Island", "U"), land("Pool", "UG", tapped=True)
ELF = spell("Elf", "{G}", "Creature", mana=ManaSource("G"))
RING = spell("Ring", "{1}", "Artifact", mana=ManaSource("C", 2))
FETCH = Card("Fetch", "Land", mana=ManaSource(finds=("Forest",)))
MODAL = Card("Modal", "Sorcery // Land", "{3}", 3, layout="modal_dfc", mana=ManaSource("G"))
ONE, TWO, THREE, FOUR, BLUE = map(
    spell, ("One", "Two", "Three", "Four", "Blue"), ("{G}", "{2}", "{2}{G}", "{4}", "{U}")
)
DEAR = spell("Dear", "{9}")


def spent(hand, draws=(DEAR,) * 3):
    cards = (*hand, *draws, FOREST, ISLAND)
    deck = PackedDeck(Deck(Format.limited, 0, len(cards), cards), 4)
    return mana_spent(deck, deck.library[None, : len(hand)], deck.library[None, len(hand) : -2], 4)[0]


@pytest.mark.parametrize(
    ("hand", "mana"),
    [
        ([FOREST] * 4 + [ONE, TWO, FOUR], 7),
        ([ISLAND, ISLAND, ONE, THREE], 0),
        ([FETCH, ONE], 1),
        ([MODAL, ONE], 1),
        ([FOREST, FOREST, ELF, THREE, THREE, THREE], 10),
        ([FOREST, RING, TWO, THREE, THREE, THREE], 12),
        ([FOREST, ISLAND, BLUE, TWO, TWO, TWO], 7),
        ([FOREST, TAPPED, TWO, TWO, TWO], 6),
    ],
)
def test_one_game(hand, mana):
    assert spent(hand) == mana


def test_cards_not_yet_drawn_change_no_decision():
    hand = [FOREST, TAPPED, ONE, TWO, TWO]
    assert spent(hand, (DEAR, DEAR, FOUR)) == spent(hand, (DEAR, DEAR, spell("Deep", "{U}{U}{U}")))


def test_arrays_play_as_a_plain_loop_does():
    plain = {FOREST: ("G", False), ISLAND: ("U", False), TAPPED: ("UG", True), ONE: (1, "G"), TWO: (2, "")}
    plain |= {THREE: (3, "G"), FOUR: (4, ""), spell("Deep", "{U}{U}"): (2, "UU")}
    deck = PackedDeck(Deck(Format.limited, 15, 40, tuple(plain) * 5), 4)
    games = np.random.default_rng(1).permuted(np.tile(deck.library, (3_000, 1)), axis=1)[:, :10]
    looped = [[plain[deck.cards[kind]] for kind in game] for game in games]
    expected = np.array([goldfish.mana_spent(game[:7], game[7:], 4) for game in looped])
    ours = mana_spent(deck, games[:, :7], games[:, 7:], 4)
    # Equally dear spells and equally useful lands may be taken in another order.
    assert np.mean(ours == expected) > 0.93 and ours.mean() == pytest.approx(expected.mean(), abs=0.05)


@pytest.mark.parametrize(("rule", "hand"), [("london", "3 lands"), ("london", "2 lands"), ("vancouver", "2L4S")])
def test_sampling_agrees_with_the_exact_figures_in_one_colour(tmp_path, rule, hand):
    spells = [spell(f"Spell {value}", f"{{{value}}}") for value in range(1, 7)]
    lines = ["17 Forest", *(f"{count} {card.name}" for count, card in zip((2, 6, 6, 4, 3, 2), spells, strict=True))]
    context_with(tmp_path, [FOREST, *spells])
    exact = core.answer(MullRequest(hand=hand, rule=rule))
    sampled = core.answer(MullRequest(hand=hand, rule=rule, deck=Source.of("\n".join(lines))), data=tmp_path)
    assert (sampled.keep, sampled.mulligan) == pytest.approx((exact.keep, exact.mulligan), abs=0.15)
    assert 0 < sampled.standard_error < 0.1


def best_order_pays(pips, total, turn, lands):
    """Lands are (colours, tapped, the turn drawn). Every order of playing them is tried."""
    orders = permutations(lands + [("", True, 0)] * turn, turn)
    return any(
        goldfish.payable(
            pips, total, [c for at, (c, tapped, _) in enumerate(order, 1) if c and not (tapped and at == turn)]
        )
        for order in orders
        if all(drawn <= at for at, (_, _, drawn) in enumerate(order, 1))
    )


@pytest.mark.parametrize(
    ("cost", "pips", "total"),
    [("{U}", "U", 1), ("{G}{U}", "GU", 2), ("{1}{U}{U}", "UU", 3), ("{X}{1}{U}{G/P}", "U", 2)],
)
def test_castable_agrees_with_trying_every_order(cost, pips, total):
    card, dice = spell("Spell", cost), random.Random(5)
    held = [Supply("G", 1), Supply("UG", 1, True)]
    library = [Supply("G", 1), Supply("U", 1), Supply("UG", 1, True)] * 5 + [Supply()] * 18
    turn, paid = int(card.mana_value), []
    for _ in range(2_500):
        seen = [(source, 0) for source in held] + list(zip(dice.sample(library, turn), range(1, 9), strict=False))
        paid.append(best_order_pays(pips, total, turn, [(s.colours, s.tapped, at) for s, at in seen if s.amount]))
    assert castable(card, held, library, Rules(MulliganRule.london, True)) == pytest.approx(np.mean(paid), abs=0.03)


def test_reasons_are_in_a_players_words():
    deck = Source.of("9 Island\n8 Mountain\n8 Goblin King\n8 Abrade\n7 Meteor Golem")

    def mull(hand, **options):
        return core.answer(MullRequest(hand=hand, deck=deck, **options))

    assert mull("2 Island, 5 Goblin King").reason == "No red source: 43% to find one by turn 3."
    assert mull("Island, Mountain, 5 Meteor Golem").reason == "Nothing to cast before turn 7."
    assert mull("3 Mountain, 2 Abrade, King, Golem", mulligans=1).bottom == ["Meteor Golem"]


def test_sol_ring_makes_two_lands_a_keep_in_commander():
    hands = [f"2 Forest, {card}, 3, 4, 4, 5" for card in ("Sol Ring", "5")]
    verdicts = [core.answer(MullRequest(hand=hand, format="commander")).verdict for hand in hands]
    assert verdicts == ["keep", "mulligan"]
