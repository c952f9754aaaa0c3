"""Scores, with and without an operator's corpus."""

import json

import pytest
from msgspec.structs import replace

import core
from core import InputError, Source
from core.cards.starter import starter_pool
from core.context import Context
from core.requests import CorpusRequest
from core.tools.brew.rules.theme_definitions import themes
from core.tools.brew.scores.card_features import card_features
from core.tools.brew.scores.predict import card_scores
from core.tools.brew.scores.sources import CASUAL, mix_for

POOL = starter_pool()
KRENKO, TALRAND, TATYOVA = "Krenko, Mob Boss", "Talrand, Sky Summoner", "Tatyova, Benthic Druid"


def score(name, commander, data=None):
    return card_scores(Context(data), [POOL.find(commander)])[POOL.position[name]]


def test_scores_know_the_commander():
    assert score("Goblin King", KRENKO) > 3 * score("Goblin King", "Edgar Markov")
    assert score("Opt", KRENKO) == 0 < score("Opt", TALRAND)


def test_a_theme_draws_scores_towards_its_commanders_within_our_colours():
    plain, themed = (card_scores(Context(), [POOL.find(KRENKO)], theme) for theme in (None, themes()["spellslinger"]))
    assert themed[POOL.position["Goblin King"]] < 0.7 * plain[POOL.position["Goblin King"]]
    assert themed[POOL.position["Lightning Bolt"]] > plain[POOL.position["Lightning Bolt"]]
    assert themed[POOL.position["Opt"]] == 0


def test_a_commander_that_chooses_its_colour_gets_cards_of_that_colour(full_context):
    pool = full_context.cards
    scores = card_scores(full_context, [replace(pool.find("The Prismatic Piper"), identity="G")])
    assert scores[pool.position["Cultivate"]] > 5 and scores[pool.position["Counterspell"]] == 0


@pytest.mark.parametrize(("card", "rises"), [("Mana Vault", True), ("Force of Will", True), ("Cultivate", False)])
def test_bracket_4_lies_between_casual_and_tournament_play(card, rises):
    by_bracket = [card_scores(Context(), [POOL.find(TATYOVA)], mix=mix_for(n))[POOL.position[card]] for n in (3, 4, 5)]
    assert by_bracket == sorted(set(by_bracket), reverse=not rises)


def test_duel_lists_teach_cheap_interaction_and_nothing_for_a_table_of_four():
    casual, duel = (card_scores(Context(), [POOL.find(TATYOVA)], mix={source: 1}) for source in (CASUAL, "duel"))
    assert duel[POOL.position["Mana Leak"]] > 2 * casual[POOL.position["Mana Leak"]]
    assert duel[POOL.position["Rhystic Study"]] < casual[POOL.position["Rhystic Study"]] / 2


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


def test_an_abilitys_title_is_not_read_as_rules_text(full_pool):
    words = card_features(full_pool).indexes["word"].terms_of([full_pool.position["Kraven, Proud Predator"]])
    assert "greatest" in words and "food" not in words
