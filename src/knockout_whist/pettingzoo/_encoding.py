"""Encodes an information state as one byte per feature, in the layout of docs/how-to/training.md.

The sections are, in order: the viewer's block of flags, a block of flags for each seat, the round's
fields, the fields of each seat, and any spare lives. Seats run clockwise from the viewer.

mypyc compiles this module, so it imports only the standard library and the engine.
"""

from typing import Final

from .._engine._native import i64
from .._engine.bits import BIT, Bitmask, msb
from .._engine.cards import ALL_CARDS, DECK_SIZE, CardIndex, CardMask
from .._engine.config import GameConfig
from .._engine.event_log import EVENT_SIZE, MOVED, read_event
from .._engine.game import Game
from .._engine.information_state import InformationState
from .._engine.moves import RESIGN_BASE, MoveMask
from .._engine.public_state import PublicState
from .._engine.seats import (
    MAX_PLAYERS,
    NO_SEAT,
    SEAT_UNIT,
    SEATS_BY_MASK,
    PackedSeatValues,
    Seat,
    get_seat_value,
)
from .._engine.trick import NO_SUIT

# The cards played in this round, and each seat's count of them.
type PlaySummary = tuple[CardMask, PackedSeatValues]

ACTION_COUNT: Final = RESIGN_BASE  # Every move but a resignation is an action.

# Every block has flags for two sets of 52 cards and one set of 4 suits.
_BLOCK_SIZE: Final = 108

# Offsets in the viewer's block.
_HAND_OFFSET: Final = 0
_UNSEEN_OFFSET: Final = 52
_TRUMP_OFFSET: Final = 104

# Offsets in a seat's block.
_TRICK_OFFSET: Final = 0
_PLAYED_OFFSET: Final = 52
_VOIDS_OFFSET: Final = 104

# Offsets in the round's fields.
_HAND_SIZE_FIELD: Final = 0
_TRICKS_LEFT_FIELD: Final = 1
_ROUND_FIELD_COUNT: Final = 2

# Offsets in a seat's fields.
_CARD_COUNT_FIELD: Final = 0
_TRICKS_WON_FIELD: Final = 1
_IS_ACTIVE_FIELD: Final = 2
_IS_DOG_FIELD: Final = 3
_HAD_DOGS_LIFE_FIELD: Final = 4
_IS_DEALER_FIELD: Final = 5
_IS_CHOOSER_FIELD: Final = 6
_IS_TO_ACT_FIELD: Final = 7
_IS_WINNING_FIELD: Final = 8
_SEAT_FIELD_COUNT: Final = 9

# A blank observation is a slice of this, which is longer than any of them. Most cards are unseen,
# so it is faster to set all those flags here and clear the others.
_TEMPLATE: Final = bytearray(
    bytes(_UNSEEN_OFFSET) + b"\1" * DECK_SIZE + bytes(2 * _BLOCK_SIZE * MAX_PLAYERS)
)
_BLANK_ACTION_MASK: Final = bytearray(ACTION_COUNT)

# Indexed by the player count, the viewer and the seat.
_RELATIVE_SEATS: Final = [
    [bytes([(seat - viewer) % count for seat in range(count)]) for viewer in range(count)]
    for count in range(MAX_PLAYERS + 1)
]


def get_observation_size(player_count: int, spare_lives: int) -> int:
    """Return the feature count for `player_count` seats, under the rule `spare_lives`."""
    size_per_seat = _BLOCK_SIZE + _SEAT_FIELD_COUNT + (1 if spare_lives else 0)
    return _BLOCK_SIZE + _ROUND_FIELD_COUNT + player_count * size_per_seat


def create_blank_observation(config: GameConfig) -> bytearray:
    """Return a new array for `write_observation` to fill, in a game with `config`."""
    return _TEMPLATE[: get_observation_size(config.player_count, config.spare_lives)]


def encode_observation(view: InformationState) -> bytearray:
    """Return a new array with the features of `view`, which must not be a spectator's."""
    public_state = view.public_state
    features = create_blank_observation(public_state.round_setup.config)
    relative_seats = _get_relative_seats(public_state, view.seat)
    plays = _write_logged_plays(features, public_state, relative_seats)
    unseen_cards = view.get_unseen_cards()
    _write_position(features, 0, public_state, relative_seats, view.hand, unseen_cards, plays)
    return features


def encode_action_mask(moves: MoveMask) -> bytearray:
    """Return a new array with a flag for each of `ACTIONS`, set to 1 for those in `moves`."""
    action_mask = _BLANK_ACTION_MASK[:ACTION_COUNT]  # Compiled, a slice is the fastest copy.
    write_flags(action_mask, 0, moves, 1)
    return action_mask


def write_observation(features: bytearray, start: i64, game: Game, viewer: Seat) -> None:
    """Encode what `viewer` knows of `game` into the blank observation at `start` in `features`.

    It needs no event log. `viewer` must not have resigned, because its discards would be unseen.
    """
    public_state, hand = game.public_state, game.get_hand(viewer)
    relative_seats = _get_relative_seats(public_state, viewer)
    plays = _write_dealt_plays(features, start, game, relative_seats)
    unseen_cards = public_state.hidden_cards & ~hand
    _write_position(features, start, public_state, relative_seats, hand, unseen_cards, plays)


def _get_relative_seats(public_state: PublicState, viewer: Seat) -> bytes:
    """Return, by seat, its clockwise distance from `viewer`."""
    return _RELATIVE_SEATS[public_state.round_setup.config.player_count][viewer]


def _write_position(
    features: bytearray,
    start: i64,
    public_state: PublicState,
    relative_seats: bytes,
    hand: CardMask,
    unseen_cards: CardMask,
    plays: PlaySummary,
) -> None:
    """Write every feature but the flags of `plays`, which the caller has written."""
    round_setup = public_state.round_setup
    statuses = public_state.statuses
    player_count: i64 = round_setup.config.player_count
    blocks_offset = start + _BLOCK_SIZE
    round_offset = blocks_offset + _BLOCK_SIZE * player_count
    fields_offset = round_offset + _ROUND_FIELD_COUNT
    lives_offset = fields_offset + _SEAT_FIELD_COUNT * player_count

    played_cards, play_counts = plays
    _write_seen_cards(features, start, start + _HAND_OFFSET, hand)
    if other_seen_cards := ALL_CARDS - unseen_cards - played_cards - hand:
        write_flags(features, start + _UNSEEN_OFFSET, other_seen_cards, 0)
    _write_voids(features, blocks_offset, public_state.voids, relative_seats)
    if public_state.trump != NO_SUIT:
        features[start + _TRUMP_OFFSET + public_state.trump] = 1
    features[round_offset + _HAND_SIZE_FIELD] = round_setup.hand_size
    features[round_offset + _TRICKS_LEFT_FIELD] = public_state.tricks_left

    tricks, active_seats = public_state.tricks, statuses.active_seats
    for seat in SEATS_BY_MASK[round_setup.statuses.active_seats]:
        offset = fields_offset + _SEAT_FIELD_COUNT * relative_seats[seat]
        if public_state.has_hand(seat):
            card_count = round_setup.count_dealt_cards(seat) - get_seat_value(play_counts, seat)
            features[offset + _CARD_COUNT_FIELD] = card_count
        features[offset + _TRICKS_WON_FIELD] = get_seat_value(tricks, seat)
        features[offset + _IS_ACTIVE_FIELD] = active_seats >> seat & 1
    if statuses.had_dogs_life:
        for seat in SEATS_BY_MASK[statuses.had_dogs_life]:
            offset = fields_offset + _SEAT_FIELD_COUNT * relative_seats[seat]
            features[offset + _IS_DOG_FIELD] = statuses.dogs >> seat & 1
            features[offset + _HAD_DOGS_LIFE_FIELD] = 1
    if statuses.lives:
        # These end the array, so that enabling the rule shifts no other feature.
        for seat in range(player_count):
            features[lives_offset + relative_seats[seat]] = get_seat_value(statuses.lives, seat)
    _flag_seat(features, fields_offset + _IS_DEALER_FIELD, round_setup.dealer, relative_seats)
    _flag_seat(features, fields_offset + _IS_CHOOSER_FIELD, public_state.chooser, relative_seats)
    _flag_seat(features, fields_offset + _IS_TO_ACT_FIELD, public_state.to_act, relative_seats)
    winning_seat = public_state.winning_seat
    _flag_seat(features, fields_offset + _IS_WINNING_FIELD, winning_seat, relative_seats)


def _flag_seat(features: bytearray, offset: i64, seat: Seat, relative_seats: bytes) -> None:
    """Set one field of `seat`, unless it is `NO_SEAT`. The viewer has that field at `offset`."""
    if seat != NO_SEAT:
        features[offset + _SEAT_FIELD_COUNT * relative_seats[seat]] = 1


def _write_logged_plays(
    features: bytearray, public_state: PublicState, relative_seats: bytes
) -> PlaySummary:
    """Flag this round's plays, which are read from the event log."""
    event_log, trick_cards = public_state.event_log, public_state.get_trick_cards()
    played_cards: CardMask = 0
    play_counts: PackedSeatValues = 0
    log_size: i64 = len(event_log)
    for log_offset in range(EVENT_SIZE, log_size, EVENT_SIZE):  # The first event is the deal.
        kind, seat, move = read_event(event_log, log_offset)
        if kind == MOVED and move < DECK_SIZE:
            block_offset: i64 = _BLOCK_SIZE * (1 + relative_seats[seat])
            features[_UNSEEN_OFFSET + move] = 0
            features[block_offset + _PLAYED_OFFSET + move] = 1
            if BIT[move] & trick_cards:
                features[block_offset + _TRICK_OFFSET + move] = 1
            played_cards += BIT[move]
            play_counts += SEAT_UNIT[seat]
    return played_cards, play_counts


def _write_dealt_plays(
    features: bytearray, start: i64, game: Game, relative_seats: bytes
) -> PlaySummary:
    """Flag this round's plays, which are the dealt cards that are no longer hidden."""
    hidden_cards, trick_cards = game.public_state.hidden_cards, game.public_state.get_trick_cards()
    played_cards: CardMask = 0
    play_counts: PackedSeatValues = 0
    for seat in SEATS_BY_MASK[game.public_state.round_setup.statuses.active_seats]:
        if cards := game.dealt_hands[seat] & ~hidden_cards:
            block_offset = start + _BLOCK_SIZE + _BLOCK_SIZE * relative_seats[seat]
            play_count = _write_seen_cards(features, start, block_offset + _PLAYED_OFFSET, cards)
            if cards & trick_cards:
                features[block_offset + _TRICK_OFFSET + msb(cards & trick_cards)] = 1
            played_cards += cards
            play_counts += SEAT_UNIT[seat] * play_count
    return played_cards, play_counts


def _write_seen_cards(features: bytearray, start: i64, offset: i64, cards: CardMask) -> i64:
    """Flag `cards` in the set at `offset`, clear their unseen flags, and return their count."""
    card_count: i64 = 0
    while cards:
        bitmask: Bitmask = cards
        card: CardIndex = bitmask.bit_length() - 1
        features[offset + card] = 1
        features[start + _UNSEEN_OFFSET + card] = 0
        cards -= BIT[card]
        card_count += 1
    return card_count


def _write_voids(features: bytearray, offset: i64, voids: Bitmask, relative_seats: bytes) -> None:
    """Flag the packed `voids` in the seats' blocks, which start at `offset`."""
    while voids:
        index: i64 = voids.bit_length() - 1
        seat, suit = index >> 2, index & 3
        features[offset + _BLOCK_SIZE * relative_seats[seat] + _VOIDS_OFFSET + suit] = 1
        voids -= BIT[index]


def write_flags(array: bytearray, offset: i64, bitmask: Bitmask, value: i64) -> None:
    """Set `array[offset + index]` to `value` for the index of each bit that is set in `bitmask`."""
    while bitmask:
        index: i64 = bitmask.bit_length() - 1
        array[offset + index] = value
        bitmask -= BIT[index]
