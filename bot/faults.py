"""What can go wrong that is not the user's input, and how it is logged."""

import logging
import secrets
import traceback

log = logging.getLogger("deckhand")


class UnavailableError(Exception):
    """The bot cannot do this just now. The message is for the user."""


class WorkerBugError(Exception):
    """A tool raised an exception. The message is its `outline`."""


def outline(error: BaseException) -> str:
    """An exception's type and stack. Its message stays out of the log, since it may quote a token or a list."""
    if isinstance(error, WorkerBugError):
        return str(error)
    codes = [
        f"{name}={getattr(error, name)}" for name in ("status", "errno", "sqlite_errorname") if hasattr(error, name)
    ]
    cause = f"\ncaused by {outline(error.__cause__)}" if error.__cause__ else ""
    stack = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    return f"{' '.join([type(error).__name__, *codes])}\n{stack}{cause}"


def log_bug(error: BaseException) -> str:
    """Log an unexpected exception, and return the id by which to find it."""
    bug_id = secrets.token_hex(4)
    log.error("Bug %s: %s", bug_id, outline(error))
    return bug_id
