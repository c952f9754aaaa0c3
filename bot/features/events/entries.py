"""This module takes players' lists into an event, and hands them out again for a tool."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.chat.inputs.forms import Submission, modal, upload_box
from bot.chat.inputs.preview import read_one, under_heading
from bot.chat.inputs.sources import Uploads, posted_in
from bot.chat.responder import Destination, Responder
from bot.chat.routes import route, serves
from bot.faults import UnavailableError
from bot.features.events.post import refresh_post, refresh_pressed_post
from bot.store.erasure import event_subject
from bot.store.events import Event, SubmittedList
from core.errors import InputError
from core.reporting.report import Field, Report, Text
from core.reporting.wording import plural
from core.requests import Source, SourceKind

PATIENCE_SECONDS = 120
LIST_BOX = Field("list", "Your decklist", hint="Paste it, or type the name of a deck that you have saved.", long=True)


@serves("event-submit")
async def ask_for_list(responder: Responder, event_id: int) -> None:
    event = await responder.store.events.get(responder.actor, event_id)
    event.check_open()
    await responder.open_form(modal(event.name, route("event-enter", event.id), [LIST_BOX], upload_box(1)))


@serves("event-enter", Destination.same_message)  # So that the post's count can follow the private receipt.
async def enter_own_list(responder: Responder, event_id: int) -> None:
    form = Submission.of(responder.interaction)
    responder.pasted = form.text(LIST_BOX.name)
    event = await responder.store.events.get(responder.actor, event_id)
    await _enter(responder, event, responder.interaction.user, responder.pasted, form.uploads)
    await refresh_pressed_post(responder, event.id)


async def enter_posted_list(responder: Responder, message: discord.Message) -> None:
    """Enter the list in a player's message, for the organiser who chose that message."""
    text, uploads = posted_in(message)
    responder.pasted = text.data.decode() if text else ""
    event = await _current_event(responder)
    if message.author.bot:
        raise InputError("That message is from a bot. Choose one that the player posted.")
    await _enter(responder, event, message.author, text, uploads)
    await refresh_post(responder, event.id)


async def _current_event(responder: Responder) -> Event:
    """Return the actor's open event that was posted last in this channel or, failing that, in this server."""
    events = [event for event in await responder.store.events.all(responder.actor) if event.open]
    if not events:
        raise InputError("You have no open event in this server. Start one with /collect.")
    return next((event for event in events if event.channel == responder.interaction.channel_id), events[0])


async def _enter(
    responder: Responder,
    event: Event,
    player: discord.User | discord.Member,
    text: str | Source | None,
    uploads: Uploads,
) -> None:
    """Read a player's list, store it, and show privately how it was read.

    `event` is as it stood when the list arrived, so a Close while the list waits for a worker does not shut it out.
    """
    event.check_open()
    with _in_flight(responder, event):
        await responder.acknowledge()
        preview, save = await read_one(responder, SourceKind.deck, text, uploads)
        submitted = SubmittedList(player.id, player.display_name, save.text)
        replaced = await responder.store.events.submit(responder.actor, event.id, submitted)
    responder.pasted = ""
    whose = "Your" if player.id == responder.actor.user else f"{player.display_name}'s"
    earlier = "It replaces the earlier one. " if replaced else ""
    heading = Report(f"{whose} list is in for {event.name}.", [Text(f"{earlier}Check that it was read rightly:")])
    await responder.tell_privately(under_heading(heading, preview))


@contextmanager
def _in_flight(responder: Responder, event: Event) -> Iterator[None]:
    landed: asyncio.Future[None] = asyncio.Future()
    responder.bot.lists_in_flight[landed] = event.id
    try:
        yield
    finally:
        del responder.bot.lists_in_flight[landed]
        landed.set_result(None)


async def _wait_for_lists_in_flight(responder: Responder, event: Event) -> None:
    in_flight = [landed for landed, event_id in responder.bot.lists_in_flight.items() if event_id == event.id]
    if in_flight:
        responder.begin_job()
        _, unread = await asyncio.wait(in_flight, timeout=PATIENCE_SECONDS)
        if unread:
            raise UnavailableError(f"The bot is still reading {plural(len(unread), 'list')}. Try again in a minute.")


async def entered_lists(responder: Responder, event_id: int) -> tuple[Source, ...]:
    """Return each list as a file named for its player. Players of the same name are numbered."""
    await _wait_for_lists_in_flight(responder, await responder.store.events.get_organised(responder.actor, event_id))
    responder.subjects = frozenset([event_subject(event_id)])
    seen: Counter[str] = Counter()
    sources = []
    for entry in await responder.store.events.entries(responder.actor, event_id):
        seen[entry.name] += 1
        number = f" ({seen[entry.name]})" if seen[entry.name] > 1 else ""
        sources.append(Source.of(entry.text, f"{entry.name}{number}.txt"))
    if not sources:
        raise InputError("No lists are in yet.")
    return tuple(sources)
