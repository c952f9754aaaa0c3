"""Which lists are alike, by bit-sliced counting: one machine word compares a list with 64 others at once.

Each copy of a card has a row of bits, saying which lists hold it. Adding up the rows of one list's copies, with
carry-save adders, gives the binary digits of how many cards it shares with every list.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from core.tools.dedup.copies import Ints, Rows

Bits = NDArray[np.uint64]

BATCH_WORDS = 8_192  # The adders' operands stay in the processor's cache.
STORED_COPIES = 16_384  # Rows of rarer ones are made when needed, which bounds memory.


class Likeness:
    def __init__(self, copies: Rows, shared: int) -> None:
        self._copies, self._shared = copies, shared
        self._holders = copies.transposed()
        self._words = -(-len(copies) // 64)
        self.batch_size = max(1, BATCH_WORDS // self._words)
        self._nothing = min(len(self._holders), STORED_COPIES)  # The empty row that ends the stored ones.
        self._stored = self._holder_bits(np.arange(self._nothing), self._nothing + 1)

    def compare(self, lists: Sequence[int]) -> list[int]:
        """Return for each of a batch of lists the set that is alike to it, itself included. Bit i stands for list i."""
        alike = self._alike(self._copies.take(np.array(lists))).astype("<u8", copy=False)
        return [int.from_bytes(row.data, "little") | 1 << at for at, row in zip(lists, alike, strict=True)]

    def _alike(self, batch: Rows) -> Bits:
        most = int(batch.lengths.max())
        if most < self._shared:
            return np.zeros((len(batch), self._words), np.uint64)
        slots = np.full((len(batch), most), -1, np.int32)
        slots[np.arange(most) < batch.lengths[:, None]] = batch.values
        slots.sort()  # So that the rare copies fall in few slots.
        return _at_least(_binary_sum(map(self._addend, slots.T)), self._shared)

    def _addend(self, copies: Ints) -> Bits:
        bits = self._stored[np.minimum(copies, self._nothing)]  # Padding is -1, which is the empty row too.
        if len(rare := np.flatnonzero(copies >= self._nothing)):
            bits[rare] = self._holder_bits(copies[rare], len(rare))
        return bits

    def _holder_bits(self, copies: NDArray[np.integer], rows: int) -> Bits:
        holders = self._holders.take(copies)
        bits = np.zeros((rows, self._words), np.uint64)
        words, places = np.divmod(holders.values, 64)
        np.add.at(bits.reshape(-1), holders.owners() * self._words + words, np.uint64(1) << places.astype(np.uint8))
        return bits


def _binary_sum(addends: Iterable[Bits]) -> list[Bits]:
    """The binary digits of the sum at each bit, lowest first. The addends are used up."""
    waiting: list[list[Bits]] = [[]]  # By digit: one or two rows that have yet to be added.

    def add(bits: Bits, digit: int) -> None:
        if digit == len(waiting):
            waiting.append([])
        if len(waiting[digit]) < 2:
            waiting[digit].append(bits)
            return
        total, other = waiting[digit][0], waiting[digit].pop()
        carry = total & other
        total ^= other
        carry |= np.bitwise_and(total, bits, out=other)
        total ^= bits
        add(carry, digit + 1)

    for bits in addends:
        add(bits, 0)
    for digit, rows in enumerate(waiting):  # Carries may lengthen it on the way.
        if len(rows) == 2:
            add(np.zeros_like(rows[0]), digit)
    return [rows[0] for rows in waiting]


def _at_least(digits: list[Bits], least: int) -> Bits:
    """Where the number that the digits spell is at least that much. It must fit in as many digits."""
    enough = ~np.zeros_like(digits[0])
    for place, digit in enumerate(digits):
        enough = enough & digit if least >> place & 1 else enough | digit
    return enough
