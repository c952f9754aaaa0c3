"""A long job reports how far it has got through a callback of this type."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # What is being done, how much is done, and how much there is.


def no_progress(task: str, done: int, total: int) -> None:
    """Ignore progress, for callers with nobody watching."""
