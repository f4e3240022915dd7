"""[score] Ending a tracker's round by its score: which scores are possible, and their effect."""

from . import event_log
from .bits import BIT, has_at_most_one_bit, lsb, popcount
from .event_log import (
    EVENT_SIZE,
    KNOCKED_OUT,
    MOVED,
    ROUND_ENDED,
    TRICK_WON,
    EventLog,
    find_last_offset,
)
from .moves import PASS, is_card_play
from .public_state import PublicState
from .seat_statuses import SeatStatuses
from .seats import (
    MAX_PLAYERS,
    NO_SEAT,
    SEATS_BY_MASK,
    PackedSeatValues,
    Seat,
    SeatMask,
    get_seat_value,
    unpack_seat_values,
)
from .shuffle import NO_PRESET
from .undealt_rounds import build_pending_round, create_undealt_state, is_scored, is_undealt


def is_fully_played_round(state: PublicState) -> bool:
    """Return whether a `Game` could have this round: dealt, unscored, and with no later move."""
    if is_undealt(state) or is_scored(state):
        return False
    end_offset = find_last_offset(state.event_log, ROUND_ENDED)
    return end_offset < 0 or find_last_offset(state.event_log, MOVED) < end_offset


def has_ended_with_score(state: PublicState, tricks: PackedSeatValues) -> bool:
    """Return whether the round has already ended with `tricks`, so that they change nothing."""
    return state.to_act == NO_SEAT and state.tricks == tricks


def create_round_to_score(state: PublicState) -> PublicState:
    """[score-only] Return the round after `state`, undealt and with no cut or chooser."""
    round_setup = build_pending_round(state, NO_PRESET)
    round_setup.chooser, round_setup.previous = NO_SEAT, state
    return create_undealt_state(round_setup)


def find_score_error(state: PublicState, tricks: PackedSeatValues) -> tuple[str, Seat] | None:
    """Return why the round can't have ended with `tricks`, or `None` if it can.

    The reason is a code, with the seat that it refers to or `NO_SEAT`.
    """
    statuses = state.round_setup.statuses
    counts = unpack_seat_values(tricks, state.round_setup.config.player_count)
    for seat, count in enumerate(counts):
        if count and not statuses.is_active(seat):
            return "trick_after_going_out", seat
        if count > 1 and BIT[seat] & statuses.dogs:
            return "dog_with_several_tricks", seat
    remaining_seats = statuses.active_seats & ~_get_resigned_seats(state)
    trick_takers = remaining_seats & _get_trick_takers(tricks)
    full_hands = remaining_seats & ~statuses.dogs
    # Play stops early if only dogs are left, or if one full hand outlasts all the other seats.
    can_stop_early = not full_hands or (
        has_at_most_one_bit(full_hands) and not trick_takers & statuses.dogs
    )
    total, trick_count = sum(counts), state.round_setup.count_tricks()
    if total > trick_count or (total < trick_count and not can_stop_early):
        return "wrong_total", NO_SEAT
    if total == trick_count and has_at_most_one_bit(remaining_seats):
        return "ended_by_resignation", NO_SEAT
    if trick_takers:
        return None
    # [resign-card] A finished trick always goes to an active seat. So every trick came before the
    # last resignation, which ended the game, and any dog but the winner lost in one of them.
    candidates = _get_winner_candidates(state, tricks)
    if total == trick_count or not candidates or (not total and popcount(remaining_seats) > 1):
        return "no_trick_for_active_seat", NO_SEAT
    return None if has_at_most_one_bit(candidates) else ("winning_dog_unknown", NO_SEAT)


def end_round_by_score(state: PublicState, tricks: PackedSeatValues) -> None:
    """End the round in place with the valid score `tricks`, which overrides the tracked tricks."""
    state.event_log = _strip_ending(state)
    exit_order = _list_exit_order(state, tricks)
    state.statuses = statuses = _remove_seats(state.round_setup.statuses, exit_order)
    state.tricks, state.tricks_left = tricks, 0
    state.reset_trick()
    if statuses.active_seats & _get_trick_takers(tricks):
        state.end_round(is_scored=True)
        state.assign_places(statuses)
    else:
        _end_game_by_resignation(state, exit_order)


def _end_game_by_resignation(state: PublicState, exit_order: list[SeatMask]) -> None:
    """[score-resigned] End a game that the last resignation won, after the other dogs lost."""
    winner = lsb(_get_winner_candidates(state, state.tricks))
    losing_dogs = state.statuses.active_seats ^ BIT[winner]
    state.to_act = NO_SEAT
    state.append_event(event_log.SCORED, 0)
    for dog in SEATS_BY_MASK[losing_dogs]:
        state.knock_out(dog)
    resigned_seats = _get_resigned_seats(state)
    last_resigned = [seats for seats in exit_order if seats & resigned_seats][-1]
    earlier_exits = [seats for seats in exit_order if seats != last_resigned]
    exit_order = [*earlier_exits, losing_dogs, last_resigned]
    state.statuses = _remove_seats(state.round_setup.statuses, exit_order)
    state.end_game()


def _strip_ending(state: PublicState) -> EventLog:
    """Return the event log without any ending that the tracked cards gave the round."""
    log = state.event_log
    if state.to_act != NO_SEAT or is_undealt(state):
        return log
    last_offset = max(find_last_offset(log, MOVED), find_last_offset(log, TRICK_WON))
    return log[: last_offset + EVENT_SIZE]


def _get_trick_takers(tricks: PackedSeatValues) -> SeatMask:
    return sum([BIT[seat] for seat in range(MAX_PLAYERS) if get_seat_value(tricks, seat)])


def _get_resigned_seats(state: PublicState) -> SeatMask:
    """Return the seats that resigned in this round."""
    dealt_seats = SEATS_BY_MASK[state.round_setup.statuses.active_seats]
    return sum([BIT[seat] for seat in dealt_seats if state.has_resigned(seat)])


def _get_exited_seats(state: PublicState, tricks: PackedSeatValues) -> SeatMask:
    """Return the seats that resigned, and the dogs whose tracked card lost and have no trick."""
    seats = _get_resigned_seats(state)
    for kind, seat, _ in event_log.list_events(_strip_ending(state)):
        if kind == KNOCKED_OUT and not get_seat_value(tricks, seat):
            seats |= BIT[seat]
    return seats


def _get_winner_candidates(state: PublicState, tricks: PackedSeatValues) -> SeatMask:
    """Return the seats that may have been left when a resignation ended the game."""
    statuses = state.round_setup.statuses
    seats = statuses.active_seats & ~_get_exited_seats(state, tricks)
    if full_hands := seats & ~statuses.dogs:
        return full_hands  # A full hand can't go out in the middle of a round.
    if has_at_most_one_bit(seats):
        return seats
    # The winner passed in every finished trick, and each other dog played its card in one of them.
    tricks_left = sum(unpack_seat_values(tricks, MAX_PLAYERS))
    for kind, seat, move in event_log.list_events(state.event_log):
        if kind == TRICK_WON:
            tricks_left -= 1
        elif kind == MOVED and BIT[seat] & seats:
            if move == PASS and tricks_left == 1:
                return BIT[seat]
            if is_card_play(move):
                seats ^= BIT[seat]
    return seats


def _list_exit_order(state: PublicState, tricks: PackedSeatValues) -> list[SeatMask]:
    """Return the groups of seats that went out together in this round, earliest first."""
    seats_by_place = [0] * (MAX_PLAYERS + 1)
    for seat in SEATS_BY_MASK[_get_exited_seats(state, tricks)]:
        seats_by_place[get_seat_value(state.statuses.places, seat)] |= BIT[seat]
    return [seats for seats in reversed(seats_by_place) if seats]


def _remove_seats(statuses: SeatStatuses, exit_order: list[SeatMask]) -> SeatStatuses:
    """Return `statuses` after each group in `exit_order` has gone out and been given its place."""
    for seats in exit_order:
        for seat in SEATS_BY_MASK[seats]:
            statuses = statuses.copy_without_seat(seat)
        statuses = statuses.copy_with_places(seats)
    return statuses
