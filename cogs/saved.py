"""/saved"""

from discord import Attachment, ButtonStyle, app_commands
from discord.ext import commands
from msgspec.structs import replace as with_fields

from bot.chat import suggest
from bot.chat.controls import Button, Submitted, modal, route, serves, upload_box
from bot.chat.export import send_export
from bot.chat.host import Host, Interaction
from bot.chat.reply import Place, Reply, replying
from bot.chat.shelf import list_report, read_one, saved_report, under
from bot.chat.sources import Uploads
from bot.store.personal import Position
from core.report import Field, File, Report, Text
from core.requests import Kind, Source

NAME = "The name that it is saved under"
FORGET_QUESTION = Report(
    "Erase everything that the bot stores about you?",
    [
        Text(
            "That is your saved things, the lists that you submitted, your picks, the buttons under your replies, and "
            "the events that you organise with their lists. There is no undo: /saved export gives you a copy first."
        )
    ],
)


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
        kind: Kind,
        text: str | None = None,
        file: Attachment | None = None,
        server: bool = False,
        replace: bool = False,
    ) -> None:
        """Keep a deck, a collection or a grid."""
        async with replying(interaction) as reply:
            if text or file:
                await _keep(reply, name, kind, text, file, server, replace)
                return
            boxes = [Field("name", "Name", name, required=True), Field("text", f"The {kind}", long=True)]
            target = route("saved-add", kind, int(server), int(replace))
            await reply.open(modal(f"Save a {kind}", target, boxes, upload_box(1)))

    @serves("saved-add")
    async def add_from_form(self, interaction: Interaction, kind: str, server: str, replace: str) -> None:
        async with replying(interaction) as reply:
            form = Submitted.of(interaction)
            name, text = form.text("name"), form.text("text")
            await _keep(reply, name, Kind(kind), text, form.uploads, server == "1", replace == "1")

    @app_commands.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """Everything that you and this server have saved."""
        async with replying(interaction) as reply:
            await reply.send(list_report(await reply.store.saved.all(reply.actor)))

    @app_commands.command()
    @app_commands.describe(name=NAME)
    @app_commands.autocomplete(name=suggest.saved())
    async def show(self, interaction: Interaction, name: str) -> None:
        """Show a saved thing, and get it as a file."""
        async with replying(interaction) as reply:
            thing = await reply.store.saved.get(reply.actor, name)
            text = await reply.store.saved.text(reply.actor, thing)
            report, _ = await read_one(reply, thing.kind, Source.of(text), None)
            await reply.send(under(Report(thing.label), report))

    @app_commands.command()
    @app_commands.describe(name=NAME, to="Its new name")
    @app_commands.autocomplete(name=suggest.saved())
    async def rename(self, interaction: Interaction, name: str, to: str) -> None:
        """Give a saved thing another name."""
        async with replying(interaction) as reply:
            thing = await reply.store.saved.get(reply.actor, name)
            await reply.send(Report(f"{thing.name} is now {await reply.store.saved.rename(reply.actor, thing, to)}."))

    @app_commands.command()
    @app_commands.describe(name=NAME)
    @app_commands.autocomplete(name=suggest.saved())
    async def delete(self, interaction: Interaction, name: str) -> None:
        """Delete a saved thing."""
        async with replying(interaction) as reply:
            thing = await reply.store.saved.get(reply.actor, name)
            copy = File(f"{thing.name}.txt", (await reply.store.saved.text(reply.actor, thing)).encode())
            await reply.store.saved.delete(reply.actor, thing)
            await reply.send(Report(f"Deleted {thing.label}.", [Text("Here it is, in case of a slip.")], files=[copy]))

    @app_commands.command()
    @app_commands.describe(name="One of this server's grids")
    @app_commands.autocomplete(name=suggest.saved(Kind.grid))
    async def default(self, interaction: Interaction, name: str) -> None:
        """Choose the grid that /game3 and /lineup use in this server (needs Manage Server)."""
        async with replying(interaction) as reply:
            grid = await reply.store.saved.make_default(reply.actor, name)
            use = Text("Players can now leave out the grid, and name only their decks and their opponent's.")
            await reply.send(Report(f"{grid.name} is this server's default grid.", [use]))

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get a copy of everything that the bot stores about you."""
        async with replying(interaction) as reply:
            await send_export(reply, 1, Position())

    @serves("saved-export")
    async def export_more(self, interaction: Interaction, number: str, section: str, rowid: str) -> None:
        async with replying(interaction) as reply:
            await send_export(reply, int(number), Position(int(section), int(rowid)))

    @app_commands.command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase everything that the bot stores about you."""
        async with replying(interaction) as reply:
            await reply.send(FORGET_QUESTION, [Button("Erase it all", route("saved-forget"), ButtonStyle.danger)])

    @serves("saved-forget")
    async def erase(self, interaction: Interaction) -> None:
        async with replying(interaction, Place.same_message) as reply:
            await reply.store.personal.forget(reply.actor)
            await reply.send(Report("Erased. The bot now stores nothing about you."))


async def _keep(
    reply: Reply, name: str, kind: Kind, text: str | None, file: Uploads, server: bool, replace: bool
) -> None:
    reply.pasted = text or ""
    report, save = await read_one(reply, kind, text, file)
    thing = await reply.store.saved.add(reply.actor, name, save, for_server=server, replace=replace)
    await reply.send(under(saved_report(thing), with_fields(report, files=())))


async def setup(bot: Host) -> None:
    await bot.add_cog(Saved())
