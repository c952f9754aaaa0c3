"""/meta's answer and its reply."""

import msgspec
import pytest

import core
from core import MetaRequest, Source, limits
from core.context import Context
from core.decklists.read import read_lists
from core.dispatch import describe, solve
from core.grids.readers.read import read_grid
from core.reporting.report import Chart, Save, Text
from core.requests import SourceKind
from core.requests.examples import META
from tests.stand_ins.events import BURN, DRAFT, ELVES, TERROR, tournament

DECKS = [("B1", BURN), ("B2", BURN), ("B3", BURN), ("E1", ELVES), ("E2", ELVES), ("T1", TERROR), ("T2", TERROR)]


def event(*series, decks=DECKS, **about):
    """Make an event in which each (winner, loser, count) is played out, a match a round."""
    rounds = [[(winner, loser, "2-1-0")] for winner, loser, count in series for _ in range(count)]
    return MetaRequest(lists=(tournament(decks, rounds, **about),))


def reply(request):
    return describe(request, solve(request, Context()))


def saved(report, kind):
    return next(each for each in report.follow_ups if isinstance(each, Save) and each.kind is kind)


def test_a_clear_winner_is_named_with_its_record():
    decks = [(f"{player}{suffix}", cards) for suffix in ("", *"abcdefghi") for player, cards in DECKS]
    series = ("E1", "B1", 70), ("B2", "E2", 30), ("E1", "T1", 60), ("T1", "E1", 40), ("B1", "B2", 9)
    request = event(*series, decks=decks)
    result = core.answer(request)
    assert (result.best, result.too_close, result.matches) == ("Elves", [], 209)
    assert result.records["Elves"] == {"Burn": (70, 30), "Mono-blue Terror": (60, 40)}
    elves = result.archetype("Elves")
    assert elves.against_field == pytest.approx(
        sum(each.share * result.grid["Elves"][each.name] for each in result.archetypes)
    )
    assert elves.range[0] < elves.against_field < elves.range[1] and elves.best_matchups[0] == "Burn"
    assert (result.mix["Elves"], result.underplayed, result.overplayed[0]) == (1, ["Elves"], "Burn")
    assert reply(request).headline == f"Bring Elves: about {elves.against_field:.0%} against this field."


def test_few_matches_give_no_advice_and_no_equilibrium():
    request = event(("B1", "E1", 12), ("E1", "T1", 1))
    result, report = core.answer(request), reply(request)
    assert report.headline == "Too few matches to say what to bring." and "Only 13 matches" in report.doubts[0]
    assert not result.overplayed and not result.underplayed and "Equilibrium" not in str(report.details)
    assert report.files[0].data.decode().splitlines()[1].split(",")[10] == ""
    assert "Open /lineup" not in [offer.label for offer in report.follow_ups]


def test_a_deck_that_loses_to_other_is_not_advised():
    assert reply(event(("E1", "B1", 60), decks=DECKS[:4])).headline.startswith("No archetype beats this field.")


def test_even_decks_are_too_close_to_call_and_none_is_called_misplayed():
    request = event(("B1", "E1", 32), ("E1", "B1", 30), ("E1", "T1", 20), ("T1", "E1", 21))
    result = core.answer(request)
    assert reply(request).headline.startswith("Too close to call") and result.mix_is_known
    assert not result.overplayed and not result.underplayed


def test_the_equilibrium_of_a_cycle_is_beaten_by_no_deck():
    result = core.answer(event(("B1", "E1", 40), ("E1", "T1", 30), ("T1", "B1", 20), ("B1", "T1", 5)))
    assert min(result.mix.values()) > 0.1
    for row in result.grid.values():
        assert sum(result.mix[name] * chance for name, chance in row.items()) == pytest.approx(0.5)


@pytest.mark.parametrize("series", [(), [("B1", "B2", 3)]], ids=["no results", "only mirrors"])
def test_without_matchups_there_are_shares_and_no_advice(series):
    result = core.answer(event(*series)).to_dict()
    assert result["best"] is None and result["grid"] == {} and result["archetypes"][0]["share"] == 3 / 7
    assert "no advice" in reply(event(*series)).blocks[0].text


def test_draft_decks_keep_their_numbers_and_count_in_no_share():
    result = core.answer(event(decks=[("D", DRAFT), *DECKS]))
    assert (result.decks, result.other, result.other_share) == (8, [0], 0)
    assert (result.archetypes[0].members, result.archetypes[0].share) == ([1, 2, 3], 3 / 7)


def test_a_field_with_no_archetype_says_so():
    decks = [(f"P{number}", {f"Card {number}": 60}) for number in range(20)]
    assert reply(event(("P1", "P2", 1), decks=decks)).headline == "No archetype stands out in 20 lists."


def test_the_summary_fits_a_phone_however_long_the_names():
    names = "; ".join(
        f"{letter * 80}: {card}" for letter, card in zip("ABC", ("Rift Bolt", "Forest", "Island"), strict=True)
    )
    report = reply(msgspec.structs.replace(event(("B1", "E1", 2), ("T1", "E1", 1), Name="N" * 99), names=names))
    assert len(report.headline) + sum(len(block.text) for block in report.blocks if isinstance(block, Text)) <= 900
    assert [type(block) for block in report.blocks] == [Text, Chart]


def test_the_saved_grid_reads_back_as_the_estimates():
    result, report = core.answer(META.request), reply(META.request)
    grid = read_grid(Source.of(saved(report, SourceKind.grid).text), [])
    assert grid.mine == grid.theirs == tuple(result.grid)
    assert sum(grid.cells, ()) == pytest.approx(
        [cell for row in result.grid.values() for cell in row.values()], abs=5e-4
    )


def test_the_saved_lists_read_back_with_dates_and_results_but_no_players():
    text = saved(reply(event(("E2", "B1", 2), Name="Cup", Date="2025-03-14T10:00:00")), SourceKind.lists).text
    first, *others = read_lists([Source.of(text)], Context().cards, []).lists
    assert (first.main, first.result, first.date, first.event, first.archetype) == (
        ELVES,
        "2-0",
        "2025-03-14",
        "Cup",
        "Elves",
    )
    assert len(others) == 6 and "E2" not in text


def test_only_as_many_lists_are_offered_as_can_be_stored():
    cards = {f"{number} " + "long name " * 14: 3 for number in range(20)}
    report = reply(event(decks=[(f"P{number}", cards) for number in range(800)]))
    assert "the top" in saved(report, SourceKind.lists).label
    assert 0.9 * limits.REPLY_BYTES < len(msgspec.msgpack.encode(report)) < limits.REPLY_BYTES
