"""/dedup, and the same from a message's menu."""

from discord import Attachment, Message, app_commands
from discord.ext import commands

from bot.chat import suggest
from bot.chat.host import Host, Interaction
from bot.chat.respond import described_by, respond
from bot.chat.sources import posted_in
from core.requests import DedupRequest, Kind, Mode


class Dedup(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(lists=suggest.saved(Kind.deck))
    @described_by(DedupRequest)
    async def dedup(
        self,
        interaction: Interaction,
        lists: str | None = None,
        file: Attachment | None = None,
        mode: Mode = Mode.bo3,
        shared: int | None = None,
        private: bool = False,
    ) -> None:
        """Which of these lists are really the same deck?"""
        await respond(interaction, DedupRequest, private=private, lists=lists, file=file, mode=mode, shared=shared)


async def group_posted_lists(interaction: Interaction, message: Message) -> None:
    text, uploads = posted_in(message)
    await respond(interaction, DedupRequest, private=False, lists=text, file=uploads)


async def setup(bot: Host) -> None:
    await bot.add_cog(Dedup())
    bot.tree.add_command(app_commands.ContextMenu(name="Group these lists", callback=group_posted_lists))
