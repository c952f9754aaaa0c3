"""These queries keep events and their lists. Anyone in the server sees the count; only the organiser sees lists."""

import time
from dataclasses import dataclass
from typing import Any

from bot.store.actor import Actor, checked_name, lookup_key
from bot.store.database import Database, Transaction
from bot.store.erasure import check_not_erased, erase_copies, event_subject, user_subject
from core import limits
from core.errors import InputError, quoted

EVENTS = (
    "SELECT id, organiser, name, open, channel, message, (SELECT count(*) FROM entries WHERE event = id) FROM events"
)


@dataclass(frozen=True)
class Event:
    id: int
    organiser: int
    name: str
    open: bool
    channel: int
    message: int | None
    lists: int

    @classmethod
    def of(cls, row: Any) -> "Event":
        event_id, organiser, name, is_open, channel, message, lists = row
        return cls(event_id, organiser, name, bool(is_open), channel, message, lists)

    def check_open(self) -> None:
        if not self.open:
            raise InputError(f"{quoted(self.name)} is closed. Only its organiser can reopen it.")


@dataclass(frozen=True)
class SubmittedList:
    player: int
    name: str
    text: str


class Events:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def start(self, actor: Actor, name: str, channel: int) -> Event:
        """Start an event or, if the actor has one of that name here, return it again with its lists."""
        name = checked_name(name)
        async with self._database.writing() as db:
            await check_not_erased(db, actor)
            (event_id,) = await db.one(
                "INSERT INTO events (organiser, server, key, name, channel, posted) VALUES (?, ?, ?, ?, ?, ?) "
                "ON CONFLICT (organiser, server, key) DO UPDATE SET "
                "channel = excluded.channel, posted = excluded.posted RETURNING id",
                *(actor.user, actor.server, lookup_key(name), name, channel, time.time()),
            )
            (count,) = await db.one("SELECT count(*) FROM events WHERE organiser = ?", actor.user)
            if count > limits.EVENTS_PER_ORGANISER:
                raise InputError(f"You have the limit of {limits.EVENTS_PER_ORGANISER} events. Close and delete one.")
            return await _visible_event(db, actor, event_id)

    async def set_message(self, actor: Actor, event_id: int, message: int) -> None:
        await self._change(actor, event_id, "UPDATE events SET message = ?", message)

    async def set_open(self, actor: Actor, event_id: int, is_open: bool) -> None:
        await self._change(actor, event_id, "UPDATE events SET open = ?", is_open)

    async def delete(self, actor: Actor, event_id: int) -> None:
        async with self._database.erasing() as db:
            await _organised_event(db, actor, event_id)
            await db.all("DELETE FROM events WHERE id = ?", event_id)
            await erase_copies(db, [event_subject(event_id)])

    async def _change(self, actor: Actor, event_id: int, statement: str, *values: object) -> None:
        async with self._database.writing() as db:
            await _organised_event(db, actor, event_id)
            await db.all(f"{statement} WHERE id = ?", *values, event_id)

    async def get(self, actor: Actor, event_id: int) -> Event:
        async with self._database.reading() as db:
            return await _visible_event(db, actor, event_id)

    async def get_organised(self, actor: Actor, event_id: int) -> Event:
        async with self._database.reading() as db:
            return await _organised_event(db, actor, event_id)

    async def all(self, actor: Actor) -> list[Event]:
        """Return the actor's events in this server, the last posted first."""
        async with self._database.reading() as db:
            query = f"{EVENTS} WHERE organiser = ? AND server = ? ORDER BY posted DESC"
            return [Event.of(row) for row in await db.all(query, actor.user, actor.server)]

    async def submit(self, actor: Actor, event_id: int, entry: SubmittedList) -> bool:
        """Enter the actor's own list or, for the organiser, anyone's. Return whether it replaced an earlier one.

        The event may have closed since the list arrived, which is when `Event.check_open` is to be asked.
        """
        if len(entry.text.encode()) > limits.EVENT_LIST_BYTES:
            raise InputError(f"That is over the limit of {limits.EVENT_LIST_BYTES // 1024} KiB for one deck.")
        async with self._database.writing() as db:
            find_event = _visible_event if entry.player == actor.user else _organised_event
            event = await find_event(db, actor, event_id)
            await check_not_erased(db, actor, user_subject(entry.player))
            query = "SELECT submitted FROM entries WHERE event = ? AND player = ?"
            earlier = await db.one(query, event_id, entry.player)
            if earlier and earlier["submitted"] > actor.arrived:
                raise InputError("A list that was sent after this one is already in, and that one counts.")
            if not earlier and event.lists >= limits.EVENT_LISTS:
                raise InputError(f"This event has the limit of {limits.EVENT_LISTS:,} lists.")
            values = (event_id, entry.player, entry.name, actor.arrived, entry.text)
            await db.all("REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", *values)
        return earlier is not None

    async def entries(self, actor: Actor, event_id: int) -> list[SubmittedList]:
        async with self._database.writing() as db:  # So as to wait out an erasure that another process has begun.
            await _organised_event(db, actor, event_id)
            rows = await db.all("SELECT player, name, text FROM entries WHERE event = ? ORDER BY submitted", event_id)
        return [SubmittedList(*row) for row in rows]


async def _visible_event(db: Transaction, actor: Actor, event_id: int) -> Event:
    row = await db.one(f"{EVENTS} WHERE id = ? AND server = ?", event_id, actor.server)
    if row is None:
        raise InputError("This event has been deleted.")
    return Event.of(row)


async def _organised_event(db: Transaction, actor: Actor, event_id: int) -> Event:
    event = await _visible_event(db, actor, event_id)
    if event.organiser != actor.user:
        raise InputError("Only this event's organiser can do that.")
    return event
