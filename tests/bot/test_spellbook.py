"""Fetching combos, from the terminal and as a chore, against a stand-in that fails in each way."""

import asyncio
import gzip
import logging
import os
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot import scryfall as scryfall_client
from bot.chores import Chores
from bot.downloads import DAY, HOUR
from bot.spellbook import STAMP_FILE, WEEK, fetch_is_due
from bot.terminal.cards import update
from core import limits
from core.cards.combos import COMBOS_FILE
from core.cards.pool import POOL_FILE
from core.context import Context
from tests.stand_ins.scryfall import legends
from tests.stand_ins.spellbook import variant, variants_json

FIVE = variants_json([variant(number, "Pond King", f"Toad {number}") for number in range(5)])


async def updating(data, force=True):
    await asyncio.to_thread(update, data, force)


def make_old(path, seconds):
    os.utime(path, (0, time.time() - seconds))


@pytest.fixture
def spellbook(scryfall):
    scryfall.spellbook.body = gzip.compress(FIVE)
    return scryfall.spellbook


@pytest.fixture
async def data(spellbook, tmp_path):
    """A data folder with five combos, which a faulty download must leave as they are."""
    await updating(tmp_path)
    spellbook.requests.clear()
    return tmp_path


@pytest.mark.parametrize(
    ("body", "headers"),
    [(gzip.compress(FIVE), {"Content-Encoding": "gzip"}), (gzip.compress(FIVE), {}), (FIVE, {})],
    ids=["encoded", "packed", "already unpacked"],
)
async def test_an_update_gets_the_combos_and_says_who_is_calling(spellbook, tmp_path, capsys, body, headers):
    spellbook.body, spellbook.headers = body, headers
    await updating(tmp_path)
    assert len(Context(tmp_path).combos) == 5
    assert "Imported 5 combos" in capsys.readouterr().out
    assert [request.headers["User-Agent"].partition("/")[0] for request in spellbook.requests] == ["Deckhand"]


FAULTS = {
    "empty": {"body": b""},
    "empty once unpacked": {"body": gzip.compress(b"")},
    "no variants": {"body": gzip.compress(variants_json([]))},
    "most are gone": {"body": gzip.compress(variants_json([variant(1, "A", "B")]))},
    "cut off packed": {"body": gzip.compress(FIVE)[:-4]},
    "cut off unpacked": {"body": FIVE[:-5], "headers": {}},
    "a web page": {"body": b"<html>Sorry</html>", "headers": {}},
    "broken connection": {"drops": True},
    "server error": {"refusals": [503]},
    "rate limit for ever": {"refusals": [429] * 3},
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_any_failure_keeps_the_old_combos_and_leaves_nothing_behind(spellbook, data, capsys, fault):
    before, files = (data / COMBOS_FILE).stat(), set(data.iterdir())
    vars(spellbook).update(FAULTS[fault])
    await updating(data)
    assert "unchanged" in capsys.readouterr().err
    assert (data / COMBOS_FILE).stat().st_mtime_ns == before.st_mtime_ns
    assert set(data.iterdir()) == files


async def test_a_download_past_the_limit_is_stopped(spellbook, data, capsys, monkeypatch):
    monkeypatch.setattr(limits, "BULK_FILE_BYTES", 500)
    spellbook.body = FIVE
    await updating(data)
    assert "over the limit" in capsys.readouterr().err


async def test_a_429_is_waited_out(spellbook, tmp_path):
    spellbook.refusals = [429] * 2
    await updating(tmp_path)
    assert len(Context(tmp_path).combos) == 5


async def test_it_fetches_once_a_week_and_waits_a_day_after_a_faulty_file(spellbook, data):
    for name in (COMBOS_FILE, STAMP_FILE):
        make_old(data / name, WEEK - HOUR)
    await updating(data, force=False)
    assert not spellbook.requests

    make_old(data / COMBOS_FILE, WEEK)
    spellbook.body = b""
    await updating(data, force=False)
    assert len(spellbook.requests) == 1 and not fetch_is_due(data, has_combos=True)
    make_old(data / STAMP_FILE, DAY)
    assert fetch_is_due(data, has_combos=True)


def chores_in_this_process(data):
    async def chore(job, *args):
        return job(*args)

    async def nothing():
        pass

    workers, store = SimpleNamespace(chore=chore, warm=nothing), SimpleNamespace(sweep=nothing)
    chores = Chores(SimpleNamespace(workers=workers, store=store, config=SimpleNamespace(update_cards=True)), data)
    chores.follow_pool = nothing
    return chores


async def test_the_first_releases_pool_is_replaced_at_once_however_new_it_is(scryfall, spellbook, tmp_path, caplog):
    (tmp_path / scryfall_client.STAMP_FILE).touch()
    make_old(tmp_path / scryfall_client.STAMP_FILE, 60)
    shutil.copy(Path(__file__).parent / "fixtures/cards-format-1.msgpack", tmp_path / POOL_FILE)
    scryfall.files["default_cards"] = legends(*(f"Frog {number}" for number in range(75)))
    chores = chores_in_this_process(tmp_path)
    await chores.every_hour()
    assert Context(tmp_path).cards.knows_formats and len(Context(tmp_path).combos) == 5
    assert any(each.levelno == logging.WARNING and "tags that are missing" in each.message for each in caplog.records)

    await chores.every_hour()
    assert (len(scryfall.requests), len(spellbook.requests)) == (3, 1)


async def test_the_chore_gets_combos_though_scryfall_is_down(scryfall, spellbook, tmp_path):
    scryfall.refusals = [503]
    await chores_in_this_process(tmp_path).every_hour()
    assert Context(tmp_path).cards.starter and len(Context(tmp_path).combos) == 5
