"""Load the roles that cards play in a deck from roles.toml."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Role(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    cards: str
    loose: tuple[str, ...] = ()  # Queries that a user would write for the same category.


@cache
def roles() -> dict[str, Role]:
    """Return the roles in order of precedence: a card is listed under the first that it fills."""
    return msgspec.toml.decode((files(__package__) / "roles.toml").read_bytes(), type=dict[str, Role])
