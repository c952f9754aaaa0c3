"""This module holds what fetching from Scryfall and from Commander Spellbook have in common.

Besides Discord, those are the only hosts that Deckhand calls.
"""

import asyncio
import errno
import shutil
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

import aiohttp

from core import limits
from core.files.atomic import PARTIAL_PREFIX
from core.progress import Progress

RATE_LIMIT_SECONDS = 30.0
ATTEMPTS = 3
LEAST_SHARE = 0.8  # A download with a smaller share of the old cards or combos than this is taken to be faulty.
HOUR, DAY = 3_600, 86_400
TIMEOUT = aiohttp.ClientTimeout(total=HOUR, sock_connect=30, sock_read=60)


def age(path: Path) -> float:
    """Return the seconds since a file was written, which is for ever if there is none."""
    return time.time() - path.stat().st_mtime if path.exists() else float("inf")


@contextmanager
def scratch_folder(data: Path) -> Iterator[Path]:
    """Make a folder for downloads that lasts as long as the block, and remove any that a killed process left."""
    data.mkdir(parents=True, exist_ok=True)
    for leftover in data.glob(f"{PARTIAL_PREFIX}*"):
        if age(leftover) > 2 * HOUR:
            shutil.rmtree(leftover, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=PARTIAL_PREFIX, dir=data) as folder:
        yield Path(folder)


def new_session() -> aiohttp.ClientSession:
    """Return a session that names Deckhand, as both services ask."""
    headers = {
        "User-Agent": f"Deckhand/{version('deckhand-bot')}",
        "Accept": "application/json, */*;q=0.8",
        "Accept-Encoding": "gzip",
    }
    return aiohttp.ClientSession(headers=headers, timeout=TIMEOUT, trust_env=True)


@asynccontextmanager
async def get(
    session: aiohttp.ClientSession, url: str, *, unpack: bool = True
) -> AsyncIterator[aiohttp.ClientResponse]:
    """Yield a successful response, waiting out a rate limit a few times. `unpack` undoes its Content-Encoding."""
    for attempt in range(1, ATTEMPTS + 1):
        async with session.get(url, auto_decompress=unpack) as response:
            if response.status != HTTPStatus.TOO_MANY_REQUESTS or attempt == ATTEMPTS:
                response.raise_for_status()
                yield response
                return
        await asyncio.sleep(RATE_LIMIT_SECONDS)


async def save(response: aiohttp.ClientResponse, path: Path, progress: Progress) -> None:
    """Write a response's body to a file as it arrives."""
    with path.open("wb") as file:
        async for chunk in response.content.iter_any():
            file.write(chunk)
            if file.tell() > limits.BULK_FILE_BYTES:
                raise OSError(errno.EFBIG, f"the file is over the limit of {limits.BULK_FILE_BYTES // limits.MIB:,} MB")
            progress(f"Fetching {path.name}", file.tell(), response.content_length or 0)


def cause_of(error: Exception) -> str:
    """Say in a few words why a download failed."""
    return str(getattr(error, "strerror", None) or getattr(error, "status", None) or type(error).__name__)
