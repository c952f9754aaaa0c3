"""The real process under a tournament's load, against a stand-in for Discord: python -m tests.bench.load [COUNT]

COUNT is the number of commands after which memory is measured again. A small one makes a short run.
"""

import asyncio
import gzip
import math
import os
import shutil
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from bot.store.actor import Actor
from bot.store.database import Database
from bot.store.store import Store
from bot.store.stored_replies import StoredReply
from core import DeckRequest, Source, limits
from core.cards.combos import COMBOS_FILE
from core.cards.pool import POOL_FILE
from core.context import Context
from core.requests.examples import BREW
from tests.bench.fields import hand_from, near_identical_lines, tournament_lines
from tests.bench.players import MIX, PATIENCE_SECONDS, USERS, Players
from tests.shared_data import CARDS, TAGS, full_data_folder
from tests.stand_ins.loopback import discord_on_loopback
from tests.stand_ins.process import connected, until
from tests.stand_ins.scryfall import scryfall_on_loopback

ROUND_SECONDS = 10
LATER_COMMANDS = 5_000
LONG_BREW = {
    "commander": "Kenrith, the Returned King",
    "budget": 30.0,
    "alternatives": 5,
    "rules": "include Mana Vault; include Ancient Tomb; 40+ t:creature cost 5; 0-20 t:creature cost 500",
}


def megabytes(bot):
    """The proportional set size of each of the bot's processes, in which shared memory counts once."""
    return [round(member.memory_full_info().pss / 1e6) for member in bot.family]


async def with_memory(bot, work):
    """Await some work, and return its result with the most megabytes that the bot held meanwhile."""
    task, most = asyncio.ensure_future(work), 0
    while not task.done():
        with suppress(psutil.NoSuchProcess):
            most = max(most, sum(await asyncio.to_thread(megabytes, bot)))
        await asyncio.wait([task], timeout=2)
    return task.result(), most


def outcomes(exchanges):
    texts = [each.texts[0] for each in exchanges if each.texts]
    busy, faults = (sum(words in text for text in texts) for words in ("is busy", "went wrong"))
    refusals = Counter(text[:80] for text in texts if text.startswith("⚠️") and "is busy" not in text)
    return (
        f"{len(exchanges) - len(texts)} of {len(exchanges):,} lost (target: 0), "
        f"{busy / len(exchanges):.1%} told busy (5%), {faults} faults, {refusals.total() - faults} refused as input"
        + "".join(f"\n  {count} times: {text!r}" for text, count in refusals.most_common(3))
    )


async def rounds_end(players, lag_file):
    start, playing = time.monotonic(), []
    for at, kind in enumerate(kinds := players.mixed(sum(MIX.values()))):
        await asyncio.sleep(start + ROUND_SECONDS * at / len(kinds) - time.monotonic())
        playing.append(asyncio.create_task(players.play(kind, players.dice.randint(1, USERS))))
    by_kind = defaultdict(list)
    for kind, exchanges in zip(kinds, await asyncio.gather(*playing), strict=True):
        by_kind[kind] += exchanges
    sent = [each for exchanges in by_kind.values() for each in exchanges]
    slowest = {kind: max(each.answered or math.inf for each in by_kind[kind]) for kind in MIX}
    ticks = np.loadtxt(lag_file.read_text().splitlines()[:-1])
    print(f"A round's end, {len(kinds)} commands and the presses of Keep: {outcomes(sent)}")
    print(
        f"  Acknowledged within {max(each.acknowledged or math.inf for each in sent):.1f} s (target: 3 s), "
        f"answered within {max(slowest.values()):.1f} s (45 s); "
        f"loop lag p99 {1000 * np.percentile(ticks[ticks[:, 0] > start, 1], 99):.0f} ms (100 ms)"
    )
    print("  The slowest of each kind:", ", ".join(f"{kind} {seconds:.1f} s" for kind, seconds in slowest.items()))


async def long_day(players, bot, count):
    before, start = megabytes(bot), time.monotonic()
    print(f"Memory with three warm workers: {sum(before)} MB (target: 800 MB), by process {before}")
    sent, most = await with_memory(bot, players.steadily(count))
    rate, after = count / (time.monotonic() - start), megabytes(bot)
    print(f"{count:,} more commands, at {rate:.0f} a second: {outcomes(sent)}")
    print(
        f"  Memory after them: {sum(after)} MB, {sum(after) / sum(before) - 1:+.1%} (target: 10%), "
        f"by process {after}; at most {most} MB on the way"
    )


async def beside_large_dedups(players):
    largest = ("lists.jsonl.gz", gzip.compress(b"\n".join(near_identical_lines(limits.DEDUP_LISTS)), 1))
    heavy, seconds = [await players.discord.command(user, "dedup", file=largest) for user in (1, 2)], []
    while not all(each.done.is_set() for each in heavy):
        await (quick := await players.game3(3)).answer()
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
    jobs = {f"/{name}": partial(discord.command, user, name, **options) for name, options in small}
    jobs["Submit"] = partial(players.submission, user)
    jobs["/brew"] = partial(discord.command, user, "brew", **BREW.options | {"budget": 75.0})
    times = []
    for name, send in jobs.items():
        await (exchange := await send()).answer(120)
        times.append(f"{name} {exchange.answered:.2f} s")
    print(f"{situation}: {', '.join(times)} (targets: 0.5 s, and 3 s for the brew)")


async def behind_long_brews(players):
    brews = [await players.discord.command(1, "brew", **LONG_BREW) for _ in range(limits.JOBS_PER_USER)]
    await asyncio.sleep(0.5)
    await another_user(players, "Behind one user's two long brews")
    outlasted = not any(brew.done.is_set() for brew in brews)
    for brew in brews:
        await brew.answer(180)
    print(f"  Those took {brews[0].answered:.0f} s and {brews[1].answered:.0f} s, and outlasted it: {outlasted}")


def one_card_fewer():
    """Another file of cards than the pool was made from, so that nothing derived from the pool fits the new one."""
    rows = gzip.decompress(CARDS.read_bytes()).splitlines()
    return gzip.compress(b"\n".join(row for row in rows if b'"Storm Crow"' not in row), 1)


async def behind_chores(data):
    """Start with a day-old pool, so that warm-up and a refresh run together."""
    os.utime(data / POOL_FILE, (0, 0))
    async with discord_on_loopback() as discord, scryfall_on_loopback() as scryfall:
        scryfall.files = {"default_cards": one_card_fewer(), "oracle_tags": TAGS.read_bytes()}
        players = Players(discord, Context(full_data_folder()).cards)
        async with connected(discord, data, scryfall=scryfall, heavy_workers=2) as bot:
            await bot.says("Fetching Scryfall's cards")
            await players.open_event()
            await asyncio.sleep(2)
            await another_user(players, "Behind warm-up and a refresh")
            print(f"  Still warming: {'are warm' not in bot.output}; still refreshing: {'Imported' not in bot.output}")
            _, most = await with_memory(bot, until(lambda: "Imported" in bot.output, PATIENCE_SECONDS))
            print(f"  Memory during the refresh: at most {most} MB")
            await another_user(players, "Just after the new cards have come into use")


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


async def main(later_commands=LATER_COMMANDS):
    with tempfile.TemporaryDirectory() as folder:
        data, lag_file = Path(folder), Path(folder, "lag")
        for name in (POOL_FILE, COMBOS_FILE):
            shutil.copy(full_data_folder() / name, data)
        async with discord_on_loopback() as discord:
            players = Players(discord, Context(full_data_folder()).cards)
            async with connected(discord, data, lag_file=lag_file, heavy_workers=2) as bot:
                await bot.says("are warm")
                await players.open_event()
                await players.steadily(100)
                _, most = await with_memory(bot, rounds_end(players, lag_file))
                print(f"  Memory meanwhile: at most {most} MB")
                await long_day(players, bot, later_commands)
                await beside_large_dedups(players)
                print(f"  Memory after those: {sum(megabytes(bot))} MB")
                await behind_long_brews(players)
        await behind_chores(data)
    with tempfile.TemporaryDirectory() as folder:
        await largest_export(Path(folder))


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
