"""`deckhand run`, talking to stand-ins.

python -m tests.stand_ins.rerouted DISCORD_URL SCRYFALL_URL SPELLBOOK_URL LAG_FILE
"""

import asyncio
import sys
import time
from pathlib import Path

TICK_SECONDS = 0.01


async def record_lag(path):
    """Write a line for each tick: when it was, and how late the event loop woke for it."""
    with path.open("w", buffering=1) as file:
        while True:
            due = time.monotonic() + TICK_SECONDS
            await asyncio.sleep(TICK_SECONDS)
            file.write(f"{due} {time.monotonic() - due}\n")


def main():
    # Imported here, since every worker imports this module, and the real ones have no use for discord.py.
    import discord
    import yarl

    from bot import cli, scryfall, spellbook
    from bot.app import Deckhand

    discord_url, scryfall.BULK_INDEX, spellbook.VARIANTS, lag_file = sys.argv[1:]
    discord.http.Route.BASE = f"{discord_url}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(discord_url)

    async def before_identify_hook(bot, shard_id, *, initial=False):
        if lag_file and initial:
            bot.lag_recorder = asyncio.create_task(record_lag(Path(lag_file)))

    Deckhand.before_identify_hook = before_identify_hook  # The library's own only waits out a rate limit.
    sys.argv[1:] = ["run"]
    cli.main()


if __name__ == "__main__":
    main()
