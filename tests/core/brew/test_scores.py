"""The network, its fitting, and an operator's corpus."""

import json

import numpy as np
import pytest

import core
from core import InputError, Source
from core.brew.scores import fit
from core.brew.scores.features import Command, card_table
from core.brew.scores.network import WEIGHTS_FILE, Network, Predictor
from core.brew.scores.predict import card_scores
from core.cards.starter import starter_pool
from core.context import Context
from core.requests import CorpusRequest

POOL = starter_pool()
KRENKO, TALRAND = "Krenko, Mob Boss", "Talrand, Sky Summoner"


def score(name, commander, data=None):
    return card_scores(Context(data), [POOL.find(commander)])[POOL.position[name]]


def test_the_weights_are_small_and_scores_know_the_commander():
    assert WEIGHTS_FILE.stat().st_size < 500_000
    assert score("Goblin King", KRENKO) > 3 * score("Goblin King", "Edgar Markov")
    assert score("Opt", KRENKO) == 0 < score("Opt", TALRAND)


def test_fitting_learns_what_decks_play_and_survives_saving(tmp_path):
    table = card_table(POOL)
    artifacts = {card.name: 1 for card in POOL.cards if "Artifact" in card.type_line and not card.identity}
    decks = [fit.AverageDeck([name], artifacts) for name in (KRENKO, TALRAND, "Edgar Markov")] * 8
    fit.Fitting(table, decks).run([8, 8]).save(tmp_path / "weights.npz")
    command = Command(table, [POOL.find("Giada, Font of Hope")])
    shares = Predictor(Network.load(tmp_path / "weights.npz"), table).shares(command)
    best = command.candidates[np.argsort(-shares)[: len(artifacts)]]
    assert np.mean([POOL.cards[at].name in artifacts for at in best]) > 0.9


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
