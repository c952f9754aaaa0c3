"""Sets of lists as Python integers: bit i stands for list i."""

import numpy as np
from numpy.typing import NDArray


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def flags(bits: int, size: int) -> NDArray[np.uint8]:
    """A 0 or a 1 for each of `size` lists."""
    packed = np.frombuffer(bits.to_bytes(-(-size // 8), "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little")


def members(bits: int) -> NDArray[np.intp]:
    return np.flatnonzero(flags(bits, bits.bit_length()).view(np.bool_))
