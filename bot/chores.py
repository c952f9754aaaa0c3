"""Unasked, the bot follows the card pool, fetches cards and combos, closes events, and sweeps the store."""

from collections.abc import Awaitable
from pathlib import Path

from discord.ext import tasks

from bot import downloads, scryfall, spellbook
from bot.chat.bot_base import BotBase
from bot.faults import UnavailableError, log, log_bug
from bot.features.events.post import show_passed_deadlines
from bot.workers import jobs
from core.cards.bulk import import_cards
from core.cards.pool import NEXT_POOL_FILE, POOL_FILE
from core.cards.spellbook import import_combos
from core.dispatch import switch_to_next_pool
from core.errors import InputError
from core.files.atomic import file_version
from core.progress import no_progress

NEVER_READ = (-1, -1, -1)


class Chores:
    def __init__(self, bot: BotBase, data: Path) -> None:
        self._bot = bot
        self._data = data
        self._pool_version: tuple[int, int, int] | None = NEVER_READ

    def start(self) -> None:
        self.every_minute.start()
        if self._bot.config.is_lead_process:
            self.every_hour.start()
            self.every_few_seconds.start()

    def stop(self) -> None:
        self.every_minute.cancel()
        self.every_hour.cancel()
        self.every_few_seconds.cancel()

    @tasks.loop(seconds=20)
    async def every_few_seconds(self) -> None:
        await _run_logging_failures(show_passed_deadlines(self._bot))

    @tasks.loop(minutes=1)
    async def every_minute(self) -> None:
        await _run_logging_failures(self.follow_pool())

    @tasks.loop(hours=1)
    async def every_hour(self) -> None:
        await _run_logging_failures(self._bot.store.sweep())
        if self._bot.config.update_cards:
            await _run_logging_failures(self.refresh_cards())
            await _run_logging_failures(self.refresh_combos())

    async def follow_pool(self) -> None:
        """Catch up with a new pool file, whichever process wrote it."""
        version = file_version(self._data / POOL_FILE)
        if version != self._pool_version:
            self._bot.suggestions = await self._bot.workers.chore(jobs.suggestions, self._data)
            self._pool_version = version
            if version:
                await self._bot.workers.warm()
                log.info("The workers are warm.")

    async def refresh_cards(self) -> None:
        workers = self._bot.workers
        if scryfall.fetch_is_due(self._data, await workers.chore(jobs.has_full_pool, self._data)):
            log.info("Fetching Scryfall's cards. Commands are answered meanwhile.")
            async with scryfall.bulk_files(self._data) as (cards, tags):
                imported = await workers.chore(
                    import_cards, self._data, cards, tags, no_progress, downloads.LEAST_SHARE, NEXT_POOL_FILE
                )
                await workers.chore(switch_to_next_pool, self._data)
            log.info(imported.summary)
            if imported.warning:
                log.warning(imported.warning)
            await self.follow_pool()

    async def refresh_combos(self) -> None:
        workers = self._bot.workers
        if spellbook.fetch_is_due(self._data, await workers.chore(jobs.has_combos, self._data)):
            log.info("Fetching Commander Spellbook's combos. Commands are answered meanwhile.")
            async with spellbook.variants_file(self._data) as variants:
                log.info(await workers.chore(import_combos, self._data, variants, no_progress, downloads.LEAST_SHARE))


async def _run_logging_failures(chore: Awaitable[None]) -> None:
    """Run a chore and log any exception, which would otherwise end its loop for good."""
    try:
        await chore
    except (InputError, UnavailableError) as error:
        log.warning("A chore failed, and will be tried again: %s", error)
    except Exception as error:
        log_bug(error)
