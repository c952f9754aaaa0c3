"""Pictures of the bot's real replies at a phone's width, as simcord draws Discord.

python -m tests.pictures FOLDER draws one reply of each command. To draw just one, add the command and its options,
where @ marks a file to upload and press= a button to press: FOLDER deck file=@list.txt format=modern press=Details
"""

import asyncio
import json
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import partialmethod
from pathlib import Path

from playwright.async_api import BrowserType

from core.requests.game3 import EXAMPLE_GRID
from tests.shared_data import SHARED, full_data_folder
from tests.stand_ins.server import serving

PHONE = (430, 1_800)
TRON_HAND = "Tower, Mine, Expedition Map, Chromatic Star, Karn the Great Creator, Oblivion Stone, Ancient Stirrings"


def upload(path):
    return path.name, path.read_bytes()


def one_of_each():
    return {
        "game3": {"grid": EXAMPLE_GRID},
        "lineup": {"grid": "Burn Tron Jund; Burn 50 62 45; Tron 38 50 67; Jund 55 33 50"},
        "mull": {"hand": TRON_HAND, "deck_file": upload(SHARED / "decklists/modern/green-tron.txt")},
        "mullguide": {"deck": "17/40"},
        "deck": {"file": upload(SHARED / "decklists/arena-commander.txt")},
        "dedup": {"file": upload(SHARED / "tournament/mtgo-modern-challenge.json")},
        "meta": {"file": upload(SHARED / "tournament/melee-pro-tour-modern.json")},
        "brew": {"commander": "Feather, the Redeemed", "budget": 60.0},
        "help": {},
    }


def option_value(text):
    if text.startswith("@"):
        return upload(Path(text[1:]))
    with suppress(ValueError):
        return json.loads(text)
    return text


async def main(folder, commands):
    folder.mkdir(parents=True, exist_ok=True)
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with tempfile.TemporaryDirectory() as data:
        shutil.copytree(full_data_folder(), data, dirs_exist_ok=True)
        async with serving(Path(data)) as server:
            for name, options in commands.items():
                label = options.pop("press", None)
                answers = {name: await server.slash(server.alice, name, **options)}
                if label:
                    answers[f"{name}-{label}"] = await server.alice.click(answers[name].response, label=label)
                async with server.env.preview(server.channel, viewers=[server.alice]) as preview:
                    for title, answer in answers.items():
                        path = folder / f"{title}.png"
                        await preview.screenshot(path, target=answer, viewport=PHONE, allow_incomplete=True)


if __name__ == "__main__":
    folder, *words = sys.argv[1:]
    options = {name: option_value(text) for name, _, text in (word.partition("=") for word in words[1:])}
    asyncio.run(main(Path(folder), {words[0]: options} if words else one_of_each()))
