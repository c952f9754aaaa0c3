"""An erasure must reach the copies in stored replies, and those in work that any process still has under way.

A subject is a user, an event, or one player's entry in an event. Each stored reply lists the subjects whose data it may
hold, and passes them on to the replies that follow from it. Erasing a subject deletes those replies and notes the time.
A write is refused if one of its subjects was erased after its interaction arrived.
"""

import hashlib
import time
from collections.abc import Iterable
from typing import NewType

from bot.store.actor import Actor
from bot.store.database import Transaction
from core.errors import InputError

Subject = NewType("Subject", bytes)

NOTED_SECONDS = 3_600  # Longer than any interaction lasts.


def user_subject(user: int) -> Subject:
    return _digest(f"user {user}")


def event_subject(event_id: int) -> Subject:
    return _digest(f"event {event_id}")


def entry_subject(event_id: int, player: int) -> Subject:
    return _digest(f"entry {event_id} {player}")


def _digest(name: str) -> Subject:
    """Hash a subject's name, so that the note of an erasure does not itself hold the user's id."""
    return Subject(hashlib.blake2b(name.encode(), digest_size=8).digest())


async def erase_copies(db: Transaction, subjects: Iterable[Subject]) -> None:
    for subject in subjects:
        await db.all("DELETE FROM replies WHERE id IN (SELECT reply FROM reply_subjects WHERE subject = ?)", subject)
        await db.all("REPLACE INTO erasures VALUES (?, ?)", subject, time.time())


async def check_not_erased(db: Transaction, actor: Actor, *others: Subject) -> None:
    """Refuse a write if the actor, or another of its subjects, has been erased since the actor asked for it."""
    query = "SELECT 1 FROM erasures WHERE subject = ? AND erased >= ?"
    if await db.one(query, user_subject(actor.user), actor.arrived):
        raise InputError("You erased your data while this was under way, so it was not kept.")
    for subject in others:
        if await db.one(query, subject, actor.arrived):
            raise InputError("Someone's data in this was erased while it was under way, so it was not kept.")


async def sweep_erasures(db: Transaction) -> None:
    await db.all("DELETE FROM erasures WHERE erased < ?", time.time() - NOTED_SECONDS)
