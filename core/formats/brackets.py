"""Load what each Commander bracket allows from brackets.toml."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Allowance(Struct, frozen=True, forbid_unknown_fields=True):
    """Describes a kind of card that some brackets limit."""

    kind: str
    one_card: str  # How to speak of one such card.
    query: str
    most: dict[int, int]  # By bracket. One that is not listed allows any number.
    is_official_list: bool = False  # True of the Game Changers, which Wizards lists; the other kinds are judgements.
    needs_tags: bool = False  # A pool without the query's tag cannot tell which cards these are.


@cache
def allowances(bracket: int) -> list[Allowance]:
    """Return the allowances that limit a deck in this bracket."""
    text = (files(__package__) / "brackets.toml").read_bytes()
    every = msgspec.toml.decode(text, type=dict[str, list[Allowance]])["allowances"]
    return [allowance for allowance in every if bracket in allowance.most]
