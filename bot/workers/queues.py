"""Two bounded queues, each with its own workers, so that a quick job never waits behind a heavy one."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from bot.config import Config
from bot.faults import UnavailableError
from bot.workers import jobs
from bot.workers.process import Worker
from core import limits
from core.report import Report
from core.requests import Request

T = TypeVar("T")

CHORE_SECONDS = 600
BUSY = "The bot is busy, try again in a minute."


class Queue:
    def __init__(self, workers: list[Worker], places: int) -> None:
        self.workers = workers
        self._places = places
        self._taken: Counter[int] = Counter()
        self._idle: asyncio.Queue[Worker] = asyncio.Queue()
        for worker in workers:
            self._idle.put_nowait(worker)

    @contextmanager
    def place(self, user: int) -> Iterator[None]:
        """Hold one of the queue's places, or refuse at once."""
        if self._taken[user] >= limits.JOBS_PER_USER:
            raise UnavailableError(
                f"The bot is busy with {limits.JOBS_PER_USER} jobs of yours, try again when one ends."
            )
        if self._taken.total() >= self._places:
            raise UnavailableError(BUSY)
        self._taken[user] += 1
        try:
            yield
        finally:
            self._taken -= Counter([user])

    async def run(self, job: Callable[..., T], *args: Any, seconds: float) -> T:
        try:
            async with asyncio.timeout(limits.QUEUE_SECONDS):
                worker = await self._idle.get()
        except TimeoutError:
            raise UnavailableError(BUSY) from None
        try:
            return await worker.run(job, *args, seconds=seconds)
        finally:
            self._idle.put_nowait(worker)


class Workers:
    def __init__(self, config: Config, data: Path) -> None:
        self._config = config
        self._data = data
        self._quick = Queue([Worker(config, heavy=False) for _ in range(config.quick_workers)], limits.QUICK_PLACES)
        self._heavy = Queue([Worker(config, heavy=True) for _ in range(config.heavy_workers)], limits.HEAVY_PLACES)
        self._upload_bytes = 0

    async def report(self, request: Request, user: int) -> Report:
        queue = self._heavy if request.heavy else self._quick
        seconds = self._config.job_seconds
        with queue.place(user):
            return await queue.run(jobs.report, request, self._data, seconds, seconds=seconds)

    @contextmanager
    def room_for(self, upload_bytes: int) -> Iterator[None]:
        """Bound the uploads held in memory, from before they are fetched until they are answered."""
        if self._upload_bytes + upload_bytes > limits.UPLOAD_BYTES_IN_HAND:
            raise UnavailableError(BUSY)
        self._upload_bytes += upload_bytes
        try:
            yield
        finally:
            self._upload_bytes -= upload_bytes

    async def chore(self, job: Callable[..., T], *args: Any) -> T:
        """Run a job of the bot's own."""
        return await self._heavy.run(job, *args, seconds=CHORE_SECONDS)

    async def warm(self) -> None:
        await asyncio.gather(
            *(
                queue.run(jobs.warm, self._data, queue is self._heavy, seconds=CHORE_SECONDS)
                for queue in (self._quick, self._heavy)
                for _ in queue.workers
            )
        )

    async def stop(self) -> None:
        await asyncio.gather(*(worker.stop() for worker in self._quick.workers + self._heavy.workers))
