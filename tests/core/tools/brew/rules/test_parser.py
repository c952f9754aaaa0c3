"""The rule language, its reference, and the defaults and themes that are written in it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError
from core.cards.card import Card
from core.cards.pool import Pool
from core.cards.starter import starter_pool
from core.tools.brew.rules.parser import built_in_reader, read_rules
from core.tools.brew.rules.statements import Range
from tests.shared_data import PROJECT

POOL = Pool.of(
    [
        Card("Rat", "Creature — Rat", "{B}", 1, "B", "B", "When Rat enters, draw a card.", power="1", usd=0.1),
        Card("Pirate", "Creature — Pirate", "{4}{U}{R}", 6, "UR", "UR", keywords=("Flying",), power="5", usd=9),
        Card("Shock", "Instant", "{R}", 1, "R", "R", rarity="common"),
        Card("Joke", "instant", rarity="rare"),
        Card("Isle", "Land"),
    ],
    {"burn": ["Shock"]},
)
REFERENCE = (PROJECT / "docs/rules.md").read_text(encoding="utf-8")


def test_bounds_and_firmness():
    rules = read_rules("0-2 t:rat; 10+ t:rat cost 20; 36 t:land must; include 25 Rat; exclude Shock", POOL)
    wanted = [(0, 2, 10), (10, 100, 20), (36, 36, None), (25, 100, 10), (0, 0, 10)]
    assert [(rule.least, rule.most, rule.cost) for rule in rules] == wanted


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 t:land\n10+ flavour:spicy", 'line 2.*column 5, at "flavour:spicy".*A right rule'),
        ("2+ (t:land", "line 1"),
        ("5-2 t:land", "smaller number first"),
        ("include Shok", "Did you mean Shock"),
        ("1+ t:creatur3", "Did you mean creature"),
        ("1 " + "(" * 30 + "t:land" + ")" * 30, "20 deep"),
        ("1 t:land\n" * 201, "200"),
    ],
)
def test_a_mistake_is_quoted_with_its_place(text, words):
    with pytest.raises(InputError, match=words):
        read_rules(text, POOL)


WORDS = [
    "1",
    "2+",
    "0-3",
    "t:rat",
    "mv>",
    "(",
    ")",
    "-",
    "or",
    '"',
    "include",
    "score",
    "=",
    "Rat",
    "must",
    "cost",
    "!",
]


@given(st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join))
def test_any_line_gives_a_rule_or_a_refusal(line):
    try:
        assert len(read_rules(line, POOL)) == bool(line)
    except InputError as error:
        assert "A right rule" in str(error)


@pytest.mark.parametrize("everything", [False, True])
def test_each_example_in_the_reference_is_a_rule(request, everything):
    pool = request.getfixturevalue("full_pool") if everything else starter_pool()
    blocks = "".join(re.findall(r"```rules\n(.*?)```", REFERENCE, re.DOTALL))
    queries = [f"1+ {query}" for query in re.findall(r"^\|.*\| `([^`]+)` \|$", REFERENCE, re.MULTILINE)]
    queries = [query for query in queries if everything or " f:" not in query]  # The starter cards know one format.
    rules = read_rules(blocks + "\n".join(queries), pool)
    assert len(rules) > 25 and (not everything or all(rule.cards for rule in rules if isinstance(rule, Range)))


def test_a_role_holds_only_cards_that_are_played_for_the_job(full_pool):
    assert full_pool.position["Swords to Plowshares"] in built_in_reader(full_pool).cards("role:removal")
    assert full_pool.position["Dark Ritual"] not in built_in_reader(full_pool).cards("role:ramp")
