"""/dedup groups lists, as does a message's menu."""

from discord import Attachment, Message, app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.inputs import autocomplete
from bot.chat.inputs.sources import posted_in
from bot.chat.run_command import described_by, run_command
from core.requests import DedupRequest, Mode, SourceKind


class Dedup(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(
        lists=autocomplete.saved(SourceKind.deck), saved_names=autocomplete.saved(SourceKind.names)
    )
    @described_by(DedupRequest)
    async def dedup(
        self,
        interaction: Interaction,
        lists: str | None = None,
        file: Attachment | None = None,
        mode: Mode = Mode.bo3,
        shared: int | None = None,
        private: bool = False,
        names: str | None = None,
        saved_names: str | None = None,
    ) -> None:
        """Which of these lists are really the same deck?"""
        await run_command(
            interaction,
            DedupRequest,
            private=private,
            lists=lists,
            file=file,
            mode=mode,
            shared=shared,
            names=names,
            saved_names=saved_names,
        )


async def group_posted_lists(interaction: Interaction, message: Message) -> None:
    text, uploads = posted_in(message)
    await run_command(interaction, DedupRequest, private=False, lists=text, file=uploads)


async def setup(bot: BotBase) -> None:
    await bot.add_cog(Dedup())
    bot.tree.add_command(app_commands.ContextMenu(name="Group these lists", callback=group_posted_lists))
