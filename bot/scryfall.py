"""This module fetches Scryfall's bulk files, at most once a day."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import msgspec

from bot import downloads
from bot.downloads import DAY, HOUR, age
from bot.faults import UnavailableError
from core.cards.pool import POOL_FILE
from core.progress import Progress, no_progress

BULK_INDEX = "https://api.scryfall.com/bulk-data"
STAMP_FILE = "cards-fetched"


class BulkFile(msgspec.Struct):
    type: str
    jsonl_download_uri: str = ""


class BulkIndex(msgspec.Struct):
    data: list[BulkFile]


def fetch_is_due(data: Path, has_pool: bool) -> bool:
    """Tell whether to fetch now. Scryfall asks for once a day at most, which only the lack of a full pool overrides."""
    since_fetch, since_import = age(data / STAMP_FILE), age(data / POOL_FILE)
    if has_pool:
        return min(since_fetch, since_import) >= DAY
    last_fetch_failed = since_fetch < since_import
    return since_fetch >= HOUR / 2 or not last_fetch_failed


@asynccontextmanager
async def bulk_files(data: Path, progress: Progress = no_progress) -> AsyncIterator[tuple[Path, Path]]:
    """Download the cards file and the tags file, and keep them on disk for as long as the block runs."""
    with downloads.scratch_folder(data) as folder:
        cards, tags = folder / "default_cards", folder / "oracle_tags"
        try:
            async with downloads.new_session() as session:
                async with downloads.get(session, BULK_INDEX) as response:
                    index = msgspec.json.decode(await response.read(), type=BulkIndex)
                (data / STAMP_FILE).touch()
                addresses = {file.type: file.jsonl_download_uri for file in index.data}
                for path in (cards, tags):
                    async with downloads.get(session, addresses[path.name]) as response:
                        await downloads.save(response, path, progress)
        except (aiohttp.ClientError, OSError, msgspec.DecodeError, KeyError) as error:
            cause = downloads.cause_of(error)
            raise UnavailableError(f"Could not fetch Scryfall's cards ({cause}). The pool is unchanged.") from None
        yield cards, tags
