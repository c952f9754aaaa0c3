"""A reply gives the answer first, and fits a phone."""

import pytest

import core
from bot.chat.output.markdown import markdown
from core.dispatch import describe
from core.reporting.report import Chart, Table
from core.requests.game3 import EXAMPLE_GRID
from tests.stand_ins.slow import square_grid

LONG_NAMES = "Deck,Azorius Control,Golgari Yawgmoth\nGrixis Death's Shadow,{},{}\nMono-Green Eldrazi Tron,{},{}"


def report_on(grid, **options):
    request = core.Game3Request(grid=core.Source.of(grid), **options)
    return describe(request, core.answer(request))


@pytest.mark.parametrize("format", ["game", "duo", "conquest", "lhs"])
@pytest.mark.parametrize("read", [None, "Azorius Control 70"])
@pytest.mark.parametrize("cells", [(56, 53, 39, 57), ("12-8", "9-11", "7-13", "14-6")])
def test_a_two_by_two_summary_shows_the_grid_in_500_characters(format, read, cells):
    report = report_on(LONG_NAMES.format(*cells), format=format, read=read)
    assert len("\n".join([report.headline, *map(markdown, report.blocks)])) <= 500
    (table,) = [block for block in report.blocks if isinstance(block, Table)]
    assert [cell for row in table.rows for cell in row[1:]] == list(map(str, cells))
    assert report.details and not report.doubts


@pytest.mark.parametrize(("read", "headline"), [("Sultai 90", "Play Blue"), ("Esper 90", "Play WW")])
def test_the_headline_answers_a_read(read, headline):
    assert {report_on(EXAMPLE_GRID, read=read, seed=seed).headline for seed in range(10)} == {
        f"{headline} on your read."
    }


def test_a_larger_grid_is_one_picture_with_its_table_in_the_details():
    report = report_on(square_grid(4))
    assert [type(block) for block in report.blocks if isinstance(block, Chart | Table)] == [Chart]
    assert any(isinstance(block, Table) for block in report.details)


def test_a_matchup_with_no_data_is_a_doubt():
    assert report_on("X Y; A 60 ?; B 45 55").doubts == ["Assumed 50% where there is no data: A against Y."]
