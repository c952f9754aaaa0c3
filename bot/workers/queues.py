"""Jobs wait in two bounded queues, each with its own workers, so that a quick one never waits for a heavy one."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from bot.config import Config
from bot.faults import UnavailableError
from bot.workers import jobs
from bot.workers.process import Worker
from core import limits
from core.dispatch import derive_ahead
from core.reporting.report import Report
from core.requests import Request
from core.requests.base import is_heavy
from core.requests.examples import EXAMPLES

T = TypeVar("T")

CHORE_SECONDS = 600
HEAVY_NICENESS, CHORE_NICENESS = 10, 13  # On a busy machine the gateway and quick jobs come first.
THE_BOT = 0  # Stands for the user in the bot's own jobs.
GIVE_WAY_SECONDS = 30  # The longest that a job lets smaller ones overtake it.
BUSY = "The bot is busy, try again in a minute."


@dataclass(eq=False)
class Turn:
    """This is a job's wait for one of some workers."""

    user: int
    size: int
    suitable: Sequence[Worker]
    granted: asyncio.Future[Worker] = field(default_factory=asyncio.Future)
    joined: float = field(default_factory=time.monotonic)

    @property
    def due(self) -> float:
        """Return the time at which it stops giving way. Heavy jobs all give way alike, and so keep their order."""
        return self.joined + GIVE_WAY_SECONDS * min(1, self.size / limits.QUICK_SIZE)


class Queue:
    """Smaller and earlier jobs run first, and one user's jobs leave a worker free if there are several."""

    def __init__(self, workers: list[Worker], places: int, places_per_user: int = limits.JOBS_PER_USER) -> None:
        self.workers = workers
        self._places = places
        self._places_per_user = places_per_user
        self._share = max(1, len(workers) - 1)
        self._taken: Counter[int] = Counter()
        self._waiting: list[Turn] = []
        self._users: dict[Worker, int] = {}  # Whose job each busy worker has.

    @contextmanager
    def place(self, user: int) -> Iterator[None]:
        """Hold one of the queue's places, or refuse at once."""
        if self._taken[user] >= self._places_per_user:
            raise UnavailableError(
                f"The bot is busy with {self._places_per_user} jobs of yours, try again when one ends."
            )
        if self._taken.total() >= self._places:
            raise UnavailableError(BUSY)
        self._taken[user] += 1
        try:
            yield
        finally:
            self._taken -= Counter([user])

    async def run(self, user: int, size: int, job: Callable[..., T], *args: Any, seconds: float) -> T:
        with self.place(user):
            async with self.turn(user, self.workers, size) as worker:
                return await worker.run(job, *args, seconds=seconds)

    @asynccontextmanager
    async def turn(self, user: int, suitable: Sequence[Worker], size: int = limits.QUICK_SIZE) -> AsyncIterator[Worker]:
        """Wait for one of these workers, and hold it for the block."""
        turn = Turn(user, size, suitable)
        self._waiting.append(turn)
        self._grant_turns()
        try:
            await asyncio.wait([turn.granted], timeout=limits.QUEUE_SECONDS)
            if not turn.granted.done():
                raise UnavailableError(BUSY)
            yield turn.granted.result()
        finally:
            if turn.granted.done():
                del self._users[turn.granted.result()]
                self._send_to_back(user)
                self._grant_turns()
            else:
                self._waiting.remove(turn)

    def _send_to_back(self, user: int) -> None:
        for turn in self._waiting:
            if turn.user == user:
                turn.joined = time.monotonic()

    def _grant_turns(self) -> None:
        for turn in sorted(self._waiting, key=lambda turn: turn.due):
            if len(self._users) == len(self.workers):
                return
            idle = [worker for worker in turn.suitable if worker not in self._users]
            if idle and list(self._users.values()).count(turn.user) < self._share:
                self._waiting.remove(turn)
                self._users[idle[0]] = turn.user
                turn.granted.set_result(idle[0])


class Workers:
    def __init__(self, config: Config, data: Path) -> None:
        self._config = config
        self._data = data
        quick_workers = [Worker(config) for _ in range(config.quick_workers)]
        self._quick = Queue(quick_workers, limits.QUICK_PLACES, limits.QUICK_JOBS_PER_USER)
        self._heavy = Queue([Worker(config, HEAVY_NICENESS) for _ in range(config.heavy_workers)], limits.HEAVY_PLACES)
        self._chores = Queue([Worker(config, CHORE_NICENESS)], places=0)
        self._upload_bytes = 0

    async def report(self, request: Request, user: int) -> Report:
        return await self.run(user, request.job_size, jobs.report, request, self._data, self._config.job_seconds)

    async def run(self, user: int, size: int, job: Callable[..., T], *args: Any) -> T:
        """Run a user's job in the queue for its size. A small one that proves slow starts again as a heavy one."""
        seconds = self._config.job_seconds
        if not is_heavy(size):
            with suppress(jobs.NotQuickError):
                sliced = (self._data, limits.QUICK_CPU_SECONDS, job, *args)
                return await self._quick.run(user, size, jobs.quickly, *sliced, seconds=seconds)
        return await self._heavy.run(user, max(size, limits.QUICK_SIZE), job, *args, seconds=seconds)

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
        """Run a job of the bot's own, in a process that lasts only as long, so that no user waits for it."""
        async with self._chores.turn(THE_BOT, self._chores.workers) as worker:
            try:
                return await worker.run(job, *args, seconds=CHORE_SECONDS)
            finally:
                await worker.stop()

    async def warm(self) -> None:
        await asyncio.gather(self._warm(self._quick, heavy=False), self._index_and_warm_heavy())

    async def _index_and_warm_heavy(self) -> None:
        await self.chore(derive_ahead, self._data)  # After an upgrade this is slow, and must not hold a worker.
        await self._warm(self._heavy, heavy=True)

    async def _warm(self, queue: Queue, *, heavy: bool) -> None:
        """Warm one worker at a time, and let waiting users in between examples."""
        examples = [example.request for example in EXAMPLES if example.request.heavy == heavy]
        for worker in queue.workers:
            for example in examples:
                async with queue.turn(THE_BOT, [worker]):
                    await worker.run(jobs.warm, example, self._data, seconds=CHORE_SECONDS)

    async def stop(self) -> None:
        queues = (self._quick, self._heavy, self._chores)
        await asyncio.gather(*(worker.stop() for queue in queues for worker in queue.workers))
