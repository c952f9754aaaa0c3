"""Mana and costs are packed into integers, so that one subtraction tells whether a cost can be paid.

An integer holds a demand or supply vector (see game.mana) with a byte for each figure, and the total in the lowest.
A guard bit on top of each byte survives the subtraction of a cost only if there was enough.
"""

from collections.abc import Iterable, Sequence

from core.tools.mull.game.mana import ManaCost, colour_sets, demand_vector

TOTAL = 0xFF  # This mask leaves only how much mana there is in all.
GUARD = 0x80
MOST_MANA = 60  # Twice this must still fit under the guard bit.


class ManaPacker:
    """A packer serves one deck, whose costs decide which sets of colours need a byte."""

    def __init__(self, costs: Iterable[ManaCost]) -> None:
        self._sets = colour_sets(pip for cost in costs for pip in cost.pips)
        self._size = len(self._sets) + 1
        self.guards = _pack([GUARD] * self._size)
        self._settled: dict[int, int] = {}
        self._supplies: dict[tuple[str, ...], int] = {}

    def demand(self, cost: ManaCost) -> int:
        return _pack([min(figure, GUARD - 1) for figure in demand_vector(cost, self._sets)])

    def supply(self, mana: tuple[str, ...]) -> int:
        """Pack some mana, given as the colours that each may be."""
        if mana not in self._supplies:
            units = mana[:MOST_MANA]
            by_set = [sum(not set(colours).isdisjoint(unit) for unit in units) for colours in self._sets]
            self._supplies[mana] = _pack([len(units), *by_set])
        return self._supplies[mana]

    def pays(self, mana: int, demand: int) -> bool:
        return (mana + self.guards - demand) & self.guards == self.guards

    def either(self, first: int, second: int) -> int:
        """Return the supply of a source that may be tapped for one or the other."""
        return _pack(list(map(max, self._unpack(first), self._unpack(second))))

    def add(self, mana: int, more: int) -> int:
        """Add mana in mid-turn. Sources that were already tapped for generic costs lose their colours first."""
        if mana not in self._settled:
            total = min(mana & TOTAL, MOST_MANA)
            self._settled[mana] = _pack([min(figure, total) for figure in self._unpack(mana)])
        return self._settled[mana] + more

    def _unpack(self, packed: int) -> bytes:
        return packed.to_bytes(self._size, "little")


def _pack(figures: Sequence[int]) -> int:
    return int.from_bytes(bytes(figures), "little")
