"""Putting lists into an event, and taking them out again for a tool."""

from collections import Counter

import discord

from bot.chat.reply import Reply
from bot.chat.shelf import read_one, under
from bot.chat.sources import Uploads
from bot.store.events import Entry, Event
from core.errors import InputError
from core.report import Report, Text
from core.requests import Kind, Source


async def enter(
    reply: Reply, event_id: int, player: discord.User | discord.Member, text: str | Source | None, uploads: Uploads
) -> None:
    """Read a player's list, store it, and show privately how it was read."""
    event = await reply.store.events.get(reply.actor, event_id)
    report, save = await read_one(reply, Kind.deck, text, uploads)
    replaced = await reply.store.events.submit(reply.actor, event_id, Entry(player.id, player.display_name, save.text))
    whose = "Your" if player.id == reply.actor.user else f"{player.display_name}'s"
    earlier = "It replaces the earlier one. " if replaced else ""
    heading = Report(f"{whose} list is in for {event.name}.", [Text(f"{earlier}Check that it was read rightly:")])
    await reply.whisper(under(heading, report))


async def current_event(reply: Reply) -> Event:
    """The actor's open event that was posted last in this channel or, failing that, in this server."""
    events = [event for event in await reply.store.events.all(reply.actor) if event.open]
    if not events:
        raise InputError("You have no open event in this server. Start one with /collect.")
    return next((event for event in events if event.channel == reply.interaction.channel_id), events[0])


async def entered_lists(reply: Reply, event_id: int) -> tuple[Source, ...]:
    """Each list as a file named for its player. Players of the same name are numbered."""
    seen: Counter[str] = Counter()
    sources = []
    for entry in await reply.store.events.entries(reply.actor, event_id):
        seen[entry.name] += 1
        number = f" ({seen[entry.name]})" if seen[entry.name] > 1 else ""
        sources.append(Source.of(entry.text, f"{entry.name}{number}.txt"))
    if not sources:
        raise InputError("No lists are in yet.")
    return tuple(sources)
