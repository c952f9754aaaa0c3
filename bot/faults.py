"""This module names the failures that are not the user's input, and logs them."""

import logging
import secrets
import traceback

log = logging.getLogger("deckhand")


class UnavailableError(Exception):
    """The bot cannot do this just now. The message is for the user."""


class WorkerBugError(Exception):
    """A tool raised an exception or its worker died. The message is safe to log."""


def safe_traceback(error: BaseException) -> str:
    """Return an exception's type and stack without its message, which may quote a token or a list."""
    if isinstance(error, WorkerBugError):
        return str(error)
    codes = [
        f"{name}={getattr(error, name)}" for name in ("status", "errno", "sqlite_errorname") if hasattr(error, name)
    ]
    cause = f"\ncaused by {safe_traceback(error.__cause__)}" if error.__cause__ else ""
    stack = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    return f"{' '.join([type(error).__name__, *codes])}\n{stack}{cause}"


def log_bug(error: BaseException) -> str:
    """Log an unexpected exception, and return the id by which to find it."""
    bug_id = secrets.token_hex(4)
    log.error("Bug %s: %s", bug_id, safe_traceback(error))
    return bug_id
