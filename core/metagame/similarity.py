"""This module finds which lists are alike.

A batch of lists from one archetype can be alike only to the few that share enough with all its cards together, so it
is multiplied with just those. Any other batch is compared with every list by bit-sliced counting, 64 lists to a word.
For that, each copy of a card has a row of bits that says which lists hold it. Adding up the rows of one list's copies,
with carry-save adders, gives the binary digits of how many cards it shares with every list.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from core.metagame.copies import Copies

Bits = NDArray[np.uint64]

BATCH_WORDS = 8_192  # The adders' operands stay in the processor's cache.
LANDMARKS = 64
MOST_CANDIDATES = 0.4  # Past this share of the lists, counting bits is quicker than multiplying.
MOST_COLUMNS = 100_000  # The product needs a dense batch, so this bounds its memory.
STORED_COPIES = 16_384  # Rows of rarer ones are made when needed, which bounds memory.


class Similarity:
    """This finds the lists that share at least `shared` cards with a given one."""

    def __init__(self, copies: Copies, shared: int) -> None:
        self._copies, self._shared = copies, shared
        self._holders = copies.T.tocsr()
        self._words = -(-copies.shape[0] // 64)
        self.batch_size = max(1, BATCH_WORDS // self._words)
        self._bytes = copies.astype(np.uint8)  # Products of bytes are the quickest.
        self._empty_row = min(copies.shape[1], STORED_COPIES)  # It comes after the stored ones.
        self._stored = self._holder_bits(np.arange(self._empty_row), self._empty_row + 1)

    def by_archetype(self) -> NDArray[np.intp]:
        """Return the lists sorted by which of a few landmark lists is nearest, so that archetypes stay together."""
        landmarks = self._copies[:: -(-self._copies.shape[0] // LANDMARKS)]
        shared = (self._copies @ landmarks.T).toarray()
        return np.lexsort([-shared.max(axis=1), shared.argmax(axis=1)])

    def compare(self, lists: Sequence[int]) -> list[int]:
        """Return for each of the lists the bitset of those that are alike to it, itself included."""
        numbers = np.array(lists)
        alike = self._among_candidates(numbers)
        if alike is None:
            batches = np.array_split(numbers, -(-len(numbers) // self.batch_size))
            alike = np.concatenate([self._alike(self._copies[batch]) for batch in batches]).astype("<u8").view(np.uint8)
        return [int.from_bytes(row.data, "little") | 1 << at for at, row in zip(lists, alike, strict=True)]

    def _among_candidates(self, lists: NDArray[np.intp]) -> NDArray[np.uint8] | None:
        """Return a packed row of bits for each list, or None if the other method would be quicker."""
        if len(lists) <= self.batch_size or self._bytes.shape[1] > MOST_COLUMNS:
            return None
        batch = self._bytes[lists]
        if np.diff(batch.indptr).max() > np.iinfo(np.uint8).max:
            return None
        any_holds = np.zeros(batch.shape[1], np.int16)
        any_holds[batch.indices] = 1
        candidates = np.flatnonzero(np.asarray(self._copies @ any_holds) >= self._shared)
        if len(candidates) > MOST_CANDIDATES * self._bytes.shape[0]:
            return None
        shared = np.asarray(self._bytes[candidates] @ batch.T.toarray(order="C"))
        alike = np.zeros((len(lists), self._bytes.shape[0]), np.bool_)
        alike[:, candidates] = (shared >= self._shared).T
        return np.packbits(alike, axis=1, bitorder="little")

    def _alike(self, batch: Copies) -> Bits:
        sizes = np.diff(batch.indptr)
        largest = int(sizes.max())
        if largest < self._shared:
            return np.zeros((len(sizes), self._words), np.uint64)
        slots = np.full((len(sizes), largest), -1, np.int32)
        slots[np.arange(largest) < sizes[:, None]] = batch.indices
        slots.sort()  # So that the rare copies fall in few slots.
        return _at_least(_binary_sum(map(self._addend, slots.T)), self._shared)

    def _addend(self, copies: NDArray[np.int32]) -> Bits:
        bits = self._stored[np.minimum(copies, self._empty_row)]  # Padding is -1, which is the empty row too.
        if len(rare := np.flatnonzero(copies >= self._empty_row)):
            bits[rare] = self._holder_bits(copies[rare], len(rare))
        return bits

    def _holder_bits(self, copies: NDArray[np.integer], rows: int) -> Bits:
        """Return for each copy a row with a bit set for every list that holds it."""
        holders = self._holders[copies].tocoo()
        bits = np.zeros((rows, self._words), np.uint64)
        words, places = np.divmod(holders.col, 64)
        np.add.at(bits.reshape(-1), holders.row * self._words + words, np.uint64(1) << places.astype(np.uint8))
        return bits


def _binary_sum(addends: Iterable[Bits]) -> list[Bits]:
    """Return the binary digits of the sum at each bit, lowest first. The addends are used up."""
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
    """Return the bits at which the digits spell `least` or more. It must fit in as many digits."""
    enough = ~np.zeros_like(digits[0])
    for place, digit in enumerate(digits):
        enough = enough & digit if least >> place & 1 else enough | digit
    return enough
