"""/deck"""

from discord import Attachment, app_commands
from discord.ext import commands

from bot.chat import suggest
from bot.chat.host import Host, Interaction
from bot.chat.respond import described_by, respond
from core.requests import DeckRequest, Kind


class Deck(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(lists=suggest.saved(Kind.deck))
    @described_by(DeckRequest)
    async def deck(
        self, interaction: Interaction, lists: str | None = None, file: Attachment | None = None, private: bool = False
    ) -> None:
        """Show how a decklist is read."""
        await respond(interaction, DeckRequest, private=private, lists=lists, file=file)


async def setup(bot: Host) -> None:
    await bot.add_cog(Deck())
