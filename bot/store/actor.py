"""Who is asking. Every query takes an Actor, and so decides for itself what they may see and change."""

import time
from dataclasses import dataclass, field

from core import limits
from core.errors import InputError
from core.wording import printable


@dataclass(frozen=True)
class Actor:
    user: int
    server: int | None = None
    manages_server: bool = False
    arrived: float = field(default_factory=time.time)  # When their interaction reached the bot.


def tidy_name(typed: str) -> str:
    """A name that a user gives to something, on one line."""
    name = printable(" ".join(typed.split()))
    if not 0 < len(name) <= limits.NAME_CHARACTERS:
        raise InputError(f"A name needs 1 to {limits.NAME_CHARACTERS} characters, such as: Burn")
    return name


def key_of(name: str) -> str:
    return printable(" ".join(name.split())).casefold()
