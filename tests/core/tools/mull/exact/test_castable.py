"""The chance of casting a card on time, against trying every order of playing lands."""

import random
from itertools import permutations

import numpy as np
import pytest

from core.requests import MulliganRule
from core.tools.mull.exact.castable import chance_to_cast_on_time
from core.tools.mull.game.mana import ManaSupply
from core.tools.mull.game.rules import GameRules
from tests.stand_ins import goldfish
from tests.stand_ins.cards import spell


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
    held = [ManaSupply("G", 1), ManaSupply("UG", 1, True)]
    library = [ManaSupply("G", 1), ManaSupply("U", 1), ManaSupply("UG", 1, True)] * 5 + [ManaSupply()] * 18
    turn, paid = int(card.mana_value), []
    for _ in range(2_500):
        seen = [(source, 0) for source in held] + list(zip(dice.sample(library, turn), range(1, 9), strict=False))
        paid.append(best_order_pays(pips, total, turn, [(s.colours, s.tapped, at) for s, at in seen if s.amount]))
    assert chance_to_cast_on_time(card, held, library, GameRules(MulliganRule.london, True)) == pytest.approx(
        np.mean(paid), abs=0.03
    )
