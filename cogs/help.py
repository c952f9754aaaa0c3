"""/help shows an example of each command."""

from discord import app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.responder import responding
from core.reporting.report import Code, Report
from core.requests.examples import EXAMPLES

HELP = Report(
    "Copy an example, paste it, and change it.",
    [
        *(Code(example.slash_command, example.request_type.__doc__ or "") for example in EXAMPLES),
        Code(
            "/saved add name:Burn kind:deck text:4 Lightning Bolt; 20 Mountain",
            "Keep a deck, collection or grid, and use it by name.",
        ),
        Code("/collect name:Friday Modern", "Collect an event's lists, hidden from other players."),
        Code("/pick opponent:@name", "Choose decks blind, and reveal them together."),
    ],
    [
        "Leave out a grid or a list to get a form that takes a paste or files.",
        "Sanctioned play bars advice from a device during a match: work it out beforehand, or ask the organiser.",
        "/saved export gives you all your data, and /saved forget erases it.",
        "Card data is from Scryfall. Deckhand is unofficial fan content, not endorsed by Wizards of the Coast.",
    ],
)


class Help(commands.Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Show every command, with an example to paste."""
        async with responding(interaction) as responder:
            await responder.send(HELP)


async def setup(bot: BotBase) -> None:
    await bot.add_cog(Help())
