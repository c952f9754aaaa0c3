"""These queries keep users' decks, collections and grids, and what a server shares, all as text."""

import dataclasses
import json
import time
from typing import Any

from bot.store.actor import Actor, checked_name, lookup_key
from bot.store.database import Database, Transaction
from bot.store.erasure import check_not_erased
from core import limits
from core.errors import InputError, quoted
from core.reporting.report import Save
from core.requests import SourceKind

SERVER_MARK = " (server)"
NO_DEFAULT = "none"  # What to give an option so that no saved item fills it.
SERVER_KINDS = (SourceKind.grid, SourceKind.names, SourceKind.lists)
NOUNS = {kind: str(kind) for kind in SourceKind} | {
    SourceKind.names: "set of names",
    SourceKind.lists: "set of lists",
    SourceKind.results: "results sheet",
}
QUOTA = f"{limits.SAVED_THINGS} things and {limits.SAVED_BYTES // limits.MIB} MiB"
COLUMNS = "id, name, kind, of_server, is_default, bytes, goal"
VISIBLE = "((of_server = 0 AND owner = ?) OR (of_server = 1 AND owner = ?))"


@dataclasses.dataclass(frozen=True)
class SavedItem:
    id: int
    name: str
    kind: SourceKind
    of_server: bool
    is_default: bool
    bytes: int
    goal: str  # A deck's own goal for /mull, or nothing.

    @classmethod
    def of(cls, row: Any) -> "SavedItem":
        item_id, name, kind, of_server, is_default, size, goal = row
        return cls(item_id, name, SourceKind(kind), bool(of_server), bool(is_default), size, goal)

    @property
    def label(self) -> str:
        """Return a name that means this item even where a user and their server have one of the same name."""
        return self.name + SERVER_MARK if self.of_server else self.name


class SavedItems:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, actor: Actor, name: str, save: Save, *, for_server: bool = False, replace: bool = False
    ) -> SavedItem:
        name, owner = _unreserved_name(name), authorised_owner(actor, for_server)
        size = len(save.text.encode())
        if for_server and save.kind not in SERVER_KINDS:
            raise InputError(f"A {save.kind} is a player's own, and cannot be saved for a server.")
        async with self._database.writing() as db:
            await check_not_erased(db, actor)
            old = await _find_by_name(db, for_server, owner, name)
            if old and not (replace and old.kind == save.kind):
                advice = ", or choose replace" if old.kind == save.kind else ""
                raise InputError(f"Something is already saved as {quoted(old.name)}. Give another name{advice}.")
            await _check_quota(db, for_server, owner, lookup_key(name), size)
            row = await db.one(
                "INSERT INTO saved (of_server, owner, key, name, kind, updated, bytes, mine, theirs, text) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (of_server, owner, key) DO UPDATE SET "
                "name = excluded.name, updated = excluded.updated, bytes = excluded.bytes, mine = excluded.mine, "
                f"theirs = excluded.theirs, text = excluded.text RETURNING {COLUMNS}",
                *(for_server, owner, lookup_key(name), name, save.kind.value, time.time(), size),
                *(json.dumps(save.mine), json.dumps(save.theirs), save.text),
            )
        return SavedItem.of(row)

    async def all(self, actor: Actor, kind: SourceKind | None = None) -> list[SavedItem]:
        """Return the actor's own items and then their server's, the latest first."""
        async with self._database.reading() as db:
            query = f"SELECT {COLUMNS} FROM saved WHERE {VISIBLE} ORDER BY of_server, updated DESC"
            items = map(SavedItem.of, await db.all(query, actor.user, actor.server))
        return [item for item in items if kind in (None, item.kind)]

    async def find(self, actor: Actor, name: str, *kinds: SourceKind) -> SavedItem | None:
        """Return the item of this name among these kinds, or among all. The actor's own comes before the server's."""
        key = lookup_key(name)
        items = (item for item in await self.all(actor) if not kinds or item.kind in kinds)
        return next((item for item in items if key in (lookup_key(item.name), lookup_key(item.label))), None)

    async def get(self, actor: Actor, name: str) -> SavedItem:
        if item := await self.find(actor, name):
            return item
        raise _not_saved(name)

    async def default_grid(self, actor: Actor) -> SavedItem | None:
        return next((item for item in await self.all(actor, SourceKind.grid) if item.is_default), None)

    async def text(self, actor: Actor, item: SavedItem) -> str:
        return await self._column(actor, item, "text")

    async def decks(self, actor: Actor, grid: SavedItem, *, mine: bool) -> list[str]:
        """Return the names of a grid's rows, or of its columns."""
        return list(json.loads(await self._column(actor, grid, "mine" if mine else "theirs")))

    async def _column(self, actor: Actor, item: SavedItem, column: str) -> str:
        async with self._database.reading() as db:
            row = await db.one(
                f"SELECT {column} FROM saved WHERE id = ? AND {VISIBLE}", item.id, actor.user, actor.server
            )
        if row is None:
            raise _not_saved(item.name)
        return str(row[0])

    async def rename(self, actor: Actor, item: SavedItem, name: str) -> str:
        name, owner = _unreserved_name(name), authorised_owner(actor, item.of_server)
        async with self._database.writing() as db:
            other = await _find_by_name(db, item.of_server, owner, name)
            if other and other.id != item.id:
                raise InputError(f"Something is already saved as {quoted(other.name)}. Give another name.")
            await _change(db, actor, item, "UPDATE saved SET key = ?, name = ?", lookup_key(name), name)
        return name

    async def set_goal(self, actor: Actor, deck: SavedItem, goal: str) -> None:
        async with self._database.writing() as db:
            await _change(db, actor, deck, "UPDATE saved SET goal = ?", goal)

    async def delete(self, actor: Actor, item: SavedItem) -> None:
        async with self._database.writing() as db:
            await _change(db, actor, item, "DELETE FROM saved")

    async def make_default(self, actor: Actor, name: str) -> SavedItem:
        """Make one of the server's items the default of its kind."""
        server = authorised_owner(actor, for_server=True)
        item = await self.find(actor, name.removesuffix(SERVER_MARK) + SERVER_MARK)
        if item is None:
            raise InputError(f"This server has nothing named {quoted(name)}. Save it with /saved add and server:True.")
        async with self._database.writing() as db:
            query = "UPDATE saved SET is_default = 0 WHERE of_server = 1 AND owner = ? AND kind = ?"
            await db.all(query, server, item.kind.value)
            await _change(db, actor, item, "UPDATE saved SET is_default = 1")
        return dataclasses.replace(item, is_default=True)

    async def remembered_decks(self, actor: Actor, grid: SavedItem) -> str | None:
        async with self._database.reading() as db:
            row = await db.one("SELECT mine FROM usual_decks WHERE user = ? AND grid = ?", actor.user, grid.id)
        return str(row[0]) if row else None

    async def remember_decks(self, actor: Actor, grid: SavedItem, mine: str) -> None:
        async with self._database.writing() as db:
            await check_not_erased(db, actor)
            await db.all("REPLACE INTO usual_decks SELECT ?, id, ? FROM saved WHERE id = ?", actor.user, mine, grid.id)


def authorised_owner(actor: Actor, for_server: bool) -> int:
    """Return the id of whoever's items the actor is changing, or refuse if they may not."""
    if not for_server:
        return actor.user
    if actor.server is None or not actor.manages_server:
        raise InputError("Only members with the Manage Server permission can change what a server has saved.")
    return actor.server


def _unreserved_name(typed: str) -> str:
    name = checked_name(typed)
    if lookup_key(name) == NO_DEFAULT or lookup_key(name).endswith(SERVER_MARK.strip()):
        raise InputError(f"The name {quoted(name)} has a meaning of its own. Give another, such as: Burn")
    return name


def _not_saved(name: str) -> InputError:
    return InputError(f"Nothing is saved as {quoted(name)}. See what is with /saved list.")


async def _find_by_name(db: Transaction, of_server: bool, owner: int, name: str) -> SavedItem | None:
    query = f"SELECT {COLUMNS} FROM saved WHERE of_server = ? AND owner = ? AND key = ?"
    row = await db.one(query, of_server, owner, lookup_key(name))
    return SavedItem.of(row) if row else None


async def _change(db: Transaction, actor: Actor, item: SavedItem, statement: str, *values: object) -> None:
    whose = (item.id, item.of_server, authorised_owner(actor, item.of_server))
    if not await db.one(f"{statement} WHERE id = ? AND of_server = ? AND owner = ? RETURNING id", *values, *whose):
        raise _not_saved(item.name)


async def _check_quota(db: Transaction, of_server: bool, owner: int, key: str, size: int) -> None:
    query = "SELECT count(*), total(bytes) FROM saved WHERE of_server = ? AND owner = ? AND key != ?"
    count, used = await db.one(query, of_server, owner, key)
    if count >= limits.SAVED_THINGS or used + size > limits.SAVED_BYTES:
        raise InputError(f"That would pass the quota of {QUOTA}. Make room with /saved delete.")
