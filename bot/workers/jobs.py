"""What runs inside a worker process."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, TypeVar

from bot.faults import WorkerBugError, outline
from core import limits
from core.context import Context
from core.dispatch import describe, solve
from core.errors import InputError
from core.examples import EXAMPLES
from core.report import Report
from core.requests import Request
from core.suggestions import SUGGESTIONS_TOOL, Suggestions

T = TypeVar("T")

HEAVY_NICENESS = 10


def prepare(memory_bytes: int, heavy: bool) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A handler could not run while a solver holds the thread.
    if sys.platform != "win32" and heavy:
        os.nice(HEAVY_NICENESS)  # On a busy machine the gateway and quick jobs come first.
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The system's own cap is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))  # RLIMIT_AS breaks ortools.


def outcome(job: Callable[..., T], *args: Any) -> T | Exception:
    """A job's result or its exception, as a value: one that did not unpickle would break the whole pool."""
    try:
        return job(*args)
    except InputError as error:
        return InputError(str(error))
    except MemoryError:
        return MemoryError()
    except Exception as error:
        return WorkerBugError(outline(error))


def report(request: Request, data: Path, job_seconds: float) -> Report:
    deadline = time.monotonic() + job_seconds * limits.SOLVER_SECONDS / limits.JOB_SECONDS
    return describe(request, solve(request, Context(data, deadline)))


def suggestions(data: Path) -> Suggestions:
    found: Suggestions = resolve_name(SUGGESTIONS_TOOL)(Context(data))
    return found


def has_full_pool(data: Path) -> bool:
    return not Context(data).cards.starter


def warm(data: Path, heavy: bool) -> None:
    """Answer the examples, so that no user waits for the pool to load or for what is derived from it."""
    for example in EXAMPLES:
        if example.request.heavy == heavy:
            with suppress(InputError):  # An operator's own pool may lack the example's cards.
                report(example.request, data, limits.JOB_SECONDS)
