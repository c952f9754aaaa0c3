"""Groups, their names and their files."""

import csv
import json
from itertools import zip_longest

import pytest

import core
from core import DedupRequest, InputError, Source
from core.context import Context
from core.dispatch import describe, solve
from core.metagame import similarity


def event(*decks, results=()):
    """Each deck is a run of 60 cards from one long shelf, so two share 60 less the distance between their starts."""
    lines = [
        {"id": f"=P{at}", "main": {f"Card {n}": 1 for n in range(start, start + 60)}, "result": result}
        for at, (start, result) in enumerate(zip_longest(decks, results))
    ]
    return (Source.of("\n".join(map(json.dumps, lines))),)


def groups(result):
    return {group.keep: group.members for group in result.groups}


def test_a_middle_list_beats_first_come():
    result = core.answer(DedupRequest(lists=event(0, 15, 30), mode="bo1"))
    assert (groups(result), result.optimal, result.first_come) == ({1: [0, 1, 2]}, True, 2)


def test_the_better_placed_list_is_kept_and_each_joins_its_nearest():
    placed = core.answer(DedupRequest(lists=event(0, 1, 2, results=["3-2", "5-0", "4-1"]), mode="bo1"))
    assert groups(placed) == {1: [0, 1, 2]}
    nearest = core.answer(DedupRequest(lists=event(15, 40, 0, 55, 29), mode="bo1"))
    assert groups(nearest) == {0: [0, 2], 1: [1, 3, 4]}


def test_copies_join_their_best_placed_unless_they_are_too_short_to_be_alike():
    copies = core.answer(DedupRequest(lists=event(0, 100, 0, results=["3-2", "4-1", "5-0"]), mode="bo1"))
    assert groups(copies) == {2: [0, 2], 1: [1]}
    assert groups(core.answer(DedupRequest(lists=(Source.of("4 Opt"),) * 2))) == {0: [0], 1: [1]}


@pytest.mark.parametrize(
    ("text", "advice"), [("60 Island", "no sideboard"), ("40 Island", "shared 30"), ("100 Island", "shared 75")]
)
def test_a_rule_that_does_not_suit_is_pointed_out(text, advice):
    assert any(advice in doubt for doubt in core.answer(DedupRequest(lists=(Source.of(text),) * 2)).doubts)


def test_a_collection_among_decks_is_skipped():
    result = core.answer(DedupRequest(lists=(Source.of("60 Island"), Source.of("5000 Opt", "binder"))))
    assert result.decks == 1 and "binder" in result.skipped[0]
    with pytest.raises(InputError, match="1,000"):
        core.answer(DedupRequest(lists=(Source.of("5000 Opt"),)))


def test_out_of_time_the_groups_are_still_those_of_first_come(monkeypatch):
    monkeypatch.setattr(similarity, "BATCH_WORDS", 1)
    result = solve(DedupRequest(lists=event(0, 1, 100, 101), mode="bo1"), Context(deadline=0))
    assert (groups(result), result.optimal) == ({0: [0, 1], 2: [2, 3]}, True)


def test_an_unproven_count_says_at_most(monkeypatch):
    monkeypatch.setattr(similarity, "BATCH_WORDS", 1)
    request = DedupRequest(lists=event(0, 15, 30), mode="bo1")
    report = describe(request, solve(request, Context(deadline=0)))
    assert report.headline == "At most 2 distinct decks in 3 lists."
    assert "no fewer than 1" in report.blocks[0].text and "No smaller" not in repr(report.details)


def test_the_summary_is_short_and_opens_with_the_largest_group():
    request = DedupRequest(lists=event(0, 1, *range(100, 1_500, 100)), mode="bo1")
    report = describe(request, solve(request, Context()))
    reason, _picture = report.blocks
    assert reason.text.startswith("The largest group") and len(report.headline + reason.text) <= 900


def test_an_export_has_front_faces():
    request = DedupRequest(lists=(Source.of("4 Bala Ged Sanctuary\n4 Fire // Ice"),))
    _, kept = describe(request, solve(request, Context())).files
    assert kept.data.endswith(b"4 Bala Ged Recovery\n4 Fire // Ice\n")


def test_the_files_are_safe_and_read_back():
    request = DedupRequest(lists=event(0, 1, 100), mode="bo1")
    table, kept = describe(request, solve(request, Context())).files
    rows = list(csv.DictReader(table.data.decode("utf-8-sig").splitlines()))
    assert [(row["Player"], row["Shared"], row["Difference from kept"]) for row in rows][1] == (
        "'=P1",
        "59",
        "'+1 Card 60, -1 Card 0",
    )
    assert core.answer(DedupRequest(lists=(Source("", kept.data),), mode="bo1")).names == ["=P0", "=P2"]


def test_a_group_is_named_for_its_colours_and_its_own_cards():
    decks = ["4 Sol Ring\n4 Goblin King\n4 Krenko, Mob Boss\n48 Mountain", "4 Sol Ring\n4 Opt\n4 Ponder\n48 Island"]
    names = [group.name for group in core.answer(DedupRequest(lists=tuple(map(Source.of, decks)))).groups]
    assert names == ["Mono-red Krenko + Goblin King", "Mono-blue Opt + Ponder"]
