"""Decks, collections and grids that users keep, and the grids that a server shares. All are stored as text."""

import json
import time
from dataclasses import dataclass
from typing import Any

from bot.store.actor import Actor, key_of, tidy_name
from bot.store.database import Database, Transaction
from bot.store.erasure import check_not_erased
from core import limits
from core.errors import InputError, quoted
from core.report import Save
from core.requests import Kind

SERVER_MARK = " (server)"
NO_COLLECTION = "none"  # What to give /brew as the collection, to build without the saved one.
QUOTA = f"{limits.SAVED_THINGS} things and {limits.SAVED_BYTES // limits.MIB} MiB"
COLUMNS = "id, name, kind, of_server, is_default, bytes"
VISIBLE = "((of_server = 0 AND owner = ?) OR (of_server = 1 AND owner = ?))"


@dataclass(frozen=True)
class Thing:
    id: int
    name: str
    kind: Kind
    of_server: bool
    is_default: bool
    bytes: int

    @classmethod
    def of(cls, row: Any) -> "Thing":
        return cls(row[0], row[1], Kind(row[2]), bool(row[3]), bool(row[4]), row[5])

    @property
    def label(self) -> str:
        """A name that means this thing even where a user and their server have one of the same name."""
        return self.name + SERVER_MARK if self.of_server else self.name


class Saved:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, actor: Actor, name: str, save: Save, *, for_server: bool = False, replace: bool = False
    ) -> Thing:
        name, owner, size = _free_name(name), _owner(actor, for_server), len(save.text.encode())
        if for_server and save.kind != Kind.grid:
            raise InputError("Only grids can be saved for a server.")
        async with self._database.writing() as db:
            await check_not_erased(db, actor)
            if (old := await _named(db, for_server, owner, name)) and not (replace and old.kind == save.kind):
                advice = ", or choose replace" if old.kind == save.kind else ""
                raise InputError(f"There is already a {old.kind} named {quoted(old.name)}. Give another name{advice}.")
            await _check_quota(db, for_server, owner, key_of(name), size)
            row = await db.one(
                "INSERT INTO saved (of_server, owner, key, name, kind, updated, bytes, mine, theirs, text) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (of_server, owner, key) DO UPDATE SET "
                "name = excluded.name, updated = excluded.updated, bytes = excluded.bytes, mine = excluded.mine, "
                f"theirs = excluded.theirs, text = excluded.text RETURNING {COLUMNS}",
                *(for_server, owner, key_of(name), name, save.kind.value, time.time(), size),
                *(json.dumps(save.mine), json.dumps(save.theirs), save.text),
            )
        return Thing.of(row)

    async def all(self, actor: Actor, kind: Kind | None = None) -> list[Thing]:
        """The actor's own things and then their server's, the latest first."""
        async with self._database.reading() as db:
            query = f"SELECT {COLUMNS} FROM saved WHERE {VISIBLE} ORDER BY of_server, updated DESC"
            things = map(Thing.of, await db.all(query, actor.user, actor.server))
        return [thing for thing in things if kind in (None, thing.kind)]

    async def find(self, actor: Actor, name: str, *kinds: Kind) -> Thing | None:
        """Return the thing of this name among these kinds, or among all. The actor's own comes before the server's."""
        key = key_of(name)
        things = (thing for thing in await self.all(actor) if not kinds or thing.kind in kinds)
        return next((thing for thing in things if key in (key_of(thing.name), key_of(thing.label))), None)

    async def get(self, actor: Actor, name: str) -> Thing:
        if thing := await self.find(actor, name):
            return thing
        raise _not_saved(name)

    async def default_grid(self, actor: Actor) -> Thing | None:
        return next((thing for thing in await self.all(actor, Kind.grid) if thing.is_default), None)

    async def text(self, actor: Actor, thing: Thing) -> str:
        return await self._column(actor, thing, "text")

    async def decks(self, actor: Actor, grid: Thing, *, mine: bool) -> list[str]:
        """The names of a grid's rows, or of its columns."""
        return list(json.loads(await self._column(actor, grid, "mine" if mine else "theirs")))

    async def _column(self, actor: Actor, thing: Thing, column: str) -> str:
        async with self._database.reading() as db:
            row = await db.one(
                f"SELECT {column} FROM saved WHERE id = ? AND {VISIBLE}", thing.id, actor.user, actor.server
            )
        if row is None:
            raise _not_saved(thing.name)
        return str(row[0])

    async def rename(self, actor: Actor, thing: Thing, name: str) -> str:
        name, owner = _free_name(name), _owner(actor, thing.of_server)
        async with self._database.writing() as db:
            if (other := await _named(db, thing.of_server, owner, name)) and other.id != thing.id:
                raise InputError(f"There is already a {other.kind} named {quoted(other.name)}. Give another name.")
            await _change(db, actor, thing, "UPDATE saved SET key = ?, name = ?", key_of(name), name)
        return name

    async def delete(self, actor: Actor, thing: Thing) -> None:
        async with self._database.writing() as db:
            await _change(db, actor, thing, "DELETE FROM saved")

    async def make_default(self, actor: Actor, name: str) -> Thing:
        server = _owner(actor, for_server=True)
        grid = await self.find(actor, name.removesuffix(SERVER_MARK) + SERVER_MARK)
        if grid is None:
            raise InputError(f"This server has no grid {quoted(name)}. Save one with /saved add and server:True.")
        async with self._database.writing() as db:
            await db.all("UPDATE saved SET is_default = 0 WHERE of_server = 1 AND owner = ?", server)
            await _change(db, actor, grid, "UPDATE saved SET is_default = 1")
        return grid

    async def usual_decks(self, actor: Actor, grid: Thing) -> str | None:
        async with self._database.reading() as db:
            row = await db.one("SELECT mine FROM usual_decks WHERE user = ? AND grid = ?", actor.user, grid.id)
        return str(row[0]) if row else None

    async def remember_decks(self, actor: Actor, grid: Thing, mine: str) -> None:
        async with self._database.writing() as db:
            await check_not_erased(db, actor)
            await db.all("REPLACE INTO usual_decks SELECT ?, id, ? FROM saved WHERE id = ?", actor.user, mine, grid.id)


def _owner(actor: Actor, for_server: bool) -> int:
    """Whose things the actor is changing, if they may."""
    if not for_server:
        return actor.user
    if actor.server is None or not actor.manages_server:
        raise InputError("Only members with the Manage Server permission can change a server's grids.")
    return actor.server


def _free_name(typed: str) -> str:
    name = tidy_name(typed)
    if key_of(name) == NO_COLLECTION or key_of(name).endswith(SERVER_MARK.strip()):
        raise InputError(f"The name {quoted(name)} has a meaning of its own. Give another, such as: Burn")
    return name


def _not_saved(name: str) -> InputError:
    return InputError(f"Nothing is saved as {quoted(name)}. See what is with /saved list.")


async def _named(db: Transaction, of_server: bool, owner: int, name: str) -> Thing | None:
    query = f"SELECT {COLUMNS} FROM saved WHERE of_server = ? AND owner = ? AND key = ?"
    row = await db.one(query, of_server, owner, key_of(name))
    return Thing.of(row) if row else None


async def _change(db: Transaction, actor: Actor, thing: Thing, statement: str, *values: object) -> None:
    whose = (thing.id, thing.of_server, _owner(actor, thing.of_server))
    if not await db.one(f"{statement} WHERE id = ? AND of_server = ? AND owner = ? RETURNING id", *values, *whose):
        raise _not_saved(thing.name)


async def _check_quota(db: Transaction, of_server: bool, owner: int, key: str, size: int) -> None:
    query = "SELECT count(*), total(bytes) FROM saved WHERE of_server = ? AND owner = ? AND key != ?"
    count, used = await db.one(query, of_server, owner, key)
    if count >= limits.SAVED_THINGS or used + size > limits.SAVED_BYTES:
        raise InputError(f"That would pass the quota of {QUOTA}. Make room with /saved delete.")
