"""This module does what an event's organiser asks: start, close, export, group and delete."""

from discord import ButtonStyle

from bot.chat.output.controls import Button
from bot.chat.responder import Destination, Responder
from bot.chat.routes import route, serves
from bot.chat.send_answer import send_answer
from bot.features.events.entries import entered_lists
from bot.features.events.post import edit_post, event_post, refresh_pressed_post
from core.reporting.report import Report, Text
from core.reporting.wording import plural
from core.requests import DeckRequest, DedupRequest


async def start_event(responder: Responder, name: str) -> None:
    event = await responder.store.events.start(responder.actor, name, responder.interaction.channel_id or 0)
    if message_id := await responder.send(*event_post(event)):
        await responder.store.events.set_message(responder.actor, event.id, message_id)


@serves("event-open", Destination.same_message)
async def open_or_close(responder: Responder, event_id: int, is_open: bool) -> None:
    await responder.store.events.set_open(responder.actor, event_id, is_open)
    await refresh_pressed_post(responder, event_id)


@serves("event-export")
async def export_lists(responder: Responder, event_id: int) -> None:
    request = DeckRequest(lists=await entered_lists(responder, event_id))
    await send_answer(responder, request, await responder.run_job(request))


@serves("event-group")
async def group_lists(responder: Responder, event_id: int) -> None:
    request = DedupRequest(lists=await entered_lists(responder, event_id))
    await send_answer(responder, request, await responder.run_job(request))


@serves("event-delete")
async def confirm_deletion(responder: Responder, event_id: int) -> None:
    event = await responder.store.events.get_organised(responder.actor, event_id)
    question = Report(f"Delete {event.name} and its {plural(event.lists, 'list')}?", [Text("There is no undo.")])
    await responder.send(question, [Button("Delete it", route("event-erase", event.id), ButtonStyle.danger)])


@serves("event-erase", Destination.same_message)
async def delete_event(responder: Responder, event_id: int) -> None:
    event = await responder.store.events.get_organised(responder.actor, event_id)
    await responder.store.events.delete(responder.actor, event.id)
    gone = Report(f"{event.name} and its lists are deleted.")
    await responder.send(gone)
    await edit_post(responder, event, (gone, []))
