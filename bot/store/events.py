"""These queries keep events: who runs each one, and whether it is open, closed or published."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from bot.store.actor import Actor, checked_name, lookup_key
from bot.store.database import Database, Transaction
from bot.store.erasure import Subject, check_not_erased, erase_copies, event_subject, user_subject
from core import limits
from core.errors import InputError, quoted
from core.requests import GameFormat

EVENTS = (
    "SELECT *, (SELECT count(*) FROM entries WHERE event = id) AS lists, "
    "(SELECT group_concat(user) FROM co_organisers WHERE event = id) AS co_organisers FROM events"
)
RUN_BY = "server = ?1 AND (organiser = ?2 OR id IN (SELECT event FROM co_organisers WHERE user = ?2))"


@dataclass(frozen=True)
class Event:
    id: int
    organiser: int
    co_organisers: frozenset[int]
    name: str
    format: GameFormat | None
    deadline: float | None
    open: bool
    published: bool
    channel: int
    message: int | None
    lists: int

    @classmethod
    def of(cls, row: Any, now: float) -> "Event":
        """Read an event as it stands at a time, so that it is closed from its deadline on, whoever was running then."""
        is_due = row["deadline"] is not None and row["deadline"] <= now
        return cls(
            id=row["id"],
            organiser=row["organiser"],
            co_organisers=frozenset(int(user) for user in (row["co_organisers"] or "").split(",") if user),
            name=row["name"],
            format=GameFormat(row["format"]) if row["format"] else None,
            deadline=row["deadline"],
            open=bool(row["open"]) and not is_due,
            published=bool(row["published"]),
            channel=row["channel"],
            message=row["message"],
            lists=row["lists"],
        )

    def is_run_by(self, actor: Actor) -> bool:
        return actor.user == self.organiser or actor.user in self.co_organisers

    def check_open(self) -> None:
        if not self.open:
            raise InputError(f"{quoted(self.name)} is closed. Only its organisers can reopen it.")

    def check_published(self) -> None:
        if not self.published:
            raise InputError(f"The lists of {quoted(self.name)} are hidden until an organiser closes and publishes it.")


class Events:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def start(self, actor: Actor, name: str, channel: int) -> Event:
        """Start an event or, if the actor runs one of that name here, return it again with its lists."""
        name = checked_name(name)
        async with self._database.writing() as db:
            await check_not_erased(db, actor)
            query = f"SELECT id FROM events WHERE {RUN_BY} AND key = ?3 ORDER BY organiser != ?2"
            (event_id,) = await db.one(query, actor.server, actor.user, lookup_key(name)) or await _add(db, actor, name)
            await db.all("UPDATE events SET channel = ?, posted = ? WHERE id = ?", channel, time.time(), event_id)
            return await visible_event(db, actor, event_id)

    async def set_message(self, actor: Actor, event_id: int, message: int) -> None:
        await self._change(actor, event_id, "message = ?", message)

    async def set_format(self, actor: Actor, event_id: int, game_format: GameFormat) -> None:
        await self._change(actor, event_id, "format = ?", game_format.value)

    async def reopen(self, actor: Actor, event_id: int) -> None:
        """Take lists again, and hide them again. A deadline that has passed is dropped."""
        changes = "open = 1, published = 0, deadline = CASE WHEN deadline > ? THEN deadline END"
        await self._change(actor, event_id, changes, actor.arrived)

    async def open_until(self, actor: Actor, event_id: int, deadline: float | None) -> None:
        await self._change(actor, event_id, "open = 1, published = 0, deadline = ?", deadline)

    async def close(self, actor: Actor, event_id: int) -> None:
        await self._change(actor, event_id, "open = 0")

    async def close_due(self) -> list[Event]:
        """Record that deadlines have passed, and return the events whose posts still say that they are open."""
        now = time.time()
        async with self._database.writing() as db:
            rows = await db.all(f"{EVENTS} WHERE open AND deadline <= ?", now)
            await db.all("UPDATE events SET open = 0 WHERE open AND deadline <= ?", now)
        return [Event.of(row, now) for row in rows]

    async def publish(self, actor: Actor, event_id: int) -> None:
        async with self._database.writing() as db:
            if (await organised_event(db, actor, event_id)).open:
                raise InputError("Close the event first, so that nobody can change a list after seeing the others.")
            await db.all("UPDATE events SET open = 0, published = 1 WHERE id = ?", event_id)

    async def check_shareable(self, actor: Actor, subjects: Collection[Subject]) -> None:
        """Refuse to share a reply that holds the lists of an event which has not been published."""
        async with self._database.reading() as db:
            for (event_id,) in await db.all("SELECT id FROM events WHERE server = ?", actor.server):
                if event_subject(event_id) in subjects:
                    (await visible_event(db, actor, event_id)).check_published()

    async def set_co_organisers(self, actor: Actor, event_id: int, users: Collection[int]) -> None:
        """Name an event's co-organisers. Removing one also expires the buttons through which they saw its lists."""
        named = set(users) - {actor.user}
        if len(named) > limits.CO_ORGANISERS:
            raise InputError(f"An event has the limit of {limits.CO_ORGANISERS} co-organisers.")
        async with self._database.writing() as db:
            event = await _own_event(db, actor, event_id)
            await check_not_erased(db, actor, *map(user_subject, named))
            await db.all("DELETE FROM co_organisers WHERE event = ?", event_id)
            for user in named:
                await db.all("INSERT INTO co_organisers VALUES (?, ?)", event_id, user)
            if event.co_organisers - named:
                await erase_copies(db, [event_subject(event_id)])

    async def delete(self, actor: Actor, event_id: int) -> None:
        async with self._database.erasing() as db:
            await _own_event(db, actor, event_id)
            await db.all("DELETE FROM events WHERE id = ?", event_id)
            await erase_copies(db, [event_subject(event_id)])

    async def _change(self, actor: Actor, event_id: int, changes: str, *values: object) -> None:
        async with self._database.writing() as db:
            await organised_event(db, actor, event_id)
            await db.all(f"UPDATE events SET {changes} WHERE id = ?", *values, event_id)

    async def get(self, actor: Actor, event_id: int) -> Event:
        async with self._database.reading() as db:
            return await visible_event(db, actor, event_id)

    async def get_organised(self, actor: Actor, event_id: int) -> Event:
        async with self._database.reading() as db:
            return await organised_event(db, actor, event_id)

    async def get_own(self, actor: Actor, event_id: int) -> Event:
        async with self._database.reading() as db:
            return await _own_event(db, actor, event_id)

    async def all(self, actor: Actor) -> list[Event]:
        """Return the events that the actor runs in this server, the last posted first."""
        async with self._database.reading() as db:
            rows = await db.all(f"{EVENTS} WHERE {RUN_BY} ORDER BY posted DESC", actor.server, actor.user)
        return [Event.of(row, actor.arrived) for row in rows]


async def _add(db: Transaction, actor: Actor, name: str) -> Any:
    (count,) = await db.one("SELECT count(*) FROM events WHERE organiser = ?", actor.user)
    if count >= limits.EVENTS_PER_ORGANISER:
        raise InputError(f"You have the limit of {limits.EVENTS_PER_ORGANISER} events. Close and delete one.")
    query = "INSERT INTO events (organiser, server, key, name, channel, posted) VALUES (?, ?, ?, ?, 0, 0) RETURNING id"
    return await db.one(query, actor.user, actor.server, lookup_key(name), name)


async def visible_event(db: Transaction, actor: Actor, event_id: int) -> Event:
    """Return an event of the actor's server, as it stood when their interaction arrived."""
    row = await db.one(f"{EVENTS} WHERE id = ? AND server = ?", event_id, actor.server)
    if row is None:
        raise InputError("This event has been deleted.")
    return Event.of(row, actor.arrived)


async def organised_event(db: Transaction, actor: Actor, event_id: int) -> Event:
    event = await visible_event(db, actor, event_id)
    if not event.is_run_by(actor):
        raise InputError("Only this event's organisers can do that.")
    return event


async def _own_event(db: Transaction, actor: Actor, event_id: int) -> Event:
    event = await visible_event(db, actor, event_id)
    if event.organiser != actor.user:
        raise InputError("Only the organiser who started this event can do that.")
    return event
