import asyncio
import errno
import gzip
import os
import time

import pytest

from bot import spellbook
from bot.downloads import DAY
from bot.faults import UnavailableError
from bot.scryfall import STAMP_FILE, fetch_is_due
from bot.terminal.cards import update
from core.cards.combos import COMBOS_FILE
from core.cards.pool import POOL_FILE, open_pool
from tests.stand_ins.scryfall import legends

KEPT_FILES = {POOL_FILE, STAMP_FILE, COMBOS_FILE, spellbook.STAMP_FILE, "derived"}
FIVE = legends("Ann", "Ben", "Cat", "Dan", "Eve")


async def updating(data, force=True):
    await asyncio.to_thread(update, data, force)


def names(data):
    return [card.name for card in open_pool(data / POOL_FILE).cards]


@pytest.fixture
async def data(scryfall, tmp_path):
    """A data folder with a good pool, which a faulty download must leave as it is."""
    scryfall.files["default_cards"] = FIVE
    await updating(tmp_path)
    return tmp_path


async def test_an_update_builds_the_pool_and_says_who_is_calling(scryfall, tmp_path, capsys):
    await updating(tmp_path)
    assert names(tmp_path) == ["Marsh Queen", "Pond King"]
    assert "Imported 2 cards and 1 tags" in capsys.readouterr().out
    assert all(
        each.headers["User-Agent"].startswith("Deckhand/") and each.headers["Accept"] for each in scryfall.requests
    )
    assert {path.name for path in tmp_path.iterdir()} == KEPT_FILES


@pytest.mark.parametrize("name", ["default_cards", "oracle_tags"])
@pytest.mark.parametrize("content", [b"", gzip.compress(b""), FIVE[:-20], b"<html>Sorry</html>"], ids=len)
async def test_an_empty_or_cut_off_file_leaves_the_old_pool(scryfall, data, name, content):
    before = (data / POOL_FILE).read_bytes()
    scryfall.files[name] = content
    with pytest.raises(UnavailableError, match="pool is unchanged"):
        await updating(data)
    assert (data / POOL_FILE).read_bytes() == before
    assert {path.name for path in data.iterdir()} == KEPT_FILES


async def test_a_file_that_lost_most_of_its_cards_is_not_believed(scryfall, data):
    scryfall.files["default_cards"] = legends("Ann")
    with pytest.raises(UnavailableError, match="only 1 cards, against 5"):
        await updating(data)
    assert len(names(data)) == 5


async def test_a_broken_connection_leaves_the_old_pool(scryfall, data):
    scryfall.drops = True
    with pytest.raises(UnavailableError, match="Could not fetch"):
        await updating(data)
    assert len(names(data)) == 5


async def test_a_429_is_waited_out_but_not_for_ever(scryfall, tmp_path):
    scryfall.refusals = [429] * 3
    with pytest.raises(UnavailableError, match="429"):
        await updating(tmp_path)
    scryfall.refusals = [429] * 2
    await updating(tmp_path)
    assert len(names(tmp_path)) == 2


async def test_a_full_disk_leaves_the_old_pool(scryfall, data, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    scryfall.files["default_cards"] = legends(*"ABCDEF")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        await updating(data)
    assert len(names(data)) == 5
    assert {path.name for path in data.iterdir()} == KEPT_FILES


async def test_it_fetches_once_a_day(scryfall, data):
    scryfall.requests.clear()
    await updating(data, force=False)
    assert not scryfall.requests and not fetch_is_due(data, has_pool=True)
    for name in (POOL_FILE, STAMP_FILE):
        os.utime(data / name, (0, time.time() - DAY))
    await updating(data, force=False)
    assert len(scryfall.requests) == 3


async def test_what_a_killed_process_left_half_written_is_cleared_away(scryfall, tmp_path):
    old, in_use = tmp_path / "partial-old", tmp_path / "partial-new"
    old.mkdir(), in_use.mkdir()
    os.utime(old, (0, time.time() - DAY))
    await updating(tmp_path)
    assert in_use.exists() and not old.exists()
