"""/collect, the buttons on its post, and adding a posted list from its message's menu."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import suggest
from bot.chat.answers import send_answer
from bot.chat.controls import Button, Submitted, modal, route, serves, upload_box
from bot.chat.entries import current_event, enter, entered_lists
from bot.chat.host import Host, Interaction
from bot.chat.posts import edit_event_post, event_post, show_event, show_event_elsewhere
from bot.chat.reply import Place, replying
from bot.chat.respond import work_out
from bot.chat.sources import posted_in
from core.errors import InputError
from core.report import Field, Report, Text
from core.requests import DeckRequest, DedupRequest
from core.wording import plural

LIST = Field("list", "Your decklist", hint="Paste it, or type the name of a deck that you have saved.", long=True)
SERVERS_ONLY = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)


class Collect(commands.Cog):
    @app_commands.command()
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.describe(name="The event's name. One that you have used here before is posted again, lists and all")
    @app_commands.autocomplete(name=suggest.events)
    async def collect(self, interaction: Interaction, name: str) -> None:
        """Collect an event's decklists, hidden from other players."""
        async with replying(interaction, Place.public) as reply:
            event = await reply.store.events.start(reply.actor, name, interaction.channel_id or 0)
            if message := await reply.send(*event_post(event)):
                await reply.store.events.posted_as(reply.actor, event.id, message)

    @serves("event-submit")
    async def ask_for_list(self, interaction: Interaction, event_id: str) -> None:
        async with replying(interaction) as reply:
            event = await reply.store.events.get(reply.actor, int(event_id))
            event.check_open()
            await reply.open(modal(event.name, route("event-enter", event.id), [LIST], upload_box(1)))

    @serves("event-enter")
    async def enter_own_list(self, interaction: Interaction, event_id: str) -> None:
        # Acknowledged as an edit of the post, so that its count can follow the private reply.
        async with replying(interaction, Place.same_message) as reply:
            submitted = Submitted.of(interaction)
            reply.pasted = submitted.text(LIST.name)
            event = await reply.store.events.get(reply.actor, int(event_id))
            await enter(reply, event, interaction.user, reply.pasted, submitted.uploads)
            await show_event(reply, event.id)

    @serves("event-open")
    async def open_or_close(self, interaction: Interaction, event_id: str, is_open: str) -> None:
        async with replying(interaction, Place.same_message) as reply:
            await reply.store.events.set_open(reply.actor, int(event_id), is_open == "1")
            await show_event(reply, int(event_id))

    @serves("event-export")
    async def export(self, interaction: Interaction, event_id: str) -> None:
        async with replying(interaction) as reply:
            request = DeckRequest(lists=await entered_lists(reply, int(event_id)))
            await send_answer(reply, request, await work_out(reply, request))

    @serves("event-group")
    async def group(self, interaction: Interaction, event_id: str) -> None:
        async with replying(interaction) as reply:
            request = DedupRequest(lists=await entered_lists(reply, int(event_id)))
            await send_answer(reply, request, await work_out(reply, request))

    @serves("event-delete")
    async def confirm_deletion(self, interaction: Interaction, event_id: str) -> None:
        async with replying(interaction) as reply:
            event = await reply.store.events.get_organised(reply.actor, int(event_id))
            question = Report(
                f"Delete {event.name} and its {plural(event.lists, 'list')}?", [Text("There is no undo.")]
            )
            await reply.send(
                question, [Button("Delete it", route("event-erase", event.id), discord.ButtonStyle.danger)]
            )

    @serves("event-erase")
    async def delete(self, interaction: Interaction, event_id: str) -> None:
        async with replying(interaction, Place.same_message) as reply:
            event = await reply.store.events.get_organised(reply.actor, int(event_id))
            await reply.store.events.delete(reply.actor, event.id)
            gone = Report(f"{event.name} and its lists are deleted.")
            await reply.send(gone)
            await edit_event_post(reply, event, (gone, []))


async def add_posted_list(interaction: Interaction, message: discord.Message) -> None:
    async with replying(interaction) as reply:
        text, uploads = posted_in(message)
        reply.pasted = text.data.decode() if text else ""
        event = await current_event(reply)
        if message.author.bot:
            raise InputError("That message is from a bot. Choose one that the player posted.")
        await enter(reply, event, message.author, text, uploads)
        await show_event_elsewhere(reply, event.id)


async def setup(bot: Host) -> None:
    await bot.add_cog(Collect())
    bot.tree.add_command(
        app_commands.ContextMenu(name="Add list to my event", callback=add_posted_list, allowed_contexts=SERVERS_ONLY)
    )
