"""This module words an event's public post, and keeps it up to date."""

from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.chat.output.controls import Button
from bot.chat.output.render import render
from bot.chat.responder import DELIVERY_ERRORS, Responder
from bot.chat.routes import route
from bot.store.events import Event
from core.reporting.report import Report, Text
from core.reporting.wording import plural

Post = tuple[Report, list[Button]]


def event_post(event: Event) -> Post:
    count = Text("", f"{plural(event.lists, 'list')} in.")
    export, group = Button("Export", route("event-export", event.id)), Button("Group", route("event-group", event.id))
    if event.open:
        about = Text("Press Submit to enter your decklist. Only the organiser sees it, and a later one replaces it.")
        submit = Button("Submit", route("event-submit", event.id), ButtonStyle.primary)
        buttons = [submit, Button("Close", route("event-open", event.id, False)), export, group]
        note = "The other buttons are for the organiser."
    else:
        about = Text("Submissions are closed.")
        delete = Button("Delete", route("event-delete", event.id), ButtonStyle.danger)
        buttons = [Button("Reopen", route("event-open", event.id, True)), export, group, delete]
        note = "These buttons are for the organiser."
    return Report(event.name, [about, count], [note]), buttons


async def refresh_pressed_post(responder: Responder, event_id: int) -> None:
    """Bring the post whose button was pressed up to date."""
    async with responder.bot.post_lock(route("event", event_id)):
        event = await responder.store.events.get(responder.actor, event_id)
        await responder.send(*event_post(event))


async def refresh_post(responder: Responder, event_id: int) -> None:
    """Bring an event's post up to date from elsewhere, if the bot can reach it. If not, the next press does."""
    async with responder.bot.post_lock(route("event", event_id)):
        event = await responder.store.events.get(responder.actor, event_id)
        await edit_post(responder, event, event_post(event))


async def edit_post(responder: Responder, event: Event, post: Post) -> None:
    if event.message:
        channel = responder.bot.get_partial_messageable(event.channel)
        with suppress(*DELIVERY_ERRORS):
            view = render(*post, discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES).view()
            await channel.get_partial_message(event.message).edit(view=view)
