"""Memoized conversion of a card or move mask into a tuple of public objects."""

from typing import Final

from ._native import i64
from .bits import LOW_BITS_MASK, Bitmask, list_bit_indices
from .game import Game
from .information_state import InformationState
from .lookup_table import IS_COMPILED, create_byte_table
from .moves import PASS

_HOLDING_COUNT: Final = 1 << 13
_MAX_SHORT_RESULT_LENGTH: Final = 2

# Indexed by a mask's bit length: the offset of the 13-bit group that holds its highest bit. Each
# suit is a group, and the trump choices and the pass form a fifth.
_LAST_GROUP_OFFSET: Final = create_byte_table([0, *[move - move % 13 for move in range(PASS + 1)]])


class MaskDecoder[T]:
    """Maps each set bit of a mask to the item of `objects` at that index.

    It caches one tuple for each holding (the 13 bits of one group) and each pair of bits, so it
    never stores more than about 35,000 tuples.
    """

    def __init__(self, objects: tuple[T, ...]) -> None:
        self._objects = objects
        self._short_results: dict[Bitmask, tuple[T, ...]] = {}
        # Indexed by a group's offset, and then by the holding.
        self._cache: Final[list[list[tuple[T, ...] | None]]] = [
            [None] * _HOLDING_COUNT if offset % 13 == 0 else [] for offset in range(PASS)
        ]

    def decode_mask(self, mask: Bitmask) -> tuple[T, ...]:
        """Return the objects for the set bits of `mask`, in ascending order of index."""
        objects: tuple[T, ...] = ()
        while mask:
            offset: i64 = _LAST_GROUP_OFFSET[mask.bit_length()]
            holding = mask >> offset
            group = self._cache[offset][holding] or self._cache_holding(offset, holding)
            objects = group + objects if objects else group
            mask &= LOW_BITS_MASK[offset]
        return objects

    def decode_legal_moves(self, position: Game | InformationState) -> tuple[T, ...]:
        """Return the objects for `position.legal_moves`, which compiled code need not box."""
        mask = position.legal_moves
        if IS_COMPILED:  # pragma: no cover
            return self.decode_mask(mask)
        # Interpreted, a dictionary is faster than the loop, and most turns have few choices.
        objects = self._short_results.get(mask)
        if objects is None:
            objects = self.decode_mask(mask)
            if len(objects) <= _MAX_SHORT_RESULT_LENGTH:
                self._short_results[mask] = objects
        return objects

    def _cache_holding(self, offset: i64, holding: i64) -> tuple[T, ...]:
        objects = tuple([self._objects[offset + rank] for rank in list_bit_indices(holding)])
        self._cache[offset][holding] = objects
        return objects
