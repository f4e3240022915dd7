"""The public event log of one round, encoded as two bytes per event.

The header byte is `_HEADER_FLAG + kind + seat`. The value byte is a move, or `_CARD_FLAG + card`
for a card that was revealed without being played, or `_NO_VALUE`. Only move bytes are below 0x40,
so `bytes.translate` extracts the move list in one call.
"""

from typing import Final

from ._native import i64
from .cards import DECK_SIZE, CardIndex
from .seats import Seat

type EventLog = bytes
type EventKind = i64
type EncodedEvent = tuple[EventKind, Seat, i64]

# Kinds are multiples of 8, which leaves the low three bits for the seat. At most 16 kinds fit.
MOVED: Final = 0
DEALT: Final = 8
TURNED_UP: Final = 16  # a deal that also turned up a card
CARD_CUT: Final = 24
CHOOSER_DECIDED: Final = 32
TRICK_WON: Final = 40
ROUND_ENDED: Final = 48
KNOCKED_OUT: Final = 56
DOG_BACK_IN: Final = 64
DOGS_LIFE_GRANTED: Final = 72
SPARE_LIFE_USED: Final = 80
GAME_WON: Final = 88
SCORED: Final = 96  # replaces ROUND_ENDED when a tracker is given the round's score
UNDEALT: Final = 104  # replaces DEALT when a tracker has not been given the deal; no public event

_HEADER_FLAG: Final = 0b1000_0000
_KIND_MASK: Final = 0b0111_1000
_SEAT_MASK: Final = 0b0000_0111
_CARD_FLAG: Final = 0b0100_0000
_VALUE_MASK: Final = 0b0011_1111
_NO_VALUE: Final = 0b0111_1111

EVENT_SIZE: Final = 2
_NON_MOVE_BYTES: Final = bytes(range(_CARD_FLAG, 256))
_MOVE_FLAG_BY_BYTE: Final = bytes([int(byte < _CARD_FLAG) for byte in range(256)])
_UNDERIVABLE_KINDS: Final = (CHOOSER_DECIDED, SCORED, UNDEALT)
_DERIVED_BYTES: Final = bytes(
    [byte for byte in range(_NO_VALUE, 256) if byte & _KIND_MASK not in _UNDERIVABLE_KINDS]
)


def _encode_events(kind_and_seat: int) -> list[EventLog]:
    """Return the encoding of every event with this kind and seat, indexed by its value."""
    kind, header = kind_and_seat & _KIND_MASK, _HEADER_FLAG + kind_and_seat
    if kind == MOVED:
        return [bytes((header, move)) for move in range(_CARD_FLAG)]
    if kind in (TURNED_UP, CARD_CUT):
        return [bytes((header, _CARD_FLAG + card)) for card in range(DECK_SIZE)]
    return [bytes((header, _NO_VALUE))]


# EVENT_BYTES[kind + seat][value], where the value is 0 for a kind that has none.
EVENT_BYTES: Final = [_encode_events(kind_and_seat) for kind_and_seat in range(_HEADER_FLAG)]


def read_event(log: EventLog, offset: i64) -> EncodedEvent:
    """Return the kind, seat and value of the event at byte `offset`."""
    header: i64 = log[offset]
    return header & _KIND_MASK, header & _SEAT_MASK, log[offset + 1] & _VALUE_MASK


def list_events(log: EventLog) -> list[EncodedEvent]:
    return [read_event(log, offset) for offset in range(0, len(log), EVENT_SIZE)]


def list_plays(log: EventLog, start: int, end: int) -> list[tuple[Seat, CardIndex]]:
    """Return the cards played between the offsets `start` and `end`, in order."""
    return [
        (log[offset] & _SEAT_MASK, log[offset + 1])
        for offset in range(start, end, EVENT_SIZE)
        if log[offset + 1] < DECK_SIZE  # `is_card_play`, inlined because every frame calls this
    ]


def extract_moves(log: EventLog) -> bytes:
    """Return the moves in `log`, one byte each."""
    return log.translate(None, _NON_MOVE_BYTES)


def count_moves(log: EventLog) -> int:
    return log.translate(_MOVE_FLAG_BY_BYTE).count(1)


def strip_derived_events(log: EventLog) -> bytes:
    """Return `log` without the bytes that follow from the rules. It still identifies the game.

    CHOOSER_DECIDED is kept because a tracker may know the winner of a cut but not its cards.
    """
    return log.translate(None, _DERIVED_BYTES)


def find_last_offset(log: EventLog, kind: EventKind) -> int:
    """Return the offset of the last event of this `kind`, or a negative number if there is none."""
    offset = len(log) - EVENT_SIZE
    while offset >= 0 and log[offset] & _KIND_MASK != kind:
        offset -= EVENT_SIZE
    return offset


def get_turn_up(log: EventLog) -> CardIndex | None:
    """Return the card that was turned up at the deal, if there was one."""
    kind, _, card = read_event(log, 0)
    return card if kind == TURNED_UP else None


def list_trick_plays(log: EventLog, end: int) -> list[tuple[Seat, CardIndex]]:
    """Return the plays of the trick that was in progress at the offset `end`, in order."""
    start = end
    while start and log[start - EVENT_SIZE] & _KIND_MASK not in (TRICK_WON, ROUND_ENDED, SCORED):
        start -= EVENT_SIZE
    return list_plays(log, start, end)
