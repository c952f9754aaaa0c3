"""/pick lets two players choose decks blind."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.responder import Destination, responding
from bot.features.picks.blind_pick import start_pick


class BlindPick(commands.Cog):
    @app_commands.command()
    @app_commands.describe(opponent="Who you are playing")
    async def pick(self, interaction: Interaction, opponent: discord.User) -> None:
        """Each of two players locks in a deck, and both are revealed together."""
        async with responding(interaction, Destination.public) as responder:
            await start_pick(responder, opponent)


async def setup(bot: BotBase) -> None:
    await bot.add_cog(BlindPick())
