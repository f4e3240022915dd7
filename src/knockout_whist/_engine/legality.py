"""Which moves are legal, why the others are not, and what a move reveals about a hand.

`get_legal_moves` is the definition. The error codes and the revealed voids are derived from it, so
a change to it reaches the game, the views, the sampler and the tracker together.
"""

from typing import TYPE_CHECKING

from .bits import BIT, popcount
from .cards import (
    ALL_CARDS,
    ALL_SUITS,
    CARD_MASK_BY_SUIT,
    CARD_MASK_BY_SUIT_MASK,
    SUIT_BIT_BY_CARD,
    CardMask,
    SuitMask,
)
from .moves import (
    CHOOSE_TRUMP_MOVES,
    PASS,
    Move,
    MoveMask,
    is_card_play,
    is_resignation,
    is_trump_choice,
)
from .seats import NO_SEAT, Seat, get_seat_value
from .trick import NO_SUIT

if TYPE_CHECKING:
    from .public_state import PublicState


def get_playable_cards(hand: CardMask, required_suits: SuitMask) -> CardMask:
    """[follow] Return the cards of `hand` in `required_suits`, or all of it if there are none."""
    return hand & CARD_MASK_BY_SUIT_MASK[required_suits] or hand


def get_lead_suits(state: PublicState) -> SuitMask:
    """Return the required suits for the first card of a trick."""
    if not state.round_setup.config.break_trumps:
        return ALL_SUITS
    turn_up_count = 1 if state.chooser == NO_SEAT else 0
    are_trumps_broken = (
        popcount(CARD_MASK_BY_SUIT[state.trump] & ~state.hidden_cards) > turn_up_count
    )
    return ALL_SUITS if are_trumps_broken else ALL_SUITS ^ BIT[state.trump]


def get_legal_moves(state: PublicState, hand: CardMask) -> MoveMask:
    """Return the legal moves of the seat to act, given that it holds `hand`."""
    if state.trump == NO_SUIT:
        return CHOOSE_TRUMP_MOVES  # [chooser] Any suit, held or not.
    moves = get_playable_cards(hand, state.required_suits_mask)
    if state.statuses.dogs and state.statuses.dogs & BIT[state.to_act] and state.tricks_left > 1:
        moves |= BIT[PASS]  # [dog-play] [dog-lead]
    return moves


def is_legal_resignation(state: PublicState, move: Move) -> bool:
    """[resign] Return whether `move` is the resignation of an active seat, in a live game."""
    return (
        is_resignation(move)
        and state.statuses.is_active(state.get_acting_seat(move))
        and state.statuses.get_winner() == NO_SEAT
    )


def get_revealed_voids(state: PublicState, move: Move) -> SuitMask:
    """Return the suits that the seat to act must lack, if its card or pass `move` is legal."""
    is_legal_with_every_card = get_legal_moves(state, ALL_CARDS) & BIT[move]
    return 0 if is_legal_with_every_card else state.required_suits_mask


def find_error_code(state: PublicState, seat: Seat, hand: CardMask, move: Move) -> str | None:
    """Return the error code for `seat` making `move` with `hand`, or `None` if that is legal."""
    if state.statuses.get_winner() != NO_SEAT:
        return "game_over"
    if is_resignation(move):
        if state.get_acting_seat(move) != seat:
            return "not_your_seat"
        return None if is_legal_resignation(state, move) else "already_out"
    if state.to_act != seat:
        return "not_your_turn"
    if get_legal_moves(state, hand) & BIT[move]:
        return None
    if state.trump == NO_SUIT:
        return "must_choose_trump"
    if is_trump_choice(move):
        return "trump_already_set"
    if is_card_play(move) and not BIT[move] & hand:
        return "card_not_held"
    if move == PASS and not get_legal_moves(state, 0) & BIT[PASS]:
        return "cannot_pass"
    # The move would be legal if the hand held no card of a required suit.
    return "trumps_not_broken" if state.led_suit == NO_SUIT else "must_follow_suit"


def find_hidden_hand_error_code(
    state: PublicState, unseen_cards: CardMask, move: Move
) -> str | None:
    """Return the error code for `move` by a seat whose hand is hidden among `unseen_cards`.

    The result is `None` if some hand of that seat allows the move. Whether the other hidden hands
    can then be filled is checked by `hand_sampler.has_consistent_deal`.
    """
    seat = state.get_acting_seat(move)
    # More cards only forbid more moves, so assume that the hand is just the card being played.
    code = find_error_code(state, seat, BIT[move] & unseen_cards, move)
    if code == "card_not_held":
        return "card_already_seen"
    if code is None and is_card_play(move):
        is_revoke = SUIT_BIT_BY_CARD[move] & get_seat_value(state.voids, seat)
        return "revoke" if is_revoke else None
    return code
