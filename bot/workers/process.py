"""A Worker is one process, which is replaced whenever it dies, overruns or has done its share."""

import asyncio
import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from bot.config import Config
from bot.faults import WorkerBugError, log
from bot.workers import jobs
from core import limits
from core.errors import InputError
from core.requests.registry import TOOL_MODULES

T = TypeVar("T")

JOBS_BEFORE_RECYCLING = 2_000
SECONDS_BEFORE_RECYCLING = 10  # A job this long was a large one, and its process keeps the memory that it took.
# Imported once by the fork server, so that workers share their memory and start at once.
PRELOADED = [
    "bot.cli",  # A new worker imports the main program.
    "bot.workers.jobs",
    "bs4",
    "matplotlib.figure",
    "matplotlib.backends.backend_agg",
    "scipy.cluster.hierarchy",
    "scipy.sparse.csgraph",
    "core.tools.dedup.set_cover",
    *TOOL_MODULES,
]


def start_context(config: Config) -> Any:
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    if config.start_method == "spawn" or "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    return context


def _cause_of_death(error: ProcessExpired | BrokenProcessPool) -> str:
    if isinstance(error, BrokenProcessPool):
        return "its pool broke"
    if error.exitcode < 0:
        return f"signal {-error.exitcode} ({signal.strsignal(-error.exitcode)})"
    return f"exit code {error.exitcode}"


class Worker:
    """This is a pebble pool of one, since a pool of several shares a lock that a killed process can take with it."""

    def __init__(self, config: Config, niceness: int = 0) -> None:
        self._config = config
        self._niceness = niceness
        self._pool: ProcessPool | None = None

    async def run(self, job: Callable[..., T], *args: Any, seconds: float) -> T:
        if self._pool is None or not self._pool.active:
            await asyncio.to_thread(self._start)
        assert self._pool is not None
        started = time.monotonic()
        try:
            outcome = await asyncio.wrap_future(self._pool.schedule(jobs.outcome, (job, *args), timeout=seconds))
            if isinstance(outcome, Exception):
                raise outcome
        except TimeoutError:
            raise InputError(f"That took longer than the limit of {seconds:g} seconds. Try it with less.") from None
        except MemoryError:
            log.warning("A job used up a worker's memory.")
            await self.stop()
            raise InputError("That was too large: it used up the memory for one job. Try it with less.") from None
        except (ProcessExpired, BrokenProcessPool) as error:
            await self.stop()
            raise WorkerBugError(f"A worker died during a job: {_cause_of_death(error)}") from None
        if time.monotonic() - started > SECONDS_BEFORE_RECYCLING:
            await self.stop()
        result: T = outcome
        return result

    async def stop(self) -> None:
        await asyncio.to_thread(self._stop)

    def _start(self) -> None:
        self._stop()
        memory = self._config.worker_memory_mb * limits.MIB
        pool = ProcessPool(
            1, JOBS_BEFORE_RECYCLING, jobs.prepare, (memory, self._niceness), start_context(self._config)
        )
        _ = pool.active  # Asking starts the process, which is too slow to do on the event loop.
        self._pool = pool

    def _stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()
