"""/collect gathers an event's lists, and a message's menu adds a posted one."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.inputs import autocomplete
from bot.chat.responder import Destination, responding
from bot.features.events import organiser_reports, publishing  # noqa: F401 (importing them registers their routes)
from bot.features.events.entries import enter_posted_list
from bot.features.events.organiser import start_event
from core.requests import GameFormat

SERVERS_ONLY = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)


class Collect(commands.Cog):
    @app_commands.command()
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.describe(
        name="The event's name. One that you have used here before is posted again, lists and all",
        format="The format that each list is checked against",
        deadline="When it closes by itself, such as: 2h, Friday 19:00 CET, or none",
        co_organiser="Someone who runs it with you. The Organisers button names more",
    )
    @app_commands.autocomplete(name=autocomplete.events)
    async def collect(
        self,
        interaction: Interaction,
        name: str,
        format: GameFormat | None = None,
        deadline: app_commands.Range[str, 1, 100] | None = None,
        co_organiser: discord.User | None = None,
    ) -> None:
        """Collect and check an event's decklists, hidden from other players."""
        async with responding(interaction, Destination.public) as responder:
            await start_event(responder, name, format, deadline, co_organiser)


async def add_posted_list(interaction: Interaction, message: discord.Message) -> None:
    async with responding(interaction) as responder:
        await enter_posted_list(responder, message)


async def setup(bot: BotBase) -> None:
    await bot.add_cog(Collect())
    bot.tree.add_command(
        app_commands.ContextMenu(name="Add list to my event", callback=add_posted_list, allowed_contexts=SERVERS_ONLY)
    )
