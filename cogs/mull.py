"""/mull judges an opening hand, or deals hands to practise on."""

from discord import Attachment, app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.inputs import autocomplete
from bot.chat.run_command import described_by, run_command
from core.requests import Format, MulliganRule, MullRequest, Seat, SourceKind


class Mull(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(hand=autocomplete.hand, deck=autocomplete.saved(SourceKind.deck))
    @described_by(MullRequest)
    async def mull(
        self,
        interaction: Interaction,
        hand: str | None = None,
        deck: str | None = None,
        deck_file: Attachment | None = None,
        seat: Seat = Seat.play,
        mulligans: int = 0,
        format: Format | None = None,
        rule: MulliganRule = MulliganRule.london,
        goal: str | None = None,
    ) -> None:
        """Keep or mulligan this hand?"""
        await run_command(
            interaction,
            MullRequest,
            private=True,
            hand=hand,
            deck=deck,
            deck_file=deck_file,
            seat=seat,
            mulligans=mulligans,
            format=format,
            rule=rule,
            goal=goal,
        )


async def setup(bot: BotBase) -> None:
    await bot.add_cog(Mull())
