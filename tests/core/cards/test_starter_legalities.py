"""The starter pool's model-labelled legalities."""

import tomllib

import pytest

from core.cards.card import Legality
from core.cards.starter import LEGALITIES, starter_pool

POOL = starter_pool()


def test_each_listed_card_is_a_starter_card_and_is_listed_once():
    groups = tomllib.loads(LEGALITIES.read_text(encoding="utf-8"))["groups"]
    names = [name for group in groups for name in group["cards"]]
    assert len(names) == len(set(names)) and set(names) <= POOL.position.keys()


def test_it_cannot_tell_for_a_format_that_rotates():
    assert POOL.find("Opt").legality("standard") is Legality.unknown and not POOL.knows_formats


@pytest.mark.parametrize("game_format", ["pioneer", "modern", "legacy", "vintage"])
def test_what_it_says_is_what_scryfall_says(full_pool, game_format):
    ours = {card.name: card.legality(game_format) for card in POOL.cards}
    known = {name: legality for name, legality in ours.items() if legality is not Legality.unknown}
    assert len(known) > 500
    assert known == {name: full_pool.find(name).legality(game_format) for name in known}
