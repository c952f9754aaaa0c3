"""/help"""

from discord import app_commands
from discord.ext import commands

from bot.chat.host import Host, Interaction
from bot.chat.reply import replying
from core.examples import EXAMPLES
from core.report import Code, Report

HELP = Report(
    "Copy an example, paste it, and change it.",
    [
        *(Code(example.slash_command, example.kind.__doc__ or "") for example in EXAMPLES),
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
        """Every command, with an example to paste."""
        async with replying(interaction) as reply:
            await reply.send(HELP)


async def setup(bot: Host) -> None:
    await bot.add_cog(Help())
