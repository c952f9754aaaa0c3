"""Load the companions' conditions from companions.toml, and find the cards of a deck that break one."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from core.cards.pool import Pool
from core.cards.search.query import lenient_search


class Companion(Struct, frozen=True, forbid_unknown_fields=True):
    """This describes what a companion asks of the starting deck. The head of companions.toml explains the fields."""

    condition: str
    allows: tuple[str, ...] = ()
    one_copy_of: str = ""
    extra_cards: int = 0
    needs_text: bool = False

    def broken_by(self, deck: Mapping[str, int], pool: Pool) -> list[str]:
        """Return the fewest of a deck's cards that stand in the way of the condition. Their names are the pool's."""
        search = lenient_search(pool)
        if self.one_copy_of:
            limited = search.cards(self.one_copy_of)
            return [name for name, copies in deck.items() if copies > 1 and pool.position[name] in limited]
        ways = [search.cards(query) for query in self.allows]
        outside = [[name for name in deck if pool.position[name] not in allowed] for allowed in ways]
        return min(outside, key=lambda names: sum(deck[name] for name in names), default=[])


@cache
def companions() -> dict[str, Companion]:
    """Return each companion's condition, by the card's name."""
    return msgspec.toml.decode((files(__package__) / "companions.toml").read_bytes(), type=dict[str, Companion])
