"""Queries, with no tool in sight."""

import pytest

from core.cards.card import Card
from core.cards.pool import Pool
from core.cards.search.query import CardSearch, QueryError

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


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("t:rat", "Rat"),
        ("T:Instant", "Joke Shock"),
        ("t:creature mv>=5 or otag:burn", "Pirate Shock"),
        ("t:creature (mv>=5 or otag:burn)", "Pirate"),
        ("-(t:creature or t:instant)", "Isle"),
        ('o:"when ~ enters"', "Rat"),
        ("c:r -id:r", "Pirate"),
        ("kw:flying pow>4 usd<10", "Pirate"),
        ("r>=rare", "Joke"),
    ],
)
def test_a_query_matches_as_on_scryfall(query, names):
    cards = CardSearch(POOL, strict=True).cards(query)
    assert [POOL.cards[at].name for at in cards.positions()] == names.split()


@pytest.mark.parametrize(("query", "offset"), [("t:rat (", 7), ("t:rat otag:nope", 6), ("theme:tokens", 0)])
def test_a_fault_is_given_with_its_place(query, offset):
    with pytest.raises(QueryError) as fault:
        CardSearch(POOL, strict=True).cards(query)
    assert fault.value.offset == offset
