"""Unbiased random choices for sampling and rollouts. Deals never use these."""

from collections.abc import Callable
from typing import Final

from ._native import i64
from .bits import BIT, msb, popcount, select_bit
from .cards import CardMask

type RandomBits = Callable[[int], int]  # such as `random.Random().getrandbits`

_BUFFER_SIZE: Final = 64


class BufferedRandom:
    """A wrapper that reads the caller's generator in blocks of bytes, to make fewer calls to it."""

    def __init__(self, random_bits: RandomBits) -> None:
        self.random_bits = random_bits
        self.buffer = b""
        self.unread_count: i64 = 0

    def randbelow(self, limit: i64) -> i64:
        """Return a uniform integer in `range(limit)`, for a `limit` up to 256 (Lemire's method)."""
        while True:
            if not self.unread_count:
                self.buffer = self.random_bits(8 * _BUFFER_SIZE).to_bytes(_BUFFER_SIZE, "little")
                self.unread_count = _BUFFER_SIZE
            self.unread_count -= 1
            product = self.buffer[self.unread_count] * limit
            # Rejecting 256 % limit of the byte values leaves equally many for each result.
            if product & 255 >= limit or product & 255 >= 256 % limit:
                return product >> 8

    def randbelow_unbounded(self, limit: int) -> int:
        """Return a uniform integer in `range(limit)`, for any `limit`, by rejection sampling."""
        while True:
            value = self.random_bits(limit.bit_length())
            if value < limit:
                return value

    def sample_bool(self, probability: float) -> bool:
        """Return `True` with `probability`, rounded up to a multiple of 1/256."""
        return int(self.randbelow(256)) < 256 * probability

    def choose_bit(self, mask: i64) -> i64:
        """Return the index of a uniformly chosen set bit of `mask`."""
        bit_count = popcount(mask)
        if bit_count > 1:
            return select_bit(mask, self.randbelow(bit_count))
        return msb(mask)

    def draw_cards(self, cards: bytearray, start: i64, end: i64, count: i64) -> CardMask:
        """Return `count` uniformly chosen cards of `cards[start:end]`.

        This partial Fisher-Yates shuffle leaves the others in `cards[start : end - count]`.
        """
        drawn_cards: CardMask = 0
        final_end = end - count
        while end > final_end:
            index = start + self.randbelow(end - start)
            end -= 1
            drawn_cards |= BIT[cards[index]]
            cards[index] = cards[end]
        return drawn_cards
