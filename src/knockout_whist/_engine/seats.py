"""Seats as indices and bitmasks, and per-seat values packed into one integer."""

from typing import Final

from ._native import i64
from .bits import LOW_BITS_MASK, list_bit_indices, lsb
from .lookup_table import create_byte_table, create_table

type Seat = i64  # from 0, clockwise
type SeatMask = i64
type PackedSeatValues = i64  # a 4-bit field for each seat: a count up to 15, or a suit mask

NO_SEAT: Final = -1
MAX_PLAYERS: Final = 7

# SEATS_BY_MASK[seats] lists the seats of that mask in ascending order.
SEATS_BY_MASK: Final = [bytes(list_bit_indices(seats)) for seats in range(1 << MAX_PLAYERS)]


def _find_next_seat(seats: SeatMask, seat: Seat) -> Seat:
    """Return the first of `seats` clockwise from `seat`, or 0 if `seats` is empty."""
    higher_seats = seats & ~LOW_BITS_MASK[seat + 1]
    return lsb(higher_seats or seats) if seats else 0


# NEXT_SEAT[seats][seat] is the first of `seats` on the left of `seat`. It can be `seat` itself.
NEXT_SEAT: Final = [
    create_byte_table([_find_next_seat(seats, seat) for seat in range(MAX_PLAYERS)])
    for seats in range(1 << MAX_PLAYERS)
]

# SEAT_UNIT[seat] is the lowest bit of that seat's field, so adding it increments the field.
SEAT_UNIT: Final = create_table([1 << 4 * seat for seat in range(MAX_PLAYERS)])
SEAT_FIELD_MASK: Final = create_table([15 * unit for unit in SEAT_UNIT])


def list_seats_clockwise(seat: Seat, seats: SeatMask) -> bytes:
    """Return `seats` in clockwise order, starting on the left of `seat`."""
    up_to_seat = LOW_BITS_MASK[seat + 1]
    return SEATS_BY_MASK[seats & ~up_to_seat] + SEATS_BY_MASK[seats & up_to_seat]


def get_seat_value(packed: PackedSeatValues, seat: Seat) -> i64:
    return packed >> 4 * seat & 15


def pack_seat_values(values: tuple[int, ...]) -> PackedSeatValues:
    return sum([SEAT_UNIT[seat] * value for seat, value in enumerate(values)])


def unpack_seat_values(packed: PackedSeatValues, player_count: int) -> tuple[int, ...]:
    return tuple([get_seat_value(packed, seat) for seat in range(player_count)])
