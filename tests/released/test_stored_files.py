"""A card pool and a corpus that the first release wrote, from made-up cards, still open whole.

The database's released formats are tested with the store.
"""

import shutil
from pathlib import Path

import pytest

import core
from core.context import Context
from core.requests import CorpusRequest

FIXTURES = Path(__file__).parents[1] / "bot" / "fixtures"
COMMANDER = "Mirela, Pond Queen"


@pytest.fixture
def data(tmp_path):
    shutil.copy(FIXTURES / "cards-format-1.msgpack", tmp_path / "cards.msgpack")
    shutil.copy(FIXTURES / "corpus-format-1.jsonl", tmp_path / "corpus.jsonl")
    return tmp_path


def test_the_first_card_pool_keeps_every_card_and_fact(data):
    pool = Context(data).cards
    assert (pool.starter, len(pool.cards)) == (False, 75)

    queen = pool.find(COMMANDER)
    assert (queen.type_line, queen.cost, queen.mana_value) == ("Legendary Creature — Frog Noble", "{1}{G}", 2)
    assert (queen.text, queen.keywords) == ("Reach\nOther Frogs you control get +1/+1.", ("Reach",))
    assert (queen.identity, queen.colours, queen.power, queen.toughness) == ("G", "G", "2", "3")
    assert (queen.usd, queen.eur, queen.tix) == (4.5, 3.25, 0.02)
    assert (queen.rarity, queen.rank, queen.game_changer) == ("mythic", 12, True)
    assert queen.image == "https://example.invalid/mirela.jpg"

    idol, path, modal = map(pool.find, ("Reed Idol", "Marsh Path", "Lily Pond"))
    assert (idol.commander_legality, idol.mana.colours, idol.mana.amount) == ("banned", "C", 2)
    assert (path.mana.finds, path.mana.basic_only, path.mana.tapped) == (("Land",), True, True)
    assert (modal.name, modal.plays_as_land) == ("Lily Leap // Lily Pond", True)
    assert [pool.cards[position].name for position in pool.tagged("ramp")] == ["Reed Idol"]
    assert pool.is_token("Tadpole")


def test_the_first_corpus_still_teaches_brew(data):
    (deck,) = core.answer(core.BrewRequest(commander=COMMANDER, rules="30 t:creature"), data=data).to_dict()["decks"]
    toads = {int(name.split()[1]) for name in deck["cards"] if name.startswith("Toad")}
    assert len(toads) == 30
    assert toads <= set(range(25, 65))  # The toads differ only in that both of the corpus's decks play these.


def test_adding_to_the_first_corpus_keeps_its_decks(data):
    new = core.Source.of(f"Commander\n1 {COMMANDER}\n\nDeck\n1 Toad 1\n98 Forest")
    result = core.answer(CorpusRequest(lists=(new,)), data=data).to_dict()
    assert (result["added"], result["decks"]) == (1, 3)
