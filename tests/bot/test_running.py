"""Starting and stopping the real process."""

import os
import signal
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from bot.store.database import DATABASE_FILE
from core.cards.pool import POOL_FILE
from core.requests.game3 import EXAMPLE_GRID
from tests.stand_ins.loopback import TOKEN
from tests.stand_ins.process import connected, is_alive, started, until
from tests.stand_ins.slow import SLOW_LINEUP

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and terminals")


async def test_a_wrong_token_or_none_gets_one_line_of_advice(discord, tmp_path):
    for token, advice in (("wrong.secret", "Discord refused the token"), ("", "There is no token")):
        async with started(discord, tmp_path, token=token) as bot:
            assert await bot.exit_code() == 2
            (line,) = bot.output.splitlines()
            assert advice in line and "Reset Token" in line and "secret" not in line


async def test_a_terminal_user_is_asked_for_the_token_once(discord, tmp_path):
    keyboard, terminal = os.openpty()
    async with started(discord, tmp_path, token="", stdin=terminal) as bot:
        await bot.says("Paste it here")
        os.write(keyboard, f"{TOKEN}\n".encode())
        await bot.says("https://discord.com/oauth2/authorize?client_id=900")
        assert TOKEN not in bot.output
    assert stat.S_IMODE((tmp_path / "token").stat().st_mode) == 0o600
    async with connected(discord, tmp_path, token="") as bot:
        assert "Paste" not in bot.output
    assert discord.syncs == 1, "the commands had not changed"


async def test_collecting_is_offered_only_in_servers(discord, tmp_path):
    async with connected(discord, tmp_path):
        contexts = {name: command["contexts"] for name, command in discord.commands.items()}
    assert contexts.pop("collect") == contexts.pop("Add list to my event") == [0]
    assert all(each == [0, 1, 2] for each in contexts.values())


async def test_a_refused_sync_is_explained_and_the_bot_serves_on(discord, tmp_path):
    discord.fail("sync", 403, code=50001)
    async with connected(discord, tmp_path) as bot:
        assert "not synced. Discord answered HTTP 403, code 50001: 'A fault'" in bot.output
        assert "network" not in bot.output
        assert "Play" in await discord.ask(1, "game3", grid=EXAMPLE_GRID)
    async with connected(discord, tmp_path):
        assert discord.syncs == 1, "a failed sync is not taken for done"


async def test_a_database_from_a_newer_version_is_refused_and_left_alone(discord, tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as database:
        database.execute("PRAGMA user_version = 99")
    before = (tmp_path / DATABASE_FILE).read_bytes()
    async with started(discord, tmp_path) as bot:
        assert await bot.exit_code() == 2
        assert "newer Deckhand" in bot.output and "Traceback" not in bot.output
    assert (tmp_path / DATABASE_FILE).read_bytes() == before


async def test_sigterm_finishes_what_it_can_and_tells_the_rest(discord, tmp_path):
    async with connected(discord, tmp_path, defer_seconds=0, shutdown_seconds=2) as bot:
        await discord.ask(1, "game3", grid=EXAMPLE_GRID)
        slow = [await discord.command(user, "lineup", **SLOW_LINEUP) for user in (1, 2)]
        quick = await discord.command(3, "game3", grid=EXAMPLE_GRID)
        await until(lambda: all(each.acknowledged for each in [*slow, quick]))
        family = bot.family
        bot.gateway.send_signal(signal.SIGTERM)
        assert await bot.exit_code() == 0
        assert "Play" in quick.text
        assert all("restarting" in each.text for each in slow)
        assert "Traceback" not in bot.output and "ERROR" not in bot.output
        await until(lambda: not any(map(is_alive, family)))


async def test_it_answers_with_workers_spawned_as_on_windows(discord, tmp_path):
    async with connected(discord, tmp_path, start_method="spawn") as bot:
        assert "Play" in await discord.ask(1, "game3", grid=EXAMPLE_GRID)
        assert "24 cards" in await discord.ask(1, "deck", lists="4 Lightning Bolt; 20 Mountain")
        assert not any("forkserver" in " ".join(member.cmdline()) for member in bot.family)


async def test_two_processes_share_one_data_folder_and_only_one_leads(discord, scryfall, tmp_path):
    settings = {"scryfall": scryfall, "shard_count": 2}
    async with connected(discord, tmp_path, shard_ids=[1], **settings) as follower:
        saved = await discord.ask(1, "saved add", server=1, name="Ours", kind="grid", text=EXAMPLE_GRID)
        assert "Saved Ours" in saved
        assert discord.syncs == 0 and not scryfall.requests
        async with connected(discord, tmp_path, shard_ids=[0], **settings) as leader:
            assert "Sultai" in await discord.ask(1, "game3", server=0, grid="Ours")
            at_once = [await discord.command(n, "game3", server=n % 2, grid=EXAMPLE_GRID) for n in range(1, 41)]
            for exchange in at_once:
                assert "Play" in await exchange.answer() and "storage" not in exchange.text
            await until((tmp_path / POOL_FILE).exists)
            assert "built-in" not in await discord.ask(1, "deck", server=1, lists="1 Pond King")
            assert discord.syncs == 1 and len(scryfall.requests) == 3
            assert "ERROR" not in leader.output + follower.output
