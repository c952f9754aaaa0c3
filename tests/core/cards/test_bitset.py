"""Integers as sets, against Python's own sets."""

from hypothesis import given
from hypothesis import strategies as st

from core.cards import bitset


@given(st.sets(st.integers(0, 71), min_size=1))
def test_a_set_comes_back_as_it_went_in(numbers):
    is_member = [number in numbers for number in range(72)]
    bits = bitset.from_flags(is_member)
    assert bits == sum(2**number for number in numbers) and bitset.flags(bits, 72).tolist() == is_member
    assert bitset.members(bits).tolist() == sorted(numbers) and bitset.lowest(bits) == min(numbers)
