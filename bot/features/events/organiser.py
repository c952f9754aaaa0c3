"""This module does what an event's organisers ask of the event itself: start, close, share the work, and delete."""

import discord
from discord import ButtonStyle

from bot.chat.inputs.forms import Submission, modal, people_box
from bot.chat.output.controls import Button
from bot.chat.responder import Destination, Responder
from bot.chat.routes import route, serves
from bot.features.events.deadline import read_deadline
from bot.features.events.post import edit_post, event_post, refresh_pressed_post
from core import limits
from core.errors import InputError
from core.reporting.report import Report, Text
from core.reporting.wording import plural
from core.requests import GameFormat

PEOPLE_BOX = "co_organisers"
ZONE_ASSUMED = Report(
    "The deadline had no time zone, so it was taken as UTC.",
    [Text("The post shows it in your own time. To change it, run /collect again with the same name and a zone.")],
)


async def start_event(
    responder: Responder,
    name: str,
    game_format: GameFormat | None,
    typed_deadline: str | None,
    co_organiser: discord.User | None,
) -> None:
    """Post an event. For one that exists already, only the settings that are given change."""
    events, actor = responder.store.events, responder.actor
    deadline = read_deadline(typed_deadline, actor.arrived) if typed_deadline else None
    if co_organiser and co_organiser.bot:
        raise InputError("A bot cannot be a co-organiser. Name a member.")
    event = await events.start(actor, name, responder.interaction.channel_id or 0)
    if co_organiser:
        await events.set_co_organisers(actor, event.id, {*event.co_organisers, co_organiser.id})
    if game_format:
        await events.set_format(actor, event.id, game_format)
    if deadline:
        await events.open_until(actor, event.id, deadline.at)
    if message_id := await responder.send(*event_post(await events.get(actor, event.id))):
        await events.set_message(actor, event.id, message_id)
    if deadline and deadline.zone_assumed:
        await responder.tell_privately(ZONE_ASSUMED)


@serves("event-example")
async def start_example(responder: Responder) -> None:
    """Start a real event whose post only its organiser sees, to try the buttons on."""
    if responder.actor.server is None:
        raise InputError("Events are run in a server. Try this in one.")
    await start_event(responder, "Example", GameFormat.modern, "1h", None)


@serves("event-open", Destination.same_message)
async def open_or_close(responder: Responder, event_id: int, is_open: bool) -> None:
    events = responder.store.events
    await (events.reopen if is_open else events.close)(responder.actor, event_id)
    await refresh_pressed_post(responder, event_id)


@serves("event-organisers")
async def ask_for_co_organisers(responder: Responder, event_id: int) -> None:
    event = await responder.store.events.get_own(responder.actor, event_id)
    hint = "They see every list, and can do all that you can but delete the event or name others."
    box = people_box(PEOPLE_BOX, "Co-organisers", hint, event.co_organisers, limits.CO_ORGANISERS)
    await responder.open_form(modal(event.name, route("event-name-organisers", event.id), [], box))


@serves("event-name-organisers")
async def name_co_organisers(responder: Responder, event_id: int) -> None:
    users = [int(user) for user in Submission.of(responder.interaction).chosen(PEOPLE_BOX)]
    await responder.store.events.set_co_organisers(responder.actor, event_id, users)
    event = await responder.store.events.get(responder.actor, event_id)
    await responder.send(Report(f"{event.name} has {plural(len(event.co_organisers), 'co-organiser')}."))


@serves("event-delete")
async def confirm_deletion(responder: Responder, event_id: int) -> None:
    event = await responder.store.events.get_own(responder.actor, event_id)
    question = Report(f"Delete {event.name} and its {plural(event.lists, 'list')}?", [Text("There is no undo.")])
    await responder.send(question, [Button("Delete it", route("event-erase", event.id), ButtonStyle.danger)])


@serves("event-erase", Destination.same_message)
async def delete_event(responder: Responder, event_id: int) -> None:
    event = await responder.store.events.get_own(responder.actor, event_id)
    await responder.store.events.delete(responder.actor, event.id)
    gone = Report(f"{event.name} and its lists are deleted.")
    await responder.send(gone)
    await edit_post(responder.bot, event, (gone, []))
