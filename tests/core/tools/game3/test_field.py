"""A field may be shares of single decks, from which lineups are drawn."""

from itertools import product

import numpy as np
import pytest

import core
from core.tools.game3.field import read_field
from tests.core.tools.game3.test_matches import Match, as_grid

ABOVE = np.triu(np.random.default_rng(5).integers(-25, 25, (5, 5)), 1) / 100
CHANCES = 0.5 + ABOVE - ABOVE.T
GRID = as_grid(CHANCES, columns="ABCDE")
SHARES = np.array([0.4, 0.3, 0.2, 0, 0.1])
FIELD = "A 40, B 30, C 20, E 10"


def ranked(**options):
    lineups = core.answer(core.LineupRequest(**{"grid": GRID, "top": 99} | options)).lineups
    return {"".join(lineup.decks): lineup.value for lineup in lineups}


@pytest.mark.parametrize("format", ["duo", "conquest", "lhs"])
def test_one_deck_is_worth_its_row_weighted_by_the_field(format):
    assert ranked(size=1, format=format) == pytest.approx(dict(zip("ABCDE", CHANCES.mean(axis=1), strict=True)))
    assert ranked(size=1, format=format, field=FIELD) == pytest.approx(
        dict(zip("ABCDE", CHANCES @ SHARES, strict=True))
    )


@pytest.mark.parametrize(("format", "size"), [("conquest", 2), ("lhs", 3)])
def test_a_field_of_decks_agrees_with_listing_every_draw(format, size):
    match = Match(CHANCES, format)
    draws = [list(draw) for draw in product(range(5), repeat=size) if len(set(draw)) == size and 3 not in draw]
    for decks, value in ranked(size=size, format=format, field=FIELD, mine="A, C, D").items():
        values = [match.solved(frozenset(map("ABCDE".index, decks)), frozenset(draw))[0] for draw in draws]
        assert value == pytest.approx(np.average(values, weights=[SHARES[draw].prod() for draw in draws]), abs=1e-6)


def test_equal_shares_are_the_even_field():
    assert ranked(field="A, B, C, D, E") == pytest.approx(ranked())


def test_a_name_may_hold_a_plus_or_a_number():
    grid = core.Source.of("Deck,Opt + Ponder,Burn (2)\nOpt + Ponder,50,70\nBurn (2),30,50")
    found = ranked(grid=grid, size=1, field="Opt + Ponder 25, Burn (2) 75")
    assert found == pytest.approx({"Opt + Ponder": 0.65, "Burn (2)": 0.45})


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"field": "A 60, B+C 40"}, "not 2 different decks"),
        ({"field": "A+B 60, C 40", "size": 1}, "not one deck"),
        ({"field": "A 100, B 0"}, "field of 1 deck"),
        ({"field": "event"}, "event file"),
    ],
)
def test_a_field_that_cannot_be_met_is_refused(options, words):
    with pytest.raises(core.InputError, match=words):
        ranked(**options)


def test_the_other_of_published_shares_is_left_out_with_a_warning():
    notes = []
    field = read_field("A 45, B 15, Other 40", ["A", "B"], 1, None, notes)
    assert field == pytest.approx({("A",): 0.75, ("B",): 0.25})
    assert notes == ["The grid has no Other, so that 40% of the field is left out."]
