"""/deck reads a list and checks it."""

from discord import Attachment, app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.inputs import autocomplete
from bot.chat.run_command import described_by, run_command
from core.requests import DeckRequest, GameFormat, SourceKind


class Deck(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(lists=autocomplete.saved(SourceKind.deck))
    @described_by(DeckRequest)
    async def deck(
        self,
        interaction: Interaction,
        lists: str | None = None,
        file: Attachment | None = None,
        format: GameFormat | None = None,
        private: bool = False,
    ) -> None:
        """Is this list legal? For Commander, also its bracket and combos."""
        await run_command(interaction, DeckRequest, private=private, lists=lists, file=file, format=format)


async def setup(bot: BotBase) -> None:
    await bot.add_cog(Deck())
