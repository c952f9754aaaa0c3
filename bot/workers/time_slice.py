"""This module interrupts a job that is too slow for the quick queue. The worker lives on, with its cards loaded."""

import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

RETRY_SECONDS = 0.05


class TimeSliceExpired(BaseException):
    """The job has had its share of the processor. Like KeyboardInterrupt, it passes a tool's own handlers."""


@contextmanager
def time_slice(cpu_seconds: float) -> Iterator[None]:
    """Raise TimeSliceExpired in the block once it has used this much processor time. Windows has no such timer."""
    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGPROF, _interrupt)
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds, RETRY_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _interrupt(number: int, frame: FrameType | None) -> None:
    files = (each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
    if not any(file.startswith("<frozen importlib") for file in files):  # Half an import cannot always be redone.
        signal.setitimer(signal.ITIMER_PROF, 0)
        raise TimeSliceExpired
