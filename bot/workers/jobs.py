"""These functions run inside a worker process."""

import ctypes
import errno
import faulthandler
import gc
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, TypeVar

from bot.faults import WorkerBugError, safe_traceback
from bot.workers.time_slice import TimeSliceExpired, time_slice
from core import limits
from core.context import Context
from core.dispatch import describe, solve
from core.errors import InputError, UnclearError
from core.reporting.pictures import pictures
from core.reporting.report import Report
from core.requests import Request
from core.requests.suggestions import SUGGESTIONS_TOOL, Suggestions

T = TypeVar("T")

LARGE_JOB_SECONDS = 0.1  # A shorter job frees too little memory to be worth giving back.


class NotQuickError(Exception):
    """A job in the quick queue turned out to be slow, and was stopped."""


def prepare(memory_bytes: int, niceness: int) -> None:
    gc.freeze()  # Searching the fork server's objects for garbage would copy their memory into every worker.
    faulthandler.enable()  # A crash leaves its stack in the log.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A handler could not run while a solver holds the thread.
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The system's own cap is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))  # RLIMIT_AS breaks ortools.


def outcome(job: Callable[..., T], *args: Any) -> T | Exception:
    """Return a job's result or its exception as a value, since one that did not unpickle would break the pool."""
    started = time.process_time()
    try:
        return job(*args)
    except UnclearError as error:
        return UnclearError(str(error), error.choices)
    except InputError as error:
        return InputError(str(error))
    except TimeSliceExpired:
        return NotQuickError()
    except Exception as error:
        if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
            return MemoryError()
        return WorkerBugError(safe_traceback(error))
    finally:
        if time.process_time() - started > LARGE_JOB_SECONDS:
            _give_memory_back()


def _give_memory_back() -> None:
    """Have glibc return what a job has freed, which it would hold for good. Other C libraries lack the call."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)


def quickly(data: Path, cpu_seconds: float, job: Callable[..., T], *args: Any) -> T:
    """Run a job within a time slice. Loading the cards does not count, or a new worker might never get them loaded."""
    _ = Context(data).cards
    with time_slice(cpu_seconds):
        return job(*args)


def report(request: Request, data: Path, job_seconds: float) -> Report:
    deadline = time.monotonic() + job_seconds * limits.SOLVER_SECONDS / limits.JOB_SECONDS
    return describe(request, solve(request, Context(data, deadline)))


def suggestions(data: Path) -> Suggestions:
    found: Suggestions = resolve_name(SUGGESTIONS_TOOL)(Context(data))
    return found


def has_full_pool(data: Path) -> bool:
    """Tell whether there is a pool with all that this release keeps, unlike the starter pool or the first release's."""
    return Context(data).cards.knows_formats


def has_combos(data: Path) -> bool:
    return Context(data).combos is not None


def warm(example: Request, data: Path) -> None:
    """Answer an example, so that no user waits for the pool to load or for what is derived from it."""
    # An operator's own pool may lack the example's cards. Drawing would only keep users waiting for longer.
    with suppress(InputError), pictures(wanted=False):
        report(example, data, limits.JOB_SECONDS)
