"""Pictures of the bot's real replies, as simcord draws Discord: python -m tests.pictures FOLDER"""

import asyncio
import shutil
import sys
import tempfile
from functools import partialmethod
from pathlib import Path

from playwright.async_api import BrowserType

from core.cards.pool import POOL_FILE
from core.requests.game3 import EXAMPLE_GRID
from tests.shared_data import SHARED, full_data_folder
from tests.stand_ins.server import serving

PHONE = (430, 2_600)


def commands():
    event = SHARED / "tournament/mtgo-modern-challenge.json"
    return {
        "game3": {"grid": EXAMPLE_GRID},
        "mull": {"hand": "2 Forest, Island, Llanowar Elves, Counterspell, 3, 5", "mulligans": 1},
        "mullguide": {"deck": "17/40"},
        "dedup": {"file": (event.name, event.read_bytes())},
        "brew": {
            "commander": "Meren of Clan Nel Toth",
            "budget": 60.0,
            "rules": "include Mana Vault",
            "alternatives": 3,
        },
        "help": {},
    }


async def main(folder):
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with tempfile.TemporaryDirectory() as data:
        shutil.copy(full_data_folder() / POOL_FILE, data)
        async with serving(Path(data)) as server:
            for name, options in commands().items():
                answer = await server.slash(server.alice, name, **options)
                async with server.env.preview(server.channel, viewers=[server.alice]) as preview:
                    await preview.screenshot(
                        folder / f"{name}.png", target=answer, viewport=PHONE, allow_incomplete=True
                    )


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
