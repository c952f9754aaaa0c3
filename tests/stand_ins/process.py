"""The real bot as its own process, connected to the stand-ins on loopback."""

import asyncio
import json
import os
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from tests.shared_data import PROJECT
from tests.stand_ins.loopback import TOKEN

PATIENCE_SECONDS = 120


async def until(condition, seconds=PATIENCE_SECONDS):
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(0.02)
    return found


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Process:
    def __init__(self, process, output):
        self._process = process
        self._output = output
        self.gateway = psutil.Process(process.pid)

    @property
    def output(self):
        return self._output.read_text()

    @property
    def running(self):
        return self._process.returncode is None

    @property
    def family(self):
        """The gateway, the workers, and multiprocessing's helpers."""
        return [self.gateway, *self.gateway.children(recursive=True)]

    async def says(self, words):
        await until(lambda: words in self.output or not self.running)
        assert words in self.output, self.output

    async def exit_code(self):
        return await asyncio.wait_for(self._process.wait(), PATIENCE_SECONDS)

    async def kill(self):
        with suppress(psutil.NoSuchProcess):
            for member in self.family:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
        await self.exit_code()


@asynccontextmanager
async def started(
    discord, data, *, scryfall=None, token=TOKEN, stdin=asyncio.subprocess.DEVNULL, lag_file="", **config
):
    with tempfile.TemporaryDirectory() as folder, Path(folder, "output").open("w") as output:
        settings = {"update_cards": scryfall is not None, "heavy_workers": 1} | config
        lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
        Path(folder, "config.toml").write_text("\n".join(lines))
        variables = {"DECKHAND_DATA": str(data), "DISCORD_TOKEN": token, "PYTHONPATH": str(PROJECT)}
        card_data = [scryfall.index_url, scryfall.spellbook.url] if scryfall else [discord.url, discord.url]
        arguments = [discord.url, *card_data, str(lag_file)]
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-u", "-m", "tests.stand_ins.rerouted", *arguments),
            cwd=folder,
            env=os.environ | variables | {"no_proxy": "127.0.0.1", "PYTHONDONTWRITEBYTECODE": ""},
            stdin=stdin,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        process = Process(child, Path(output.name))
        try:
            yield process
        finally:
            await process.kill()


@asynccontextmanager
async def connected(discord, data, **settings):
    """A process that has logged in, and opened each of its shards."""
    before = list(discord.shards.values())
    async with started(discord, data, **settings) as process:
        await process.says("Logged in")
        wanted = len(settings.get("shard_ids", [0]))
        await until(lambda: sum(socket not in before for socket in discord.shards.values()) == wanted)
        yield process
