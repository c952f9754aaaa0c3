"""These rows say what the buttons under each reply do. They are a cache: they expire, and are never migrated."""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from bot.faults import UnavailableError
from bot.store.actor import Actor
from bot.store.database import Database
from bot.store.erasure import Subject, check_not_erased, user_subject
from core import limits
from core.errors import InputError
from core.reporting.report import FollowUp
from core.requests import Request
from core.requests.registry import AnyRequest

BODY_TYPE: Any = tuple[AnyRequest | None, list[FollowUp], bool]
LIFETIME_SECONDS = limits.REPLY_DAYS * 86_400
EXPIRED = (
    f"This button has expired: they last up to {limits.REPLY_DAYS} days, or until data behind them is erased. "
    "Run the command again."
)


@dataclass(frozen=True)
class StoredReply:
    request: Request | None
    follow_ups: Sequence[FollowUp]
    private: bool  # Whether answers that follow from it are private.
    subjects: frozenset[Subject] = frozenset()  # Whose data it may hold. Its owner is added when it is stored.


class StoredReplies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, actor: Actor, reply: StoredReply, *, hidden: bool) -> str | None:
        """Store a reply and return its id, or None if it is too large. Only its owner can use a `hidden` one."""
        body = msgspec.msgpack.encode((reply.request, reply.follow_ups, reply.private))
        if len(body) > limits.REPLY_BYTES:
            return None
        reply_id = secrets.token_hex(12)
        async with self._database.writing() as db:
            await check_not_erased(db, actor, *reply.subjects)
            await db.all("INSERT INTO replies VALUES (?, ?, ?, ?, ?)", reply_id, actor.user, hidden, time.time(), body)
            for subject in reply.subjects | {user_subject(actor.user)}:
                await db.all("INSERT INTO reply_subjects VALUES (?, ?)", reply_id, subject)
            await db.all(
                "DELETE FROM replies WHERE rowid IN "
                "(SELECT rowid FROM replies WHERE owner = ? ORDER BY created DESC LIMIT -1 OFFSET ?)",
                actor.user,
                limits.REPLIES_PER_USER,
            )
        return reply_id

    async def check_not_erased(self, actor: Actor, subjects: frozenset[Subject]) -> None:
        """Refuse a reply that stores nothing, but would show data that was erased while it was being worked out."""
        async with self._database.reading() as db:
            await check_not_erased(db, actor, *subjects)

    async def get(self, actor: Actor, reply_id: str) -> tuple[StoredReply, bool]:
        """Return a reply that the actor can see, and whether it is their own."""
        async with self._database.writing() as db:  # So as to wait out an erasure that another process has begun.
            row = await db.one(
                "SELECT owner, body FROM replies WHERE id = ? AND created > ? AND (owner = ? OR NOT private)",
                reply_id,
                time.time() - LIFETIME_SECONDS,
                actor.user,
            )
            subjects = await db.all("SELECT subject FROM reply_subjects WHERE reply = ?", reply_id)
        if row is None:
            raise InputError(EXPIRED)
        try:
            request, follow_ups, private = msgspec.msgpack.decode(row["body"], type=BODY_TYPE)
        except msgspec.DecodeError:
            raise InputError(EXPIRED) from None
        stored = StoredReply(request, follow_ups, private, frozenset(subject for (subject,) in subjects))
        return stored, row["owner"] == actor.user

    async def discard(self, actor: Actor, reply_id: str) -> None:
        with suppress(UnavailableError):  # It expires in any case.
            async with self._database.writing() as db:
                await db.all("DELETE FROM replies WHERE id = ? AND owner = ?", reply_id, actor.user)

    async def sweep(self) -> None:
        async with self._database.writing() as db:
            await db.all("DELETE FROM replies WHERE created <= ?", time.time() - LIFETIME_SECONDS)
