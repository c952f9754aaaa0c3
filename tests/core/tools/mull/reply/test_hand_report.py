"""The reply on one hand: its length, its doubts, and figures that agree with its verdict."""

import pytest

import core
from core import MullRequest, Source
from core.dispatch import describe
from core.reporting.report import Table, Text
from tests.stand_ins.cards import context_with
from tests.stand_ins.goldfish import basic, card

LONG_NAMES = [f"Exceedingly Long-Winded Champion of the {word} Realm" for word in ("Upper", "Lower", "Inner", "Outer")]
CARDS = [
    basic("Mountain"),
    card("Pup", "R", "Creature"),
    card("Ogre", "2 R", "Creature"),
    card("Giant", "5 R", "Creature"),
    card("Oddity", "R", "Enchantment", "Whenever you roll a die, search your library for a land card."),
    card("Map", "1", "Sorcery", "Search your library for a land card, put it into your hand."),
    card("Trail", "1", "Sorcery", "Search your library for a basic land card, put it into your hand."),
    card("Ordnance", "1 R", "Enchantment"),
    *(card(name, "1 R", "Creature") for name in LONG_NAMES),
]
ONE_DROPS = "19 Mountain; 41 Pup"
MIDRANGE = "24 Mountain; 8 Pup; 12 Ogre; 8 Giant; 4 Oddity; " + "; ".join(f"1 {name}" for name in LONG_NAMES)


@pytest.fixture
def mull(tmp_path):
    context_with(tmp_path, CARDS)

    def ask(hand, deck=None, **options):
        request = MullRequest(hand=hand, deck=deck and Source.of(deck), **options)
        result = core.answer(request, data=tmp_path)
        return result, describe(request, result)

    return ask


def words(blocks):
    texts = [f"**{block.lead}** {block.text}" for block in blocks if isinstance(block, Text)]
    rows = [row for block in blocks if isinstance(block, Table) for row in ([block.title], block.header, *block.rows)]
    return "\n".join([*texts, *map("  ".join, rows)])


@pytest.mark.parametrize(
    ("hand", "deck", "mulligans"),
    [
        ("2 lands", None, 0),
        ("3 Mountain, 2 Pup, Ogre, Giant", MIDRANGE, 0),
        ("; ".join(["3 Mountain", *LONG_NAMES]), MIDRANGE, 2),
    ],
)
def test_the_summary_fits_a_phone_and_has_no_standing_caveat(mull, hand, deck, mulligans):
    _, report = mull(hand, deck, mulligans=mulligans)
    assert len(report.headline) + len(words(report.blocks)) <= 500
    assert sum(isinstance(block, Table) for block in report.blocks) <= 1 and "score" not in words(report.blocks).lower()
    assert "Hand:" in words(report.body) and not any("cannot see" in note for note in report.notes)


def test_a_deck_of_one_drops_does_not_keep_five_lands_and_no_figure_says_that_it_should(mull):
    result, report = mull("5 Mountain, 2 Pup", ONE_DROPS)
    assert result.verdict == "mulligan" and result.reason.startswith("5 lands and only 2 spells")
    assert result.start.keep > result.start.mulligan and "Good start" not in words(report.body)


def test_a_card_that_is_not_played_makes_a_narrow_mulligan_doubtful(mull):
    result, report = mull("Mountain, 2 Oddity, 2 Pup, 2 Ogre", MIDRANGE)
    assert (result.sure, result.unread) == (False, ["Oddity"])
    assert report.headline == "Probably mulligan on the play." and "Oddity" in report.doubts[0]


@pytest.mark.parametrize("hand", ["3 Mountain, Oddity, Pup, 2 Ogre", "Oddity, 6 Giant"])
def test_it_casts_no_doubt_on_a_clear_verdict(mull, hand):
    result, report = mull(hand, MIDRANGE)
    assert result.sure and not report.doubts and not report.headline.startswith("Probably")


@pytest.mark.parametrize(("tutor", "is_sure"), [("Map", False), ("Trail", True)])
def test_with_no_list_a_tutor_for_any_land_makes_a_mulligan_doubtful(mull, tutor, is_sure):
    result, report = mull(f"2 Mountain, {tutor}, 4 Giant", format="constructed")
    assert (result.verdict, result.sure) == ("mulligan", is_sure)
    assert any("Map can do depends on your list" in doubt for doubt in report.doubts) != is_sure


def test_of_two_spells_that_cost_the_same_the_creature_is_kept(mull):
    deck = f"24 Mountain; 14 Pup; 14 Ogre; 4 Ordnance; 4 {LONG_NAMES[0]}"
    assert mull(f"2 Mountain; Pup; 2 {LONG_NAMES[0]}; 2 Ordnance", deck, mulligans=1)[0].bottom == ["Ordnance"]


def test_five_playable_cards_are_not_sent_back_for_four(mull):
    assert mull("4 Mountain, Pup, 2 Giant", MIDRANGE, mulligans=2)[0].verdict == "keep"


def test_a_starter_card_whose_tags_say_that_it_draws_is_admitted_to_be_unread():
    result = core.answer(
        MullRequest(hand="Island, 3 Ponder, 3 Counterspell", deck=Source.of("18 Island; 8 Ponder; 34 Counterspell"))
    )
    assert result.unread == ["Ponder"]


def test_on_time_counts_what_lands_alone_do_not():
    deck = Source.of("Commander; 1 Krenko, Mob Boss; Deck; 1 Sol Ring; 1 Arcane Signet; 35 Mountain; 62 Lightning Bolt")
    result = core.answer(MullRequest(hand="Mountain, Sol Ring, Arcane Signet, 4 Lightning Bolt", deck=deck))
    assert result.on_time["Krenko, Mob Boss"] == 1 and result.commanders_castable["Krenko, Mob Boss"] < 0.2
