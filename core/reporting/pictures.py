"""Drawing takes longer than most answers, so a medium that shows no pictures can do without them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec

from core.reporting.report import Chart

P = ParamSpec("P")

UNDRAWN = Chart("", b"", "")  # It holds a picture's place, which tells that there is one to be had.
_wanted = ContextVar("pictures_wanted", default=True)


@contextmanager
def pictures(*, wanted: bool) -> Iterator[None]:
    """Say whether the Reports that are written in the block get their pictures."""
    before = _wanted.set(wanted)
    try:
        yield
    finally:
        _wanted.reset(before)


def only_if_wanted(draw: Callable[P, Chart]) -> Callable[P, Chart]:
    """Make a function that draws a picture return UNDRAWN where none is wanted."""

    @wraps(draw)
    def drawing(*args: P.args, **kwargs: P.kwargs) -> Chart:
        return draw(*args, **kwargs) if _wanted.get() else UNDRAWN

    return drawing
