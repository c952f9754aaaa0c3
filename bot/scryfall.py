"""This module fetches Scryfall's bulk files. Besides Discord, that is the only host that Deckhand calls."""

import asyncio
import shutil
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

import aiohttp
import msgspec

from bot.faults import UnavailableError
from core.cards.pool import POOL_FILE
from core.files.atomic import PARTIAL_PREFIX
from core.progress import Progress, no_progress

BULK_INDEX = "https://api.scryfall.com/bulk-data"
RATE_LIMIT_SECONDS = 30.0
ATTEMPTS = 3
LEAST_SHARE = 0.8  # A download with fewer of the old pool's cards than this is taken to be faulty.
STAMP_FILE = "cards-fetched"
HOUR, DAY = 3_600, 86_400
TIMEOUT = aiohttp.ClientTimeout(total=HOUR, sock_connect=30, sock_read=60)


class BulkFile(msgspec.Struct):
    type: str
    jsonl_download_uri: str = ""


class BulkIndex(msgspec.Struct):
    data: list[BulkFile]


def fetch_is_due(data: Path, has_pool: bool) -> bool:
    """Tell whether to fetch now. Scryfall asks for once a day at most, which only a missing pool overrides."""
    ages = [_age(data / STAMP_FILE), *([_age(data / POOL_FILE)] if has_pool else [])]
    return min(ages) >= (DAY if has_pool else HOUR / 2)


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime if path.exists() else float("inf")


@asynccontextmanager
async def bulk_files(data: Path, progress: Progress = no_progress) -> AsyncIterator[tuple[Path, Path]]:
    """Download the cards file and the tags file, and keep them on disk for as long as the block runs."""
    _clear_leftovers(data)
    headers = {"User-Agent": f"Deckhand/{version('deckhand-bot')}", "Accept": "application/json, */*;q=0.8"}
    with tempfile.TemporaryDirectory(prefix=PARTIAL_PREFIX, dir=data) as folder:
        cards, tags = Path(folder, "default_cards"), Path(folder, "oracle_tags")
        try:
            async with aiohttp.ClientSession(headers=headers, timeout=TIMEOUT, trust_env=True) as session:
                async with _get(session, BULK_INDEX) as response:
                    index = msgspec.json.decode(await response.read(), type=BulkIndex)
                (data / STAMP_FILE).touch()
                addresses = {file.type: file.jsonl_download_uri for file in index.data}
                for path in (cards, tags):
                    await _download(session, addresses[path.name], path, progress)
        except (aiohttp.ClientError, OSError, msgspec.DecodeError, KeyError) as error:
            cause = getattr(error, "strerror", None) or getattr(error, "status", None) or type(error).__name__
            raise UnavailableError(f"Could not fetch Scryfall's cards ({cause}). The pool is unchanged.") from None
        yield cards, tags


def _clear_leftovers(data: Path) -> None:
    """Remove what a killed process was halfway through writing."""
    data.mkdir(parents=True, exist_ok=True)
    for folder in data.glob(f"{PARTIAL_PREFIX}*"):
        if _age(folder) > 2 * HOUR:
            shutil.rmtree(folder, ignore_errors=True)


@asynccontextmanager
async def _get(session: aiohttp.ClientSession, url: str) -> AsyncIterator[aiohttp.ClientResponse]:
    for attempt in range(1, ATTEMPTS + 1):
        async with session.get(url) as response:
            if response.status != HTTPStatus.TOO_MANY_REQUESTS or attempt == ATTEMPTS:
                response.raise_for_status()
                yield response
                return
        await asyncio.sleep(RATE_LIMIT_SECONDS)


async def _download(session: aiohttp.ClientSession, url: str, path: Path, progress: Progress) -> None:
    async with _get(session, url) as response:
        with path.open("wb") as file:
            async for chunk in response.content.iter_any():
                file.write(chunk)
                progress(f"Fetching {path.name}", file.tell(), response.content_length or 0)
