"""An Actor is whoever is asking. Every query takes one, and so decides for itself what they may see and change."""

import time
from dataclasses import dataclass, field

from core import limits
from core.errors import InputError
from core.reporting.wording import printable


@dataclass(frozen=True)
class Actor:
    user: int
    server: int | None = None
    manages_server: bool = False
    arrived: float = field(default_factory=time.time)  # When their interaction reached the bot.


def checked_name(typed: str) -> str:
    """Put a name that a user gives to something on one line, and refuse it if it is empty or too long."""
    name = printable(" ".join(typed.split()))
    if not 0 < len(name) <= limits.NAME_CHARACTERS:
        raise InputError(f"A name needs 1 to {limits.NAME_CHARACTERS} characters, such as: Burn")
    return name


def lookup_key(name: str) -> str:
    """Fold a name's case and spacing, so that it is found however it is typed."""
    return printable(" ".join(name.split())).casefold()
