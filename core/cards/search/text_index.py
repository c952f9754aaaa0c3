"""Find a phrase among many texts by a signature file, which rules out nearly all of those that lack it.

Each run of four bytes falls in one of a thousand buckets, and a bucket marks the texts that have any run of its own.
Only a text that is marked in every bucket of the phrase has to be read.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RUN = 4
BUCKET_BITS = 10
GOLDEN_RATIO = np.uint32(2_654_435_761)  # Knuth's multiplicative hash.
SHORT = 4_096  # So few letters, such as a commander's alone, are quicker to read than to look up.
TEXTS_AT_ONCE = 2_048  # A multiple of 8, so that each batch fills whole bytes.


@dataclass(frozen=True, eq=False)
class TextIndex:
    letters: NDArray[np.uint8]  # The texts end to end, in UTF-8.
    starts: NDArray[np.int64]  # Where each one starts, and where the last one ends.
    buckets: NDArray[np.uint8]  # A row for each bucket, with a bit for each text.

    @classmethod
    def of(cls, texts: Sequence[str]) -> "TextIndex":
        encoded = [text.encode() for text in texts]
        batches = [encoded[start : start + TEXTS_AT_ONCE] for start in range(0, len(encoded) + 1, TEXTS_AT_ONCE)]
        starts = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
        return cls(np.frombuffer(b"".join(encoded), np.uint8), starts, np.hstack(list(map(_signatures, batches))))

    def holding(self, phrase: str) -> list[int]:
        """Return the positions of the texts that hold a phrase."""
        wanted, letters = phrase.encode(errors="replace"), self.letters.data
        if len(letters) <= SHORT and wanted not in letters.tobytes():
            return []
        marked = np.bitwise_and.reduce(self.buckets[_buckets_of(wanted)])
        likely = np.flatnonzero(np.unpackbits(marked, count=len(self.starts) - 1))
        spans = zip(likely.tolist(), self.starts[likely].tolist(), self.starts[likely + 1].tolist(), strict=True)
        return [position for position, start, end in spans if letters[start:end].tobytes().find(wanted) >= 0]


def _signatures(texts: Sequence[bytes]) -> NDArray[np.uint8]:
    """Mark each text in the buckets of the runs that start in it. One that ends in the next text does no harm."""
    buckets = _buckets_of(b"".join(texts))
    owners = np.repeat(np.arange(len(texts)), [len(text) for text in texts])[: len(buckets)]
    marks = np.zeros((1 << BUCKET_BITS, len(texts)), np.bool_)
    marks[buckets, owners] = True
    return np.packbits(marks, axis=1)


def _buckets_of(text: bytes) -> NDArray[np.uint32]:
    """Return the bucket of each run in a text, by reading every four neighbouring bytes as one number."""
    runs: NDArray[np.uint32] = np.ndarray(max(len(text) - RUN + 1, 0), "<u4", text, strides=(1,))
    return (runs * GOLDEN_RATIO) >> np.uint32(32 - BUCKET_BITS)
