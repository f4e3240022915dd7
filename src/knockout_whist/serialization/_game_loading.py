"""Loading a game by replaying its history, which validates every move."""

from collections.abc import Sequence
from typing import Any, Final

from .. import Action, Resign
from .._engine.game import IllegalMoveError
from .._game.state import GameState, new_game, wrap_state
from ._errors import call_with_error_prefix

GAME_KEYS: Final = ("players", "rules", "seed", "first_dealer", "start", "deals", "history")


def load_game(*, first_dealer: int, history: Sequence[Action | Resign], **setup: Any) -> GameState:
    """Return the state after `history`. `setup` holds the other arguments of `new_game`.

    Raises `ParseError` if the set-up is invalid or a move is illegal.
    """
    initial_state = call_with_error_prefix("set-up", new_game, dealer=first_dealer, **setup)
    moves = bytes([action._move for action in history])
    try:
        return wrap_state(initial_state._core.replay_moves(moves))
    except IllegalMoveError as error:
        index = error.index
    # The engine only says which move is illegal. `apply` raises the error that says why.
    state = wrap_state(initial_state._core.replay_moves(moves[:index]))
    label = format_action_label(index, history[index])
    return call_with_error_prefix(label, state.apply, history[index])


def format_action_label(index: int, action: Action | Resign) -> str:
    """Return the label of `history[index]` in an error message, which counts actions from 1."""
    return f"action {index + 1} ({action})"
