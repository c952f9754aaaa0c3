import pytest

from bot import downloads, spellbook
from bot import scryfall as client
from tests.stand_ins.loopback import discord_on_loopback
from tests.stand_ins.scryfall import scryfall_on_loopback


@pytest.fixture
async def discord():
    async with discord_on_loopback() as stand_in:
        yield stand_in


@pytest.fixture
async def scryfall(monkeypatch):
    async with scryfall_on_loopback() as stand_in:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(client, "BULK_INDEX", stand_in.index_url)
        monkeypatch.setattr(spellbook, "VARIANTS", stand_in.spellbook.url)
        monkeypatch.setattr(downloads, "RATE_LIMIT_SECONDS", 0.01)
        yield stand_in
