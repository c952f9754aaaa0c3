"""The reply to /mullguide."""

import pytest

import core
from core import MullGuideRequest, Source
from core.dispatch import describe
from core.reporting.report import Chart, Text
from core.tools.mull.exact.hypergeometric import chance_of_at_least, hit_chances
from tests.stand_ins.cards import context_with
from tests.stand_ins.goldfish import basic, card


def test_a_list_adds_the_commanders_turn_and_the_hardest_cards():
    deck = Source.of("Commander\n1 Krenko, Mob Boss\n\nDeck\n45 Mountain\n53 Lightning Bolt\n1 Counterspell")
    request = MullGuideRequest(deck=deck, goal="start")
    result = core.answer(request)
    dealt = {lands: hit_chances(45, 99, 7)[lands] for lands in (2, 3, 4)}
    four_lands = sum(share * chance_of_at_least(4 - lands, 45 - lands, 92, 4) for lands, share in dealt.items())
    landing = result.usual_turn["play"]
    assert landing.turn == 4 and landing.chance == pytest.approx(four_lands / sum(dealt.values()), abs=0.05)
    assert next(iter(result.hardest_to_cast.items())) == ("Counterspell", 0)

    *texts, chart = describe(request, result).blocks
    summary = " ".join(text.text for text in texts)
    assert isinstance(chart, Chart) and all(isinstance(text, Text) for text in texts) and len(summary) < 500
    assert "by turn 4" in summary and "Counterspell (0% by turn 2)" in summary and "Bolt" not in summary


def test_the_hardest_cards_are_played_for_and_leave_out_x_spells_and_cyclers(tmp_path):
    slow = card("Marsh", "", "Land", "This land enters tapped.\n{T}: Add {B}.")
    push, blast = card("Push", "B", "Instant", "Destroy target creature."), card("Blast", "X B B", "Sorcery")
    context_with(tmp_path, [basic("Swamp"), slow, push, blast, card("Ent", "5 G", "Creature", "Cycling {1}")])
    deck = Source.of("12 Swamp; 12 Marsh; 30 Push; 4 Blast; 2 Ent")
    hardest = core.answer(MullGuideRequest(deck=deck, goal="start"), data=tmp_path).hardest_to_cast
    dealt = {lands: hit_chances(24, 60, 7)[lands] for lands in (2, 3, 4)}
    a_swamp = sum(share * chance_of_at_least(1, 12, 24, lands) for lands, share in dealt.items())
    assert hardest == {"Push": pytest.approx(a_swamp / sum(dealt.values()), abs=0.08)}


def test_counts_have_neither():
    assert not {"usual_turn", "hardest_to_cast"} & set(core.answer(MullGuideRequest(goal="start")).to_dict())
