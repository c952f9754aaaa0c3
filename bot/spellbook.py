"""This module fetches Commander Spellbook's combos, once a week."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from bot import downloads
from bot.downloads import DAY, HOUR, age
from bot.faults import UnavailableError
from core.cards.combos import COMBOS_FILE
from core.progress import Progress, no_progress

VARIANTS = "https://json.commanderspellbook.com/variants.json.gz"
STAMP_FILE = "combos-fetched"
WEEK = 7 * DAY


def fetch_is_due(data: Path, has_combos: bool) -> bool:
    """Tell whether the combos are missing or a week old. Attempts are a day apart, or three hours with no combos."""
    if has_combos:
        return age(data / COMBOS_FILE) >= WEEK and age(data / STAMP_FILE) >= DAY
    return age(data / STAMP_FILE) >= 3 * HOUR


@asynccontextmanager
async def variants_file(data: Path, progress: Progress = no_progress) -> AsyncIterator[Path]:
    """Download the combos, and keep the file on disk for as long as the block runs."""
    with downloads.scratch_folder(data) as folder:
        variants = folder / "variants.json"
        try:
            # Left packed, it takes a twentieth of the disk, and the event loop does no unpacking.
            async with downloads.new_session() as session, downloads.get(session, VARIANTS, unpack=False) as response:
                (data / STAMP_FILE).touch()
                await downloads.save(response, variants, progress)
        except (aiohttp.ClientError, OSError) as error:
            cause = downloads.cause_of(error)
            raise UnavailableError(
                f"Could not fetch Commander Spellbook's combos ({cause}). They are unchanged."
            ) from None
        yield variants
