"""/meta goes from an event's results to the deck to bring."""

from discord import Attachment, app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.inputs import autocomplete
from bot.chat.run_command import described_by, run_command
from core.requests import MetaRequest, SourceKind


class Meta(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(saved_names=autocomplete.saved(SourceKind.names))
    @described_by(MetaRequest)
    async def meta(
        self,
        interaction: Interaction,
        file: Attachment | None = None,
        results_file: Attachment | None = None,
        names: str | None = None,
        lists: str | None = None,
        results: str | None = None,
        saved_names: str | None = None,
        private: bool = False,
    ) -> None:
        """From an event's results: its archetypes, their matchups, and the deck to bring."""
        await run_command(
            interaction,
            MetaRequest,
            private=private,
            file=file,
            results_file=results_file,
            names=names,
            lists=lists,
            results=results,
            saved_names=saved_names,
        )


async def setup(bot: BotBase) -> None:
    await bot.add_cog(Meta())
