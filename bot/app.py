"""This module puts the Discord bot's parts together, starts them and stops them."""

import asyncio
import hashlib
import pkgutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import discord
import msgspec
from discord import app_commands
from discord.ext import commands

import cogs
from bot.chat import follow_ups, routes  # noqa: F401 (importing follow_ups registers its routes)
from bot.chat.bot_base import BotBase, Interaction
from bot.chat.responder import DELIVERY_ERRORS, responding
from bot.chores import Chores
from bot.config import Config
from bot.faults import log, log_bug
from bot.store.database import Database
from bot.store.store import Store
from bot.workers.queues import Workers
from core.errors import InputError
from core.files.atomic import replace_file
from core.reporting.wording import clipped
from core.requests.suggestions import Suggestions

SYNCED_FILE = "commands-synced"
SYNC_RETRY_SECONDS = 900
APOLOGY_SECONDS = 5
PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)


def describe_failure(error: Exception) -> str:
    """Tell the operator why logging in or syncing failed. Neither sends anything that a user typed."""
    if isinstance(error, discord.HTTPException):
        advice = " The fault is on Discord's side." if isinstance(error, discord.DiscordServerError) else ""
        return f"Discord answered HTTP {error.status}, code {error.code}: {clipped(error.text, 1_000)!r}.{advice}"
    if isinstance(error, discord.ConnectionClosed):
        return f"Discord closed the connection with code {error.code}."
    return f"Discord cannot be reached ({type(error).__name__}). Check the network."


class Tree(app_commands.CommandTree[BotBase]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer for what goes wrong before a command's own guard is reached."""
        async with responding(interaction):
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise InputError("This command has changed. Reload Discord and try again.")
            raise error


class Deckhand(BotBase):
    def __init__(self, config: Config, data: Path) -> None:
        shards: dict[str, Any] = {"shard_count": config.shard_count, "shard_ids": config.shard_ids}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            **shards,
        )
        self.config = config
        self.data = data
        self.workers = Workers(config, data)
        self.chores = Chores(self, data)
        self.suggestions = Suggestions()
        self.stopping = False
        self.responding_tasks = set()
        self.lists_in_flight = {}
        self._sync_retries: asyncio.Task[None] | None = None
        self.post_locks = WeakValueDictionary()

    async def setup_hook(self) -> None:
        self.store = Store(await Database.open(self.data))
        for module in pkgutil.iter_modules(cogs.__path__, prefix="cogs."):
            await pkgutil.resolve_name(f"{module.name}:setup")(self)
        if self.config.is_lead_process and not await self._sync_commands():
            self._sync_retries = asyncio.create_task(self._retry_sync())
        self.chores.start()

    async def _retry_sync(self) -> None:
        while True:
            await asyncio.sleep(SYNC_RETRY_SECONDS)
            if await self._sync_commands():
                return

    async def _sync_commands(self) -> bool:
        """Return whether Discord has today's commands. Syncing is rate-limited, so it is done only after a change."""
        described = [self.application_id, [command.to_dict(self.tree) for command in self.tree.get_commands()]]
        digest = hashlib.sha256(msgspec.json.encode(described, order="sorted")).hexdigest().encode()
        stamp = self.data / SYNCED_FILE
        if not stamp.exists() or stamp.read_bytes() != digest:
            try:
                await self.tree.sync()
            except DELIVERY_ERRORS as error:
                log.error(
                    "The slash commands were not synced. %s Any that Discord already has are served, "
                    "and syncing is tried again in %d minutes.",
                    describe_failure(error),
                    SYNC_RETRY_SECONDS // 60,
                )
                return False
            log.info("The slash commands are synced.")
            with suppress(OSError):
                replace_file(stamp, digest)
        return True

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def on_interaction(self, interaction: Interaction) -> None:
        await routes.dispatch(interaction)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_bug(error)

    async def close(self) -> None:
        """Let running jobs finish for a while, tell the users of the rest, and only then let go of the store."""
        if not self.stopping:
            self.stopping = True
            self.chores.stop()
            if self._sync_retries:
                self._sync_retries.cancel()
            await self._finish_replies(self.config.shutdown_seconds)
            for task in self.responding_tasks:
                task.cancel()
            await self._finish_replies(APOLOGY_SECONDS)
            await self.workers.stop()
            if hasattr(self, "store"):
                await self.store.database.close()
        await super().close()

    async def _finish_replies(self, seconds: float) -> None:
        if self.responding_tasks:
            await asyncio.wait(self.responding_tasks, timeout=seconds)
