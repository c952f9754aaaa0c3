"""The real process, when the machine or Discord lets it down."""

import asyncio
import re
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.store.database import DATABASE_FILE
from bot.workers.queues import HEAVY_NICENESS
from core import limits
from core.cards.pool import POOL_FILE, open_pool
from core.requests.game3 import EXAMPLE_GRID
from tests.stand_ins.loopback import TOKEN
from tests.stand_ins.process import connected, is_alive, until
from tests.stand_ins.slow import SLOW_LINEUP

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses signals")
UNKNOWN_INTERACTION, UNKNOWN_MESSAGE = 10062, 10008
SECRET_LIST = "4 Secret Technology; 20 Mountain"
LARGE_FILE = ("deck.txt", SECRET_LIST.encode() + b"\n" * limits.QUICK_SIZE)


async def test_whatever_discord_answers_the_user_is_told_and_the_log_keeps_no_secret(discord, tmp_path):
    async with connected(discord, tmp_path, defer_seconds=0) as bot:
        for route, status in (("callback", 429), ("edit", 429), ("edit", 500)):
            discord.fail(route, status)
            assert "24 cards" in await discord.ask(1, "deck", lists=SECRET_LIST)

        discord.fail("edit", 404, UNKNOWN_MESSAGE)
        assert "24 cards" in await discord.ask(1, "deck", lists=SECRET_LIST), "a deleted reply is sent anew"

        discord.fail("upload", 500)
        failed = await discord.command(1, "deck", file=("mine.txt", SECRET_LIST.encode()))
        assert "upload it again" in await failed.answer() and failed.private

        discord.fail("edit", 400)
        assert "went wrong on our side" in await discord.ask(1, "deck", lists=SECRET_LIST)
        assert not any(fault.times for fault in discord.faults)

        discord.fail("callback", 404, UNKNOWN_INTERACTION, times=3)
        await discord.command(1, "deck", lists=SECRET_LIST)
        assert "try it again" in await asyncio.wait_for(discord.direct_messages.get(), 60)

        assert "Play" in await discord.ask(1, "game3", grid=EXAMPLE_GRID)
        assert "status=400" in bot.output
        assert "Secret" not in bot.output and TOKEN not in bot.output


async def test_a_worker_killed_mid_job_costs_only_that_job(discord, tmp_path):
    async with connected(discord, tmp_path, defer_seconds=0) as bot:
        await discord.ask(1, "deck", file=LARGE_FILE)
        (worker,) = [member for member in bot.family if member.nice() == bot.gateway.nice() + HEAVY_NICENESS]
        idle = worker.cpu_times().user
        doomed = await discord.command(1, "lineup", **SLOW_LINEUP)
        waiting = await discord.command(2, "deck", file=LARGE_FILE)
        await until(lambda: worker.cpu_times().user > idle + 0.2)
        assert "Play" in await discord.ask(3, "game3", grid=EXAMPLE_GRID), "a quick job does not wait"
        worker.kill()
        bug_id = re.search(r"Sorry, that went wrong on our side.* quote (\w+)", await doomed.answer())[1]
        assert f"Bug {bug_id}: A worker died during a job: signal 9" in bot.output
        assert "24 cards" in await waiting.answer()


async def test_kill_9_during_saves_loses_none_that_was_confirmed(discord, tmp_path):
    async with connected(discord, tmp_path) as bot:
        saves = {
            user: await discord.command(user, "saved add", name="Mine", kind="grid", text=EXAMPLE_GRID)
            for user in range(1, 201)
        }
        await saves[20].answer()
        family = bot.family
        bot.gateway.kill()
        await bot.exit_code()
        await until(lambda: not any(map(is_alive, family)))
    confirmed = {user for user, save in saves.items() if "Saved Mine" in save.text}
    assert 20 in confirmed

    async with connected(discord, tmp_path):
        assert "Sultai" in await discord.ask(max(confirmed), "game3", grid="Mine")
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert confirmed <= {owner for (owner,) in database.execute("SELECT owner FROM saved WHERE text != ''")}


async def test_it_answers_during_a_card_refresh_and_survives_kill_9_in_one(discord, scryfall, tmp_path):
    (tmp_path / POOL_FILE).write_bytes(b"damaged")
    scryfall.flowing.clear()
    async with connected(discord, tmp_path, scryfall=scryfall):
        await asyncio.wait_for(scryfall.halfway.wait(), 120)
        assert "built-in card pool" in await discord.ask(1, "deck", lists="4 Lightning Bolt")
    assert (tmp_path / POOL_FILE).read_bytes() == b"damaged", "half a download replaces nothing"

    scryfall.flowing.set()
    (tmp_path / "cards-fetched").unlink()  # As if half an hour had passed.
    async with connected(discord, tmp_path, scryfall=scryfall) as bot:
        await bot.says("Imported 2 cards")
        assert "built-in" not in await discord.ask(1, "deck", lists="1 Pond King")
    assert open_pool(tmp_path / POOL_FILE).find("Marsh Queen")
