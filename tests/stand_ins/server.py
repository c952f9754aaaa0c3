"""The real bot, with real workers and a real database, in a server that simcord simulates."""

import time
from contextlib import asynccontextmanager
from types import SimpleNamespace
from unittest import mock

import discord
import simcord
from msgspec.structs import replace
from simcord import interactions, results
from simcord.backend import serializers

from bot.app import Deckhand
from bot.chores import Chores
from bot.config import Config
from tests.stand_ins.messages import BUTTON, boxes, files


class Server:
    def __init__(self, env, data):
        self.env = env
        self.data = data
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("event")
        self.alice, self.bob, self.carol = map(self.join, ("alice", "bob", "carol"))
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.manager = self.guild.add_member(env.create_user("manager"), roles=[managers])

    @property
    def bot(self):
        return self.env.bot

    def join(self, name):
        return self.guild.add_member(self.env.create_user(name))

    async def slash(self, user, command, /, **options):
        return await user.slash(self.channel, command, **options)

    async def choices(self, user, command, option, typed="", /, **filled):
        offered = await user.autocomplete(self.channel, command, option, typed, **filled)
        assert len(offered) <= 25 and all(len(choice["value"]) <= 100 for choice in offered)
        return [choice["value"] for choice in offered]

    async def fill(self, user, message, label, /, **values):
        """Press a button that opens a form, and submit it with some boxes changed."""
        shown = await user.click(getattr(message, "response", message), label=label)
        return await self.submit(user, shown, **values)

    async def download(self, user, message):
        """Press a reply's Download button, and return the files."""
        return await files(await user.click(getattr(message, "response", message), label="Download"))

    async def submit(self, user, shown, /, **values):
        prefilled = {name: value for name, value in boxes(shown).items() if value}
        return await user.submit_modal(shown, prefilled | values)

    async def at_once(self, *presses):
        """Deliver raw interactions (user, message, data) in one instant, whether or not a client would offer them."""
        sent = [self._emit(*press) for press in presses]
        await self.env.settle()
        return sent

    def _emit(self, user, message, data):
        backend = self.env.backend
        kind = discord.InteractionType.modal_submit if "components" in data else discord.InteractionType.component
        record, event = interactions.base_payload(
            backend, type=kind.value, channel_id=self.channel.id, guild_id=self.guild.id, user_id=user.id, data=data
        )
        record.source_message_id = message.id
        event["message"] = dict(serializers.message_payload(backend, backend.get_message(self.channel.id, message.id)))
        backend.emit("INTERACTION_CREATE", event)
        return results.InteractionResult(self.env, record)

    async def restart(self, **settings):
        await self.env.settle()
        await shut(self.bot)
        await self.env.restart_bot(Deckhand(replace(self.bot.config, **settings), self.data))


def pressing(route):
    return {"custom_id": route, "component_type": BUTTON}


def submitting(route, **values):
    typed = [
        {"type": 18, "component": {"type": 4, "custom_id": name, "value": value}} for name, value in values.items()
    ]
    return {"custom_id": route, "components": typed}


async def shut(bot):
    bot.chores.stop()
    await bot.workers.stop()
    await bot.store.database.close()
    bot.stopping = True


@asynccontextmanager
async def serving(data, **settings):
    config = Config(**{"update_cards": False, "shard_count": 1, "heavy_workers": 1} | settings)
    # simcord stops the clock for the bot's threads, in which multiprocessing would then wait for ever.
    running_clock = mock.patch("multiprocessing.connection.time", SimpleNamespace(monotonic=time.monotonic))
    # It also gives a bot only 5 seconds to start, which the first chore can outlast, so that one is done afterwards.
    with running_clock, mock.patch.object(Chores, "start"):
        async with simcord.run(Deckhand(config, data), settle_timeout=120) as env:
            try:
                await env.bot.chores.follow_pool()
                yield Server(env, data)
            finally:
                await shut(env.bot)
