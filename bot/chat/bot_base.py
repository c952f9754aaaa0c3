"""This module declares the parts of the bot that commands use, so that they need not import the bot itself."""

import asyncio
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.config import Config
from bot.store.actor import Actor
from bot.store.store import Store
from bot.workers.queues import Workers
from core.requests.suggestions import Suggestions


class BotBase(commands.AutoShardedBot):
    config: Config
    store: Store
    workers: Workers
    suggestions: Suggestions
    stopping: bool
    responding_tasks: set[asyncio.Task[object]]  # Shutdown waits for these, and then cancels them.
    lists_in_flight: dict[asyncio.Future[None], int]  # Each list's event. One process serves the whole of a server.
    post_locks: WeakValueDictionary[str, asyncio.Lock]

    def post_lock(self, post: str) -> asyncio.Lock:
        """Return the lock to hold from reading a post's state to editing it, so that an old state never lands last."""
        return self.post_locks.setdefault(post, asyncio.Lock())


Interaction = discord.Interaction[BotBase]


def actor_of(interaction: Interaction) -> Actor:
    return Actor(interaction.user.id, interaction.guild_id, interaction.permissions.manage_guild)
