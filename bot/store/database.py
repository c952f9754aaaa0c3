"""This module opens the SQLite file, migrates it, runs transactions on it and backs it up."""

import asyncio
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.faults import UnavailableError, log
from core.errors import InputError
from core.files.atomic import PARTIAL_PREFIX

DATABASE_FILE = "deckhand.sqlite3"
MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))  # The nth makes format n.
BUSY_SECONDS = 10
RETRY_SECONDS = 0.1


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, *values: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def one(self, sql: str, *values: object) -> Any:
        """Return the first row, or None."""
        return next(iter(await self.all(sql, *values)), None)


class Database:
    """This is one connection, used by one task at a time. Other processes may have the same file open."""

    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self.path = path
        self._connection = connection
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, data: Path) -> Self:
        path = data / DATABASE_FILE
        try:
            await asyncio.to_thread(_migrate, path)
        except (sqlite3.Error, OSError) as error:
            raise InputError(f"Cannot open {path}: {error}. Check the disk, or restore a backup.") from None
        connection = await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
        connection.row_factory = sqlite3.Row
        await connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        return cls(connection, path)

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Transaction]:
        async with self._lock:
            try:
                yield Transaction(self._connection)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                    raise
                log.error("The database failed: %s. Is the disk full?", error.sqlite_errorname)
                raise UnavailableError(
                    "The bot's storage is full or failing, so nothing was changed. Please tell whoever runs the bot."
                ) from None

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Transaction]:
        """Store everything that the block does, or nothing."""
        async with self.reading() as transaction:
            try:
                await transaction.all("BEGIN IMMEDIATE")
                yield transaction
                await transaction.all("COMMIT")
            except BaseException:
                await self._connection.rollback()
                raise

    @asynccontextmanager
    async def erasing(self) -> AsyncIterator[Transaction]:
        """Write, and then empty the write-ahead log, which would otherwise keep a copy of what was deleted."""
        async with self.writing() as transaction:
            yield transaction
        deadline = time.monotonic() + BUSY_SECONDS
        while not await self._empty_log():
            if time.monotonic() > deadline:
                log.warning(
                    "Another process is reading the database, so its log keeps erased data until the next sweep."
                )
                return
            await asyncio.sleep(RETRY_SECONDS)

    async def _empty_log(self) -> bool:
        async with self.reading() as transaction:
            return not (await transaction.one("PRAGMA wal_checkpoint(TRUNCATE)"))["busy"]


def _migrate(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("BEGIN IMMEDIATE")  # Of two processes starting together, one migrates.
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        if found > len(MIGRATIONS):
            raise InputError(f"{path} is from a newer Deckhand (format {found}). Upgrade, or restore an older backup.")
        for number, migration in enumerate(MIGRATIONS[found:], start=found + 1):
            for statement in migration.read_text(encoding="utf-8").split(";\n"):  # executescript would commit.
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {number}")
        connection.execute("COMMIT")
        connection.execute("PRAGMA journal_mode = WAL")


def back_up(data: Path, target: Path) -> None:
    """Copy the database as it stands at one moment, which is safe while the bot runs."""
    path = data / DATABASE_FILE
    if not path.exists():
        raise InputError(f"There is no database at {path}. Set DECKHAND_DATA to the folder that the bot uses.")
    if target.exists():
        raise InputError(f"{target} exists already. Give the name of a new file.")
    try:
        with tempfile.TemporaryDirectory(prefix=PARTIAL_PREFIX, dir=target.parent) as folder:
            partial = Path(folder, DATABASE_FILE)
            with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as connection:
                connection.execute("VACUUM INTO ?", (str(partial),))
            partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise InputError(f"Cannot write {target}: {getattr(error, 'strerror', error)}.") from None
