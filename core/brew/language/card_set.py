"""A set of a pool's cards, one bit each, small enough to cache by the thousand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Deck = Mapping[int, int]  # Copies, by position in the pool.


@dataclass(frozen=True, slots=True)
class CardSet:
    bits: int = 0

    @classmethod
    def where(cls, flags: NDArray[np.bool_] | list[bool]) -> "CardSet":
        return cls(int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little"))

    @classmethod
    def of(cls, positions: Iterable[int]) -> "CardSet":
        chosen = np.fromiter(positions, dtype=np.int64)
        return cls.where(np.bincount(chosen) > 0)

    def flags(self, size: int) -> NDArray[np.bool_]:
        """Whether each of a pool's `size` cards is in the set."""
        packed = np.frombuffer(self.bits.to_bytes(size // 8 + 1, "little"), dtype=np.uint8)
        return np.unpackbits(packed, count=size, bitorder="little").view(np.bool_)

    def positions(self) -> list[int]:
        found: list[int] = np.flatnonzero(self.flags(self.bits.bit_length())).tolist()
        return found

    def count_in(self, deck: Deck) -> int:
        return sum(copies for position, copies in deck.items() if position in self)

    def __contains__(self, position: int) -> bool:
        return bool(self.bits >> position & 1)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __and__(self, other: "CardSet") -> "CardSet":
        return CardSet(self.bits & other.bits)

    def __or__(self, other: "CardSet") -> "CardSet":
        return CardSet(self.bits | other.bits)

    def __sub__(self, other: "CardSet") -> "CardSet":
        return CardSet(self.bits & ~other.bits)
