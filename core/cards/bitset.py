"""A set of small whole numbers is held as a Python integer, in which bit i is set when i is a member."""

import numpy as np
from numpy.typing import NDArray


def from_flags(is_member: NDArray[np.bool_] | list[bool]) -> int:
    """Return the set of the positions whose flag is true."""
    return int.from_bytes(np.packbits(is_member, bitorder="little").tobytes(), "little")


def flags(bits: int, size: int) -> NDArray[np.uint8]:
    """Return a 1 for each member and a 0 for each other number below `size`."""
    packed = np.frombuffer(bits.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little")


def members(bits: int) -> NDArray[np.intp]:
    """Return the members in rising order."""
    return np.flatnonzero(flags(bits, bits.bit_length()).view(np.bool_))


def lowest(bits: int) -> int:
    """Return the smallest member."""
    return (bits & -bits).bit_length() - 1
