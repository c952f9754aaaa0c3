"""/lineup ranks the decks to bring."""

from discord import Attachment, app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.inputs import autocomplete
from bot.chat.run_command import described_by, run_command
from core.requests import LineupFormat, LineupRequest, SourceKind


class Lineup(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(
        grid=autocomplete.saved(SourceKind.grid),
        mine=autocomplete.grid_decks(mine=True),
        theirs=autocomplete.grid_decks(mine=False),
    )
    @described_by(LineupRequest)
    async def lineup(
        self,
        interaction: Interaction,
        grid: str | None = None,
        file: Attachment | None = None,
        mine: str | None = None,
        theirs: str | None = None,
        size: int = 2,
        format: LineupFormat = LineupFormat.duo,
        bans: int = 0,
        field: str | None = None,
        top: int = 5,
        raw: bool = False,
    ) -> None:
        """Which decks do I bring?"""
        await run_command(
            interaction,
            LineupRequest,
            private=True,
            grid=grid,
            file=file,
            mine=mine,
            theirs=theirs,
            size=size,
            format=format,
            bans=bans,
            field=field,
            top=top,
            raw=raw,
        )


async def setup(bot: BotBase) -> None:
    await bot.add_cog(Lineup())
