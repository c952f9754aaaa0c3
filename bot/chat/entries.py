"""Putting lists into an event, and taking them out again for a tool."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.chat.reply import Reply
from bot.chat.shelf import read_one, under
from bot.chat.sources import Uploads
from bot.faults import UnavailableError
from bot.store.erasure import event_subject
from bot.store.events import Entry, Event
from core.errors import InputError
from core.report import Report, Text
from core.requests import Kind, Source
from core.wording import plural

PATIENCE_SECONDS = 120


async def enter(
    reply: Reply, event: Event, player: discord.User | discord.Member, text: str | Source | None, uploads: Uploads
) -> None:
    """Read a player's list, store it, and show privately how it was read.

    `event` is as it stood when the list arrived, so a Close while the list waits for a worker does not shut it out.
    """
    event.check_open()
    with _in_flight(reply, event):
        await reply.acknowledge()
        report, save = await read_one(reply, Kind.deck, text, uploads)
        entry = Entry(player.id, player.display_name, save.text)
        replaced = await reply.store.events.submit(reply.actor, event.id, entry)
    reply.pasted = ""
    whose = "Your" if player.id == reply.actor.user else f"{player.display_name}'s"
    earlier = "It replaces the earlier one. " if replaced else ""
    heading = Report(f"{whose} list is in for {event.name}.", [Text(f"{earlier}Check that it was read rightly:")])
    await reply.whisper(under(heading, report))


@contextmanager
def _in_flight(reply: Reply, event: Event) -> Iterator[None]:
    landed: asyncio.Future[None] = asyncio.Future()
    reply.bot.entering[landed] = event.id
    try:
        yield
    finally:
        del reply.bot.entering[landed]
        landed.set_result(None)


async def _wait_for_lists_in_flight(reply: Reply, event: Event) -> None:
    in_flight = [landed for landed, event_id in reply.bot.entering.items() if event_id == event.id]
    if in_flight:
        reply.begin_job()
        _, unread = await asyncio.wait(in_flight, timeout=PATIENCE_SECONDS)
        if unread:
            raise UnavailableError(f"The bot is still reading {plural(len(unread), 'list')}. Try again in a minute.")


async def current_event(reply: Reply) -> Event:
    """The actor's open event that was posted last in this channel or, failing that, in this server."""
    events = [event for event in await reply.store.events.all(reply.actor) if event.open]
    if not events:
        raise InputError("You have no open event in this server. Start one with /collect.")
    return next((event for event in events if event.channel == reply.interaction.channel_id), events[0])


async def entered_lists(reply: Reply, event_id: int) -> tuple[Source, ...]:
    """Each list as a file named for its player. Players of the same name are numbered."""
    await _wait_for_lists_in_flight(reply, await reply.store.events.get_organised(reply.actor, event_id))
    reply.subjects = frozenset([event_subject(event_id)])
    seen: Counter[str] = Counter()
    sources = []
    for entry in await reply.store.events.entries(reply.actor, event_id):
        seen[entry.name] += 1
        number = f" ({seen[entry.name]})" if seen[entry.name] > 1 else ""
        sources.append(Source.of(entry.text, f"{entry.name}{number}.txt"))
    if not sources:
        raise InputError("No lists are in yet.")
    return tuple(sources)
