"""The error for an illegal move."""

from typing import cast

from .._engine.moves import Move, is_card_play
from .._engine.public_state import PublicState
from .._engine.seats import Seat
from .._values.cards import DECK, SUITS
from .._values.errors import ErrorCode, IllegalActionError, build_illegal_action_error
from .._values.messages import Message


def build_move_error(
    engine_code: str, public_state: PublicState, move: Move, reader: Seat
) -> IllegalActionError:
    """Return the error for a code from `legality`, which addresses the seat `reader` as "you"."""
    code, seat = cast(ErrorCode, engine_code), public_state.get_acting_seat(move)
    if code == "game_over":
        return build_illegal_action_error(code, Message("error.game_over"))
    suit = None
    if code == "must_follow_suit":
        suit = SUITS[public_state.led_suit]
    elif code in ("trump_already_set", "trumps_not_broken"):
        suit = SUITS[public_state.trump]
    return build_illegal_action_error(
        code,
        Message(f"error.{code}", (("player", seat), ("suit", suit))),
        suit=suit,
        seat=seat,
        card=DECK[move] if is_card_play(move) else None,
        reader=seat if seat == reader else None,
    )
