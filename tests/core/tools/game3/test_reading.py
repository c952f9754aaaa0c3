"""An event file stands in for a grid."""

import gzip
import io
import json
import subprocess
import sys
import zipfile
from importlib.resources import files

import pytest

import core
from core import Source
from core.dispatch import describe
from core.reporting.report import Ask, Save
from core.requests import GridRequest, MetaRequest
from core.requests.options import with_changes

EVENT = Source("event.json", files("core.requests").joinpath("made-up-event.json").read_bytes())


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(f"{name}.json", content)
    return Source("events.zip", data.getvalue())


@pytest.fixture(scope="module")
def meta():
    return core.answer(MetaRequest(lists=(EVENT,))).to_dict()


@pytest.mark.parametrize("source", [EVENT, Source("e.json.gz", gzip.compress(EVENT.data)), zipped(one=EVENT.data)])
def test_an_event_gives_the_grid_that_meta_finds(source, meta):
    grid = core.answer(core.Game3Request(grid=source)).grid
    assert grid == {deck: pytest.approx(row) for deck, row in meta["grid"].items()}


def test_raw_uses_the_records_and_the_events_in_a_zip_add_up(meta):
    mine, theirs = list(meta["grid"])[:2]
    wins, losses = meta["records"][mine][theirs]
    both = zipped(one=EVENT.data, two=EVENT.data + b"\n")
    result = core.answer(core.Game3Request(grid=both, mine=mine, theirs=theirs, raw=True))
    assert result.value == pytest.approx(wins / (wins + losses))
    assert result.workings.chosen.cells[0][0][:2] == (2 * wins, 2 * losses)


def test_the_field_is_even_until_the_events_own_is_asked_for(meta):
    shares = {each["name"]: each["share"] for each in meta["archetypes"]}
    expected = {
        deck: sum(row[other] * share for other, share in shares.items()) / sum(shares.values())
        for deck, row in meta["grid"].items()
    }
    even = core.LineupRequest(grid=EVENT, size=1, top=99)
    report = describe(even, core.answer(even))
    assert any("equally popular" in doubt for doubt in report.doubts)
    (button,) = [each for each in report.follow_ups if isinstance(each, Ask)]
    for changes in ({"field": "Event"}, button.changes | report.exports):
        lineups = core.answer(with_changes(even, changes)).lineups
        assert {each.decks[0]: each.value for each in lineups} == pytest.approx(expected)


def test_an_event_is_saved_as_its_grid(meta):
    request = GridRequest(grid=EVENT)
    (save,) = [each for each in describe(request, core.answer(request)).follow_ups if isinstance(each, Save)]
    saved = core.answer(core.Game3Request(grid=Source.of(save.text))).grid
    assert saved == {deck: pytest.approx(row, abs=0.0005) for deck, row in meta["grid"].items()}


def test_an_event_with_no_results_is_refused():
    lists_only = {key: [] if key.lower() == "rounds" else each for key, each in json.loads(EVENT.data).items()}
    with pytest.raises(core.InputError, match="no results"):
        core.answer(core.Game3Request(grid=Source.of(json.dumps(lists_only))))


@pytest.mark.parametrize("kind", [GridRequest, core.Game3Request, core.LineupRequest])
def test_a_large_event_is_a_heavy_job(kind):
    assert kind(grid=Source("e.json", bytes(70_000))).heavy
    assert kind(grid=Source("e.json.gz", b"\x1f\x8b" + bytes(10_000))).heavy


def test_an_ordinary_grid_loads_nothing_for_events():
    program = (
        "import core, sys; core.answer(core.Game3Request(grid=core.Source.of('X Y; A 60 40; B 45 55')));"
        "sys.exit('core.metagame' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
