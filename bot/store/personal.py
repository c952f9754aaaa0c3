"""Everything stored about one user: to hand over, or to erase."""

from typing import Any

import msgspec

from bot.store.actor import Actor
from bot.store.database import Database

WHEN = "strftime('%Y-%m-%dT%H:%M:%SZ', {}, 'unixepoch')"
EXPORTED = {
    "saved": f"SELECT name, kind, {WHEN.format('updated')} AS updated, text "
    "FROM saved WHERE of_server = 0 AND owner = ?",
    "usual_decks": "SELECT name AS grid, usual_decks.mine FROM usual_decks JOIN saved ON grid = id WHERE user = ?",
    "events_organised": "SELECT name, server, channel, open FROM events WHERE organiser = ?",
    "lists_submitted": f"SELECT events.name AS event, entries.name, {WHEN.format('submitted')} AS submitted, text "
    "FROM entries JOIN events ON event = id WHERE player = ?",
    "picks": "SELECT name, deck FROM pickers WHERE player = ?",
    "recent_requests": f"SELECT {WHEN.format('created')} AS asked, body FROM replies WHERE owner = ?",
}
ERASED = (
    "DELETE FROM saved WHERE of_server = 0 AND owner = ?",
    "DELETE FROM usual_decks WHERE user = ?",
    "DELETE FROM events WHERE organiser = ?",
    "DELETE FROM entries WHERE player = ?",
    "DELETE FROM picks WHERE id IN (SELECT pick FROM pickers WHERE player = ?)",
    "DELETE FROM replies WHERE owner = ?",
)


class Personal:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def export(self, actor: Actor) -> dict[str, list[dict[str, Any]]]:
        async with self._database.reading() as db:
            found = {name: [dict(row) for row in await db.all(query, actor.user)] for name, query in EXPORTED.items()}
        for row in found["recent_requests"]:
            request, *_ = msgspec.msgpack.decode(row.pop("body"), type=list[msgspec.Raw])
            row["request"] = msgspec.msgpack.decode(request)
        return found

    async def forget(self, actor: Actor) -> None:
        async with self._database.writing() as db:
            for statement in ERASED:
                await db.all(statement, actor.user)
        async with self._database.reading() as db:
            await db.all("PRAGMA wal_checkpoint(TRUNCATE)")  # The log would otherwise keep a copy for a while.
