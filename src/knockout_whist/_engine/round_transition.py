"""The transition from one round to the next: who chooses trumps, and who deals."""

from .bits import BIT, has_at_most_one_bit
from .cards import DECK_SIZE, get_rank
from .event_log import CARD_CUT, CHOOSER_DECIDED
from .public_state import PublicState
from .round_setup import RoundSetup
from .seats import (
    NEXT_SEAT,
    NO_SEAT,
    SEATS_BY_MASK,
    Seat,
    SeatMask,
    get_seat_value,
    list_seats_clockwise,
)
from .shuffle import DealGenerator, ShuffledDeck


def build_next_round(final_state: PublicState, deal_generator: DealGenerator) -> RoundSetup:
    """Return the round that follows `final_state`, and append the cut to that state's log."""
    number = final_state.round_setup.number + 1
    chooser = NO_SEAT
    candidates = get_chooser_candidates(final_state)
    if len(candidates):
        chooser = candidates[0]
        if len(candidates) > 1:
            chooser = deal_generator.get_preset(number).chooser
            if chooser == NO_SEAT or chooser not in candidates:
                deck = deal_generator.create_cut_deck(number)
                chooser = _resolve_cut(final_state, list(candidates), deck)
        final_state.append_event(CHOOSER_DECIDED, chooser)
    config, dealer = final_state.round_setup.config, get_next_dealer(final_state)
    round_setup = RoundSetup(config, number, dealer, chooser, final_state.statuses)
    if len(final_state.event_log):  # An unlogged game has no history to keep alive.
        round_setup.previous = final_state
        round_setup.moves_before = final_state.get_move_number()
    return round_setup


def get_next_dealer(final_state: PublicState) -> Seat:
    """[next-deal] Return the first active seat on the left of the dealer of `final_state`."""
    return NEXT_SEAT[final_state.statuses.active_seats][final_state.round_setup.dealer]


def get_chooser_candidates(final_state: PublicState) -> bytes:
    """[chooser] Return the seats that may choose trumps in the round after `final_state`.

    That is no seat if a card is turned up, one seat if there is no cut, and otherwise the seats
    that cut, in the order in which they draw.
    """
    round_setup = final_state.round_setup
    if round_setup.config.has_turn_up(round_setup.number + 1):
        return b""
    max_tricks = 0
    tied_seats: SeatMask = 0
    for seat in SEATS_BY_MASK[final_state.statuses.active_seats]:
        tricks = get_seat_value(final_state.tricks, seat)
        if tricks > max_tricks:
            max_tricks, tied_seats = tricks, BIT[seat]
        elif tricks == max_tricks:
            tied_seats |= BIT[seat]
    if has_at_most_one_bit(tied_seats):
        return SEATS_BY_MASK[tied_seats]
    clockwise = list_seats_clockwise(round_setup.dealer, tied_seats)
    return clockwise if round_setup.config.tie_break == "cut" else clockwise[:1]


def _resolve_cut(final_state: PublicState, tied_seats: list[Seat], deck: ShuffledDeck) -> Seat:
    """[cut] Return the seat that draws the highest rank. Ties draw again while `deck` lasts."""
    remaining_count = DECK_SIZE
    while 1 < len(tied_seats) <= remaining_count:
        remaining_count -= len(tied_seats)
        max_rank = -1
        drawing_seats, tied_seats = tied_seats, []
        for seat in drawing_seats:
            card = deck.draw_card()
            final_state.append_event(CARD_CUT, seat, card)
            if get_rank(card) > max_rank:
                max_rank, tied_seats = get_rank(card), [seat]
            elif get_rank(card) == max_rank:
                tied_seats.append(seat)
    return tied_seats[0]
