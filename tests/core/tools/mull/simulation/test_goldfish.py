"""Single games worked out on paper, and many games against a plain loop."""

import numpy as np
import pytest

from core.cards.card import Card, ManaSource
from core.requests import Format
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.simulation.deck_arrays import DeckArrays
from core.tools.mull.simulation.goldfish import mana_spent
from tests.stand_ins import goldfish
from tests.stand_ins.cards import land, spell

FOREST, ISLAND, TAPPED = land("Forest", "G"), land("Island", "U"), land("Pool", "UG", tapped=True)
ELF = spell("Elf", "{G}", "Creature", mana=ManaSource("G"))
RING = spell("Ring", "{1}", "Artifact", mana=ManaSource("C", 2))
FETCH = Card("Fetch", "Land", mana=ManaSource(finds=("Forest",)))
MODAL = Card("Modal", "Sorcery // Land", "{3}", 3, layout="modal_dfc", mana=ManaSource("G"))
ONE, TWO, THREE, FOUR, BLUE = map(
    spell, ("One", "Two", "Three", "Four", "Blue"), ("{G}", "{2}", "{2}{G}", "{4}", "{U}")
)
EXPENSIVE = spell("Expensive", "{9}")


def spent(hand, draws=(EXPENSIVE,) * 3):
    cards = (*hand, *draws, FOREST, ISLAND)
    deck = DeckArrays(PlayerDeck(Format.limited, 0, len(cards), cards), 4)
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
    assert spent(hand, (EXPENSIVE, EXPENSIVE, FOUR)) == spent(hand, (EXPENSIVE, EXPENSIVE, spell("Deep", "{U}{U}{U}")))


def test_arrays_play_as_a_plain_loop_does():
    plain = {FOREST: ("G", False), ISLAND: ("U", False), TAPPED: ("UG", True), ONE: (1, "G"), TWO: (2, "")}
    plain |= {THREE: (3, "G"), FOUR: (4, ""), spell("Deep", "{U}{U}"): (2, "UU")}
    deck = DeckArrays(PlayerDeck(Format.limited, 15, 40, tuple(plain) * 5), 4)
    games = np.random.default_rng(1).permuted(np.tile(deck.library, (3_000, 1)), axis=1)[:, :10]
    looped = [[plain[deck.cards[kind]] for kind in game] for game in games]
    expected = np.array([goldfish.mana_spent(game[:7], game[7:], 4) for game in looped])
    ours = mana_spent(deck, games[:, :7], games[:, 7:], 4)
    # Equally expensive spells and equally useful lands may be taken in another order.
    assert np.mean(ours == expected) > 0.93 and ours.mean() == pytest.approx(expected.mean(), abs=0.05)
