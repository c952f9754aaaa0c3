"""A grid as people type, paste and save it."""

import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core import InputError, Source
from core.context import Context
from core.dispatch import describe, solve
from tests.stand_ins.slow import square_grid

GRID = {"Blue": {"Sultai": 0.56, "Esper": 0.48}, "WW": {"Sultai": 0.39, "Esper": 0.57}}


def read(text, **options):
    source = text if isinstance(text, Source) else Source.of(text)
    return core.answer(core.Game3Request(grid=source, **options))


@pytest.mark.parametrize(
    "text",
    [
        "Sultai Esper; Blue 56 48; WW 39 57",
        "\tSultai\tEsper\r\nBlue\t56%\t48%\r\n\r\nWW\t39%\t57%\r\n",
        "Week 3 testing\n\nDeck;Sultai;Esper\nBlue;0,56;0,48\nWW;0,39;0,57",
        "```\n| | Sultai | Esper |\n|---|---|---|\n| Blue | 56 | 48 |\n| WW | 39 | 57 |\n```",
        "Blue vs Sultai 56\nBlue vs Esper 48\nWW vs Sultai 39\nWW vs Esper 57",
        "Deck,Opponent,Win rate\nBlue,Sultai,56\nBlue,Esper,48\nWW,Sultai,39\nWW,Esper,57",
        "Deck,Sultai,Esper,Overall\nBlue,56,48,52\nWW,39,57,48\nTotal,47,52,50",
    ],
)
def test_every_form_gives_the_same_grid(text):
    assert read(text).grid == GRID
    assert read(Source("grid.txt", text.encode("utf-16"))).grid == GRID


def test_a_workbook_and_bare_numbers():
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    for row in ([], [None, "Sultai", "Esper"], ["Blue", 0.56, 0.48], ["WW", 0.39, 0.57]):
        workbook.active.append(row)
    workbook.save(data)
    assert read(Source("grid.xlsx", data.getvalue())).grid == GRID
    assert read("56 48; 39 57", mine="Blue, WW", theirs="Sultai, Esper").grid == GRID


def test_gaps_are_filled_from_the_reverse_and_records_are_shrunk():
    half = "Deck,A,B,C\nA,,9-1,\nB,,,60\nC,,,"
    raw, shrunk = read(half, raw=True), read(half)
    assert raw.grid["B"] == pytest.approx({"A": 0.1, "B": 0.5, "C": 0.6}) and raw.grid["A"]["C"] == 0.5
    assert any("50%" in note for note in raw.notes)
    assert shrunk.grid["A"]["B"] == pytest.approx((9 + shrunk.added_games) / (10 + 2 * shrunk.added_games))
    assert shrunk.value_range[0] < shrunk.value_range[1]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("X Y; A 50 banana; B 40 60", {}, "banana"),
        ("X Y; A 150 20; B 40 60", {}, "150"),
        ("X Y; A 50 20; B 40 60", {"mine": "Zoo"}, "Zoo"),
        ("X Y; A 50 20; B 40 60; C 1 2", {"format": "duo"}, "2 decks a side"),
        ("\n".join([",".join(["50"] * 201)] * 3), {}, "200"),
    ],
)
def test_a_mistake_is_named(text, options, words):
    with pytest.raises(InputError, match=words):
        read(text, **options)


def test_too_large_a_search_is_refused_with_advice():
    with pytest.raises(InputError, match="Narrow"):
        core.answer(core.LineupRequest(grid=Source.of(square_grid(26)), format="conquest", size=6, bans=1))


@given(st.lists(st.sampled_from(["A", "B", "vs", "56", "0.4", "3-1", "%", ",", ";", "\n", "\t", " ", "|", '"'])))
def test_any_text_gives_a_reply_or_a_refusal(pieces):
    request = core.Game3Request(grid=Source.of("".join(pieces)))
    try:
        result = solve(request, Context())
    except InputError as error:
        assert str(error)
    else:
        assert 0 <= result.value <= 1 and describe(request, result).headline
