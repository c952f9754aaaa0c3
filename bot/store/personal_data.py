"""These queries find everything that is stored about one user, to hand it over or to erase it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from bot.store.actor import Actor
from bot.store.database import BUSY_SECONDS, Database
from bot.store.erasure import erase_copies, event_subject, user_subject


class ExportSection(NamedTuple):
    """This is one kind of row in an export. In `source`, the table whose rows they are is named `t`."""

    name: str
    columns: str
    source: str


class ExportPosition(NamedTuple):
    """This is where a row stands in an export. Rows that come and go meanwhile do not move it."""

    section: int = 0
    rowid: int = 0


WHEN = "strftime('%Y-%m-%dT%H:%M:%SZ', {}, 'unixepoch')"
ENTRY = f"events.name AS event, t.name, {WHEN.format('submitted')} AS submitted, deck, text"
SECTIONS = (
    ExportSection(
        "saved",
        f"name, kind, {WHEN.format('updated')} AS updated, goal, text",
        "saved t WHERE of_server = 0 AND owner = ?",
    ),
    ExportSection("usual_decks", "name AS grid, t.mine", "usual_decks t JOIN saved ON grid = id WHERE user = ?"),
    ExportSection(
        "events_organised",
        f"name, server, channel, format, {WHEN.format('deadline')} AS deadline, open, published",
        "events t WHERE organiser = ?",
    ),
    ExportSection("events_co_organised", "name, server", "co_organisers t JOIN events ON event = id WHERE user = ?"),
    ExportSection("lists_submitted", ENTRY, "entries t JOIN events ON event = id WHERE player = ?"),
    ExportSection("lists_collected", f"server, {ENTRY}", "entries t JOIN events ON event = id WHERE organiser = ?"),
    ExportSection(
        "picks",
        "t.name, t.deck, other.name AS opponent, CASE WHEN t.deck NOT NULL THEN other.deck END AS opponents_deck",
        "pickers t JOIN pickers other ON other.pick = t.pick AND other.player != t.player WHERE t.player = ?",
    ),
    ExportSection("recent_requests", f"{WHEN.format('created')} AS asked, body", "replies t WHERE owner = ?"),
)
SIZE = (
    "SELECT (SELECT total(bytes) FROM saved WHERE of_server = 0 AND owner = ?1)"
    " + (SELECT total(length(body)) FROM replies WHERE owner = ?1)"
    " + (SELECT 1000 * count(*) FROM entries JOIN events ON event = id WHERE organiser = ?1)"  # A usual list's bytes.
)
EVENTS_TOUCHED = "SELECT id FROM events WHERE organiser = ?1 UNION SELECT event FROM entries WHERE player = ?1"
ERASED = (
    "DELETE FROM saved WHERE of_server = 0 AND owner = ?",
    "DELETE FROM usual_decks WHERE user = ?",
    "DELETE FROM events WHERE organiser = ?",
    "DELETE FROM co_organisers WHERE user = ?",
    "DELETE FROM entries WHERE player = ?",
    "DELETE FROM picks WHERE id IN (SELECT pick FROM pickers WHERE player = ?)",
)


class PersonalData:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def size(self, actor: Actor) -> int:
        """Return roughly how many bytes an export has to read."""
        async with self._database.reading() as db:
            (size,) = await db.one(SIZE, actor.user)
        return int(size)

    async def forget(self, actor: Actor) -> None:
        async with self._database.erasing() as db:
            events = [event_subject(event_id) for (event_id,) in await db.all(EVENTS_TOUCHED, actor.user)]
            await erase_copies(db, [user_subject(actor.user), *events])
            for statement in ERASED:
                await db.all(statement, actor.user)


def exported_rows(path: Path, user: int, start: ExportPosition) -> Iterator[tuple[ExportPosition, str, dict[str, Any]]]:
    """Yield a user's rows from `start` on, each with its position and its section's name. This is for a worker.

    Each row is a read of its own, since one long read would keep erased data in the write-ahead log.
    """
    with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as connection:
        connection.row_factory = sqlite3.Row
        for number, section in enumerate(SECTIONS):
            rowids = connection.execute(f"SELECT t.rowid FROM {section.source}", [user]).fetchall()
            query = f"SELECT {section.columns} FROM {section.source} AND t.rowid = ?"
            for position in sorted(ExportPosition(number, rowid) for (rowid,) in rowids):
                if position >= start:
                    for row in connection.execute(query, [user, position.rowid]).fetchall():
                        yield position, section.name, _decoded(dict(row))


def _decoded(row: dict[str, Any]) -> dict[str, Any]:
    if "body" in row:
        row["request"], row["buttons"], _ = msgspec.msgpack.decode(row.pop("body"))
    return row
