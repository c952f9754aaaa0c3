"""The real process under a tournament's load, against a stand-in for Discord: python -m tests.bench.load"""

import asyncio
import gzip
import os
import random
import shutil
import tempfile
import time
from pathlib import Path

import numpy as np

from bot.store.actor import Actor
from bot.store.database import Database
from bot.store.store import Store
from bot.store.stored_replies import StoredReply
from core import DeckRequest, Source, limits
from core.cards.leaders import can_lead
from core.cards.pool import POOL_FILE
from core.context import Context
from core.formats.commanders import leaders
from core.requests.examples import BREW
from tests.bench.fields import hand_from, near_identical_lines, tournament_lines
from tests.shared_data import CARDS, TAGS, full_data_folder
from tests.stand_ins.loopback import discord_on_loopback
from tests.stand_ins.process import connected
from tests.stand_ins.scryfall import scryfall_on_loopback

MIX = {"game3": 200, "counts": 150, "list": 75, "brew": 50, "dedup": 25}
USERS, ROUND_SECONDS = 200, 10
LATER_COMMANDS, LATER_AT_ONCE = 5_000, 8
LONG_BREW = {
    "commander": "Kenrith, the Returned King",
    "budget": 30.0,
    "alternatives": 5,
    "rules": "include Mana Vault; include Ancient Tomb; 40+ t:creature cost 5; 0-20 t:creature cost 500",
}


class Players:
    def __init__(self, discord, pool):
        self.discord, self.dice, self.lists = discord, random.Random(1), tournament_lines()
        self.commanders = [card.name for card in leaders(pool) if can_lead(card) and (card.usd or 99) < 10]

    def send(self, kind, user):
        dice, line = self.dice, self.dice.choice(self.lists)
        name, options = {
            "game3": lambda: ("game3", {"grid": "X Y; A {} {}; B {} {}".format(*dice.choices(range(30, 70), k=4))}),
            "counts": lambda: ("mull", {"hand": f"{dice.randint(0, 7)} lands"}),
            "list": lambda: ("mull", {"hand": hand_from(line, dice), "deck_file": ("deck.json", line)}),
            "brew": lambda: ("brew", {"commander": dice.choice(self.commanders), "budget": dice.choice([50.0, 200.0])}),
            "dedup": lambda: ("dedup", {"file": ("event.jsonl", b"\n".join(dice.sample(self.lists, 300)))}),
        }[kind]()
        return self.discord.command(user, name, **options)

    def mixed(self, count):
        return self.dice.sample(list(MIX), count, counts=[share * count // sum(MIX.values()) for share in MIX.values()])

    async def steadily(self, count):
        kinds = self.mixed(count)

        async def ask():
            while kinds:
                await (await self.send(kinds.pop(), 1 + len(kinds) % USERS)).answer()

        await asyncio.gather(*(ask() for _ in range(LATER_AT_ONCE)))


def megabytes(bot):
    return sum(member.memory_full_info().pss for member in bot.family) / 1e6


async def rounds_end(players, lag_file):
    start, sent = time.monotonic(), []
    for at, kind in enumerate(kinds := players.mixed(sum(MIX.values()))):
        await asyncio.sleep(start + ROUND_SECONDS * at / len(kinds) - time.monotonic())
        sent.append(await players.send(kind, players.dice.randint(1, USERS)))
    texts = [await each.answer(120) for each in sent]
    ticks = np.loadtxt(lag_file.read_text().splitlines()[:-1])
    print(
        f"A round's end: {len(texts)} answered, {np.mean(['is busy' in text for text in texts]):.1%} told busy, "
        f"{sum('went wrong' in text for text in texts)} faults; acknowledged within "
        f"{max(each.acknowledged for each in sent):.1f} s, "
        f"answered within {max(each.answered for each in sent):.1f} s; "
        f"loop lag p99 {1000 * np.percentile(ticks[ticks[:, 0] > start, 1], 99):.0f} ms"
    )


async def beside_large_dedups(players):
    largest = ("lists.jsonl.gz", gzip.compress(b"\n".join(near_identical_lines(limits.DEDUP_LISTS)), 1))
    heavy, seconds = [await players.discord.command(user, "dedup", file=largest) for user in (1, 2)], []
    while not all(each.done.is_set() for each in heavy):
        await (quick := await players.send("game3", 3)).answer()
        seconds.append(quick.answered)
        await asyncio.sleep(0.1)
    print(
        f"/game3 beside two dedups of {limits.DEDUP_LISTS:,}: p95 {np.percentile(seconds, 95):.3f} s; "
        f"they took {max(each.answered for each in heavy):.0f} s and said {heavy[0].text.splitlines()[0]}"
    )


async def another_user(players, situation):
    """Time one user's small jobs, and then their brew."""
    discord, user = players.discord, USERS + 1
    small = [
        ("deck", {"lists": "4 Lightning Bolt; 20 Mountain"}),
        ("saved add", {"name": "Burn", "kind": "deck", "text": "4 Lightning Bolt; 20 Mountain", "replace": True}),
        ("mull", {"hand": hand_from(players.lists[0], players.dice), "deck_file": ("deck.json", players.lists[0])}),
    ]
    times = []
    for name, options in [*small, ("brew", BREW.options | {"budget": 75.0})]:
        await (exchange := await discord.command(user, name, **options)).answer(120)
        times.append(f"/{name} {exchange.answered:.2f} s")
    print(f"{situation}: {', '.join(times)} (targets: 0.5 s, and 3 s for the brew)")


async def behind_long_brews(players):
    brews = [await players.discord.command(1, "brew", **LONG_BREW) for _ in range(limits.JOBS_PER_USER)]
    await asyncio.sleep(0.5)
    await another_user(players, "Behind one user's two long brews")
    outlasted = not any(brew.done.is_set() for brew in brews)
    for brew in brews:
        await brew.answer(180)
    print(f"  Those took {brews[0].answered:.0f} s and {brews[1].answered:.0f} s, and outlasted it: {outlasted}")


async def behind_chores(data):
    """Start with a day-old pool, so that warm-up and a refresh run together."""
    os.utime(data / POOL_FILE, (0, 0))
    async with discord_on_loopback() as discord, scryfall_on_loopback() as scryfall:
        scryfall.files = {"default_cards": CARDS.read_bytes(), "oracle_tags": TAGS.read_bytes()}
        players = Players(discord, Context(data).cards)
        async with connected(discord, data, scryfall=scryfall, heavy_workers=2) as bot:
            await bot.says("Fetching Scryfall's cards")
            await asyncio.sleep(2)
            await another_user(players, "Behind warm-up and a refresh")
            print(f"  Still warming: {'are warm' not in bot.output}; still refreshing: {'Imported' not in bot.output}")


async def largest_export(data):
    """Export the most that one user's stored replies can hold."""
    store, lists = Store(await Database.open(data)), b"\n".join(tournament_lines())[: limits.REPLY_BYTES - 1_000]
    for _ in range(limits.REPLIES_PER_USER):
        await store.replies.add(Actor(1), StoredReply(DeckRequest(lists=(Source("", lists),)), [], True), hidden=True)
    await store.database.close()
    async with discord_on_loopback() as discord, connected(discord, data) as bot:
        before = most = bot.gateway.memory_info().rss
        export = await discord.command(1, "saved export")
        while len(export.texts) < limits.EXPORT_MESSAGES and (not export.text or "More follows" in export.text):
            most = max(most, bot.gateway.memory_info().rss)
            await asyncio.sleep(0.01)
        print(
            f"Exporting {limits.REPLIES_PER_USER} replies of {len(lists) / 1e6:.1f} MB: {len(export.texts)} parts in "
            f"{export.answered:.0f} s; the gateway went from {before / 1e6:.0f} MB to at most {most / 1e6:.0f} MB"
        )


async def main():
    with tempfile.TemporaryDirectory() as folder:
        data, lag_file = Path(folder), Path(folder, "lag")
        shutil.copy(full_data_folder() / POOL_FILE, data)
        async with (
            discord_on_loopback() as discord,
            connected(discord, data, lag_file=lag_file, heavy_workers=2) as bot,
        ):
            players = Players(discord, Context(data).cards)
            await players.steadily(100)
            await rounds_end(players, lag_file)
            print(f"Memory with three warm workers: {megabytes(bot):.0f} MB")
            start = time.monotonic()
            await players.steadily(LATER_COMMANDS)
            rate = LATER_COMMANDS / (time.monotonic() - start)
            print(f"After {LATER_COMMANDS:,} more commands, at {rate:.0f} a second: {megabytes(bot):.0f} MB")
            await beside_large_dedups(players)
            print(f"After those: {megabytes(bot):.0f} MB")
            await behind_long_brews(players)
        await behind_chores(data)
    with tempfile.TemporaryDirectory() as folder:
        await largest_export(Path(folder))


if __name__ == "__main__":
    asyncio.run(main())
