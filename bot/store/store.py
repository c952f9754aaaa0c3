"""The Store gathers every kind of query over one database."""

from bot.store.database import Database
from bot.store.entries import Entries
from bot.store.erasure import sweep_erasures
from bot.store.events import Events
from bot.store.personal_data import PersonalData
from bot.store.picks import Picks
from bot.store.saved import SavedItems
from bot.store.stored_replies import StoredReplies


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.replies = StoredReplies(database)
        self.saved = SavedItems(database)
        self.events = Events(database)
        self.entries = Entries(database)
        self.picks = Picks(database)
        self.personal_data = PersonalData(database)

    async def sweep(self) -> None:
        """Delete what has expired."""
        await self.replies.sweep()
        await self.picks.sweep()
        async with self.database.erasing() as db:
            await sweep_erasures(db)
