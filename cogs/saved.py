"""/saved keeps a user's decks, collection and grids."""

from typing import Literal

from discord import Attachment, app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.inputs import autocomplete
from bot.chat.responder import responding
from bot.features.saved import actions
from bot.features.saved.export import send_export
from core.requests import SourceKind

NAME = "The name that it is saved under"


class Saved(commands.GroupCog, name="saved", description="Your decks, collection and grids."):
    @app_commands.command()
    @app_commands.describe(
        name="What to call it",
        kind="What it is",
        text="The list or grid. Leave out this and the file to get a form",
        file="The list or grid, as a file",
        server="Share this grid with the server (needs Manage Server)",
        replace="Replace one of the same name",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        kind: Literal["deck", "collection", "grid"],
        text: str | None = None,
        file: Attachment | None = None,
        server: bool = False,
        replace: bool = False,
    ) -> None:
        """Keep a deck, a collection or a grid."""
        async with responding(interaction) as responder:
            if text or file:
                await actions.add(responder, name, SourceKind(kind), text, file, for_server=server, overwrite=replace)
            else:
                await actions.ask_what_to_add(responder, name, SourceKind(kind), for_server=server, overwrite=replace)

    @app_commands.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """List everything that you and this server have saved."""
        async with responding(interaction) as responder:
            await actions.list_all(responder)

    @app_commands.command()
    @app_commands.describe(name=NAME)
    @app_commands.autocomplete(name=autocomplete.saved())
    async def show(self, interaction: Interaction, name: str) -> None:
        """Show a saved thing, and get it as a file."""
        async with responding(interaction) as responder:
            await actions.show(responder, name)

    @app_commands.command()
    @app_commands.describe(name=NAME, to="Its new name")
    @app_commands.autocomplete(name=autocomplete.saved())
    async def rename(self, interaction: Interaction, name: str, to: str) -> None:
        """Give a saved thing another name."""
        async with responding(interaction) as responder:
            await actions.rename(responder, name, to)

    @app_commands.command()
    @app_commands.describe(name=NAME)
    @app_commands.autocomplete(name=autocomplete.saved())
    async def delete(self, interaction: Interaction, name: str) -> None:
        """Delete a saved thing."""
        async with responding(interaction) as responder:
            await actions.delete(responder, name)

    @app_commands.command()
    @app_commands.describe(
        name="One of your decks", goal="Such as: Sol Ring by turn 2. Leave it out to remove the goal"
    )
    @app_commands.autocomplete(name=autocomplete.saved(SourceKind.deck))
    async def goal(self, interaction: Interaction, name: str, goal: str | None = None) -> None:
        """Keep a goal with a deck, for /mull and /mullguide to aim for."""
        async with responding(interaction) as responder:
            await actions.set_goal(responder, name, goal)

    @app_commands.command()
    @app_commands.describe(name="Something that this server has saved")
    @app_commands.autocomplete(name=autocomplete.saved_for_server)
    async def default(self, interaction: Interaction, name: str) -> None:
        """Choose the grid, names or lists that commands use in this server (needs Manage Server)."""
        async with responding(interaction) as responder:
            await actions.make_default(responder, name)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get a copy of everything that the bot stores about you."""
        async with responding(interaction) as responder:
            await send_export(responder)

    @app_commands.command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase everything that the bot stores about you."""
        async with responding(interaction) as responder:
            await actions.confirm_forgetting(responder)


async def setup(bot: BotBase) -> None:
    await bot.add_cog(Saved())
