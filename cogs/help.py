"""/help lists the commands, with a menu of topics."""

from discord import app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.responder import responding
from bot.features.help.pages import show_commands


class Help(commands.Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """See what each command does, and run an example."""
        async with responding(interaction) as responder:
            await show_commands(responder)


async def setup(bot: BotBase) -> None:
    await bot.add_cog(Help())
