"""/game3 chooses the deck for a deciding game."""

from discord import Attachment, app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.inputs import autocomplete
from bot.chat.run_command import described_by, run_command
from core.requests import Game3Request, MatchFormat, SourceKind


class Game3(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(
        grid=autocomplete.saved(SourceKind.grid),
        mine=autocomplete.grid_decks(mine=True),
        theirs=autocomplete.grid_decks(mine=False),
    )
    @described_by(Game3Request)
    async def game3(
        self,
        interaction: Interaction,
        grid: str | None = None,
        file: Attachment | None = None,
        mine: str | None = None,
        theirs: str | None = None,
        format: MatchFormat = MatchFormat.game,
        bans: int = 0,
        read: str | None = None,
        raw: bool = False,
    ) -> None:
        """Which deck do I play in the deciding game?"""
        await run_command(
            interaction,
            Game3Request,
            private=True,
            grid=grid,
            file=file,
            mine=mine,
            theirs=theirs,
            format=format,
            bans=bans,
            read=read,
            raw=raw,
        )


async def setup(bot: BotBase) -> None:
    await bot.add_cog(Game3())
