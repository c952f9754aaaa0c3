"""/mullguide gives a deck's whole mulligan table."""

from discord import Attachment, app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.inputs import autocomplete
from bot.chat.run_command import described_by, run_command
from core.requests import Format, MullGuideRequest, MulliganRule, SourceKind


class MullGuide(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(deck=autocomplete.saved(SourceKind.deck))
    @described_by(MullGuideRequest)
    async def mullguide(
        self,
        interaction: Interaction,
        deck: str | None = None,
        deck_file: Attachment | None = None,
        format: Format | None = None,
        rule: MulliganRule = MulliganRule.london,
        goal: str | None = None,
        private: bool = False,
    ) -> None:
        """A deck's whole table of keeps and mulligans."""
        await run_command(
            interaction,
            MullGuideRequest,
            private=private,
            deck=deck,
            deck_file=deck_file,
            format=format,
            rule=rule,
            goal=goal,
        )


async def setup(bot: BotBase) -> None:
    await bot.add_cog(MullGuide())
