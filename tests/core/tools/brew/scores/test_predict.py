"""Scores, with and without an operator's corpus."""

import json

import pytest

import core
from core import InputError, Source
from core.cards.starter import starter_pool
from core.context import Context
from core.requests import CorpusRequest
from core.tools.brew.scores.predict import card_scores

POOL = starter_pool()
KRENKO, TALRAND = "Krenko, Mob Boss", "Talrand, Sky Summoner"


def score(name, commander, data=None):
    return card_scores(Context(data), [POOL.find(commander)])[POOL.position[name]]


def test_scores_know_the_commander():
    assert score("Goblin King", KRENKO) > 3 * score("Goblin King", "Edgar Markov")
    assert score("Opt", KRENKO) == 0 < score("Opt", TALRAND)


def test_a_theme_draws_scores_towards_its_commanders_within_our_colours():
    talrand = [POOL.find(TALRAND)]
    plain, themed = (card_scores(Context(), [POOL.find(KRENKO)], theme) for theme in ([], talrand))
    assert themed[POOL.position["Goblin King"]] < 0.6 * plain[POOL.position["Goblin King"]]
    assert themed[POOL.position["Opt"]] == 0


def test_many_decks_of_a_commander_give_its_true_share(tmp_path):
    decks = [
        {"commanders": [KRENKO], "cards": {"Mountain": 98, f"Card {n}": 1} | ({"Meteor Golem": 1} if n % 5 else {})}
        for n in range(100)
    ]
    request = CorpusRequest(lists=(Source.of("\n".join(map(json.dumps, decks))), Source.of("60 Island", "modern")))
    first, again = core.answer(request, data=tmp_path), core.answer(request, data=tmp_path)
    assert (first.added, again.added, again.decks) == (100, 0, 100) and "no commander" in first.skipped[0]
    assert score("Meteor Golem", KRENKO, tmp_path) == pytest.approx(80, abs=3)
    assert score("Sol Ring", KRENKO, tmp_path) < 5 and score("Counterspell", TALRAND, tmp_path) > 30


def test_a_damaged_corpus_is_named_and_left_alone(tmp_path):
    (tmp_path / "corpus.jsonl").write_text("{")
    with pytest.raises(InputError, match=r"corpus\.jsonl"):
        core.answer(CorpusRequest(lists=(Source.of(f"Commander\n1 {KRENKO}\nDeck\n99 Mountain"),)), data=tmp_path)
    assert (tmp_path / "corpus.jsonl").read_text() == "{"
