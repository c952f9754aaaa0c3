"""The bot as its commands see it."""

import asyncio
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.config import Config
from bot.store.actor import Actor
from bot.store.store import Store
from bot.workers.queues import Workers
from core.suggestions import Suggestions


class Host(commands.AutoShardedBot):
    config: Config
    store: Store
    workers: Workers
    suggestions: Suggestions
    stopping: bool
    replying: set[asyncio.Task[object]]  # Shutdown waits for these, and then cancels them.
    entering: dict[asyncio.Future[None], int]  # Lists being read, each with its event. A server has one process.
    post_locks: WeakValueDictionary[str, asyncio.Lock]

    def post_lock(self, post: str) -> asyncio.Lock:
        """Held from reading a shared post's state to editing it, so that an older state never lands last."""
        return self.post_locks.setdefault(post, asyncio.Lock())


Interaction = discord.Interaction[Host]


def actor_of(interaction: Interaction) -> Actor:
    return Actor(interaction.user.id, interaction.guild_id, interaction.permissions.manage_guild)
