"""These queries keep blind picks. No deck leaves this module until both are locked in."""

import time
from dataclasses import dataclass

from bot.store.actor import Actor, checked_name
from bot.store.database import Database, Transaction
from bot.store.erasure import check_not_erased, user_subject
from core import limits
from core.errors import InputError

KEPT_SECONDS = 86_400  # After expiry, so that a late press can still say what happened.


@dataclass(frozen=True)
class Picker:
    player: int
    name: str
    locked: bool
    deck: str | None  # None until the reveal.


@dataclass(frozen=True)
class Pick:
    id: int
    pickers: list[Picker]
    expired: bool

    @property
    def revealed(self) -> bool:
        return all(picker.locked for picker in self.pickers)

    @property
    def over(self) -> bool:
        return self.revealed or self.expired

    def check_can_lock(self, actor: Actor) -> None:
        if any(picker.locked for picker in self.pickers if picker.player == actor.user):
            raise InputError("Your deck is locked in, and cannot be changed.")
        if self.expired:
            raise _expired_error()


class Picks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def start(self, actor: Actor, name: str, opponent: int, opponent_name: str) -> Pick:
        if opponent == actor.user:
            raise InputError("Name your opponent, not yourself.")
        async with self._database.writing() as db:
            await check_not_erased(db, actor, user_subject(opponent))
            expires = time.time() + limits.PICK_MINUTES * 60
            (pick_id,) = await db.one("INSERT INTO picks (expires) VALUES (?) RETURNING id", expires)
            for player in ((actor.user, name), (opponent, opponent_name)):
                await db.all("INSERT INTO pickers VALUES (?, ?, ?, NULL)", pick_id, *player)
            return await _own_pick(db, actor, pick_id)

    async def get(self, actor: Actor, pick_id: int) -> Pick:
        async with self._database.reading() as db:
            return await _own_pick(db, actor, pick_id)

    async def lock_in(self, actor: Actor, pick_id: int, deck: str) -> None:
        async with self._database.writing() as db:
            (await _own_pick(db, actor, pick_id)).check_can_lock(actor)
            await db.all(
                "UPDATE pickers SET deck = ? WHERE pick = ? AND player = ?", checked_name(deck), pick_id, actor.user
            )

    async def sweep(self) -> None:
        async with self._database.writing() as db:
            await db.all("DELETE FROM picks WHERE expires < ?", time.time() - KEPT_SECONDS)


async def _own_pick(db: Transaction, actor: Actor, pick_id: int) -> Pick:
    rows = await db.all(
        "SELECT player, name, deck, expires FROM pickers JOIN picks ON pick = id WHERE id = ? ORDER BY pickers.rowid",
        pick_id,
    )
    if not rows:
        raise _expired_error()
    if all(row["player"] != actor.user for row in rows):
        raise InputError("Only the two players in this pick can use it. Start your own with /pick.")
    revealed = all(row["deck"] is not None for row in rows)
    pickers = [Picker(player, name, deck is not None, deck if revealed else None) for player, name, deck, _ in rows]
    return Pick(pick_id, pickers, time.time() >= rows[0]["expires"])


def _expired_error() -> InputError:
    return InputError("This pick has expired. Start another with /pick.")
