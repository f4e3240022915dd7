"""Bitmask operations. A mask represents a set of small integers: bit n is set if n is a member.

`&`, `|` and `& ~` are intersection, union and difference. `-` clears a bit that is known to be set.
"""

from typing import Final, cast

from ._native import i64
from .lookup_table import IS_COMPILED, create_table

type Bitmask = int  # Unlike the card, seat and move masks, which are `i64`, it has `bit_length`.


class _BitTable:
    """`BIT` in the compiled build, where a shift is faster than a lookup. Bit 63 is the sign."""

    def __getitem__(self, index: i64) -> i64:
        return 1 << (index & 63)  # pragma: no cover


# For n from 0 to 63, BIT[n] has only bit n set, and LOW_BITS_MASK[n] has every bit below n set.
BIT: Final = _BitTable() if IS_COMPILED else cast(_BitTable, tuple([1 << n for n in range(64)]))
LOW_BITS_MASK: Final = create_table([(1 << index) - 1 for index in range(64)])


def popcount(mask: i64) -> i64:
    """Return the number of set bits in `mask`."""
    if IS_COMPILED:  # pragma: no cover
        # mypyc has no native `bit_count`. Sum the bits in fields of 2, 4 and 8, and then the bytes.
        mask -= (mask >> 1) & 0x5555_5555_5555_5555
        mask = (mask & 0x3333_3333_3333_3333) + ((mask >> 2) & 0x3333_3333_3333_3333)
        mask = (mask + (mask >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
        return (mask * 0x0101_0101_0101_0101) >> 56
    python_int: int = mask
    return python_int.bit_count()


def lsb(mask: Bitmask) -> i64:
    """Return the index of the least significant set bit of `mask`, or -1 if it is 0."""
    return (mask & -mask).bit_length() - 1


def msb(mask: Bitmask) -> i64:
    """Return the index of the most significant set bit of `mask`, or -1 if it is 0."""
    return mask.bit_length() - 1


def select_bit(mask: i64, skip_count: i64) -> i64:
    """Return the index of the lowest set bit of `mask` after skipping `skip_count` of them."""
    while skip_count:
        mask &= mask - 1  # Clear the lowest set bit.
        skip_count -= 1
    lowest_bit: int = mask & -mask
    return lowest_bit.bit_length() - 1


def has_at_most_one_bit(mask: i64) -> bool:
    return not mask & (mask - 1)


def list_bit_indices(mask: Bitmask) -> list[int]:
    """Return the indices of the set bits of `mask`, in ascending order."""
    indices = []
    while mask:
        indices.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return indices


def build_mask(indices: tuple[int, ...]) -> Bitmask:
    """Return the mask that has exactly the bits at `indices` set."""
    mask = 0
    for index in indices:
        mask |= BIT[index]
    return mask
