"""These queries keep the lists of events. A list is for its player and the organisers until the event is published."""

from dataclasses import dataclass

from bot.store.actor import Actor
from bot.store.database import Database, Transaction
from bot.store.erasure import check_not_erased, entry_subject, erase_copies, event_subject, user_subject
from bot.store.events import organised_event, visible_event
from core import limits
from core.errors import InputError

ENTRIES = "SELECT player, name, text, deck FROM entries WHERE event = ?"


@dataclass(frozen=True)
class SubmittedList:
    player: int
    name: str  # The player's.
    text: str
    deck: str = ""  # The deck's name, if the list had one.


class Entries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def submit(self, actor: Actor, event_id: int, entry: SubmittedList) -> bool:
        """Enter the actor's own list or, for an organiser, anyone's. Return whether it replaced an earlier one.

        The event may have closed since the list arrived, which is when `Event.check_open` is to be asked.
        """
        if len(entry.text.encode()) > limits.EVENT_LIST_BYTES:
            raise InputError(f"That is over the limit of {limits.EVENT_LIST_BYTES // 1024} KiB for one deck.")
        async with self._database.writing() as db:
            find_event = visible_event if entry.player == actor.user else organised_event
            event = await find_event(db, actor, event_id)
            await check_not_erased(db, actor, user_subject(entry.player), entry_subject(event_id, entry.player))
            query = "SELECT submitted FROM entries WHERE event = ? AND player = ?"
            earlier = await db.one(query, event_id, entry.player)
            if earlier and earlier["submitted"] > actor.arrived:
                raise InputError("A list that was sent after this one is already in, and that one counts.")
            if not earlier and event.lists >= limits.EVENT_LISTS:
                raise InputError(f"This event has the limit of {limits.EVENT_LISTS:,} lists.")
            values = (event_id, entry.player, entry.name, actor.arrived, entry.text, entry.deck)
            await db.all("REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?)", *values)
        return earlier is not None

    async def withdraw(self, actor: Actor, event_id: int) -> SubmittedList:
        """Erase the actor's list from an open event, with every copy of it, and return it."""
        async with self._database.erasing() as db:
            (await visible_event(db, actor, event_id)).check_open()
            entry = await _entry_of(db, event_id, actor.user)
            if entry is None:
                raise InputError("You have no list in this event.")
            await db.all("DELETE FROM entries WHERE event = ? AND player = ?", event_id, actor.user)
            await erase_copies(db, [event_subject(event_id), entry_subject(event_id, actor.user)])
        return entry

    async def own(self, actor: Actor, event_id: int) -> SubmittedList | None:
        async with self._database.reading() as db:
            return await _entry_of(db, event_id, actor.user)

    async def own_deck_names(self, actor: Actor) -> list[tuple[str, str]]:
        """Return the deck's name and the event's for each list that the actor has in this server, the latest first."""
        async with self._database.reading() as db:
            rows = await db.all(
                "SELECT deck, events.name FROM entries JOIN events ON event = id "
                "WHERE player = ? AND server = ? ORDER BY submitted DESC",
                *(actor.user, actor.server),
            )
        return [(deck, event) for deck, event in rows]

    async def all(self, actor: Actor, event_id: int) -> list[SubmittedList]:
        """Return every list of an event that the actor runs, in the order in which they were sent."""
        async with self._database.writing() as db:  # So as to wait out an erasure that another process has begun.
            await organised_event(db, actor, event_id)
            return [SubmittedList(*row) for row in await db.all(f"{ENTRIES} ORDER BY submitted", event_id)]

    async def published_players(self, actor: Actor, event_id: int) -> dict[int, str]:
        """Return the name of each player in a published event, by id and in alphabetical order."""
        async with self._database.reading() as db:
            (await visible_event(db, actor, event_id)).check_published()
            query = "SELECT player, name FROM entries WHERE event = ? ORDER BY name COLLATE NOCASE"
            return dict(await db.all(query, event_id))

    async def published(self, actor: Actor, event_id: int, player: int) -> SubmittedList:
        async with self._database.reading() as db:
            (await visible_event(db, actor, event_id)).check_published()
            if entry := await _entry_of(db, event_id, player):
                return entry
        raise InputError("That player has no list in this event.")


async def _entry_of(db: Transaction, event_id: int, player: int) -> SubmittedList | None:
    row = await db.one(f"{ENTRIES} AND player = ?", event_id, player)
    return SubmittedList(*row) if row else None
