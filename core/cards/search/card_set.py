"""A set of a pool's cards takes one bit a card, which is small enough to cache by the thousand."""

from collections.abc import Iterable, Mapping
from typing import Final

import numpy as np
from numpy.typing import NDArray

from core.cards import bitset

CardCounts = Mapping[int, int]  # Copies, by position in the pool.


class CardSet:
    """It is never changed. It is no dataclass, because msgspec would then take its bits for a 64-bit number."""

    __slots__ = ("bits",)

    def __init__(self, bits: int = 0) -> None:
        self.bits: Final = bits

    @classmethod
    def from_bytes(cls, packed: bytes) -> "CardSet":
        return cls(int.from_bytes(packed, "little"))

    def to_bytes(self) -> bytes:
        return self.bits.to_bytes(self.bits.bit_length() // 8 + 1, "little")

    @classmethod
    def where(cls, flags: NDArray[np.bool_] | list[bool]) -> "CardSet":
        return cls(bitset.from_flags(flags))

    @classmethod
    def of(cls, positions: Iterable[int]) -> "CardSet":
        chosen = np.fromiter(positions, dtype=np.int64)
        return cls.where(np.bincount(chosen) > 0)

    def flags(self, size: int) -> NDArray[np.bool_]:
        """Tell for each of a pool's `size` cards whether it is in the set."""
        return bitset.flags(self.bits, size).view(np.bool_)

    def positions(self) -> list[int]:
        found: list[int] = bitset.members(self.bits).tolist()
        return found

    def count_in(self, deck: CardCounts) -> int:
        return sum(copies for position, copies in deck.items() if position in self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardSet) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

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
