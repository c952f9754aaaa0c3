"""The store's parts, over one database."""

from bot.store.database import Database
from bot.store.erasure import sweep_erasures
from bot.store.events import Events
from bot.store.personal import Personal
from bot.store.picks import Picks
from bot.store.replies import Replies
from bot.store.saved import Saved


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.replies = Replies(database)
        self.saved = Saved(database)
        self.events = Events(database)
        self.picks = Picks(database)
        self.personal = Personal(database)

    async def sweep(self) -> None:
        """Delete what has expired."""
        await self.replies.sweep()
        await self.picks.sweep()
        async with self.database.erasing() as db:
            await sweep_erasures(db)
