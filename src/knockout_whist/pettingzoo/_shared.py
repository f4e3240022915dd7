"""The observations, actions, reset options and rendering that the environments share."""

from collections.abc import Mapping
from typing import Any, Final, SupportsIndex

from gymnasium import spaces
from numpy import dtype, int8, ndarray
from numpy.typing import NDArray

from .. import PlayerView, Rules, text
from .._engine.seats import MAX_PLAYERS, NO_SEAT
from .._values.errors import SetupError
from .._values.validation import build_type_error, check_int_range, check_type
from ._encoding import ACTION_COUNT, encode_action_mask, encode_observation, get_observation_size

type Int8Array = NDArray[int8]

# `ndarray(shape, INT8, buffer)` wraps a buffer without copying it, and is faster than `frombuffer`.
INT8: Final = dtype(int8)
AGENT_NAMES: Final = [f"player_{seat}" for seat in range(MAX_PLAYERS)]
RENDER_MODES: Final = ["ansi", "human"]
# The largest feature is a count of cards or tricks in a 13-card round.
_MAX_FEATURE_VALUE: Final = 13


def observation(view: PlayerView) -> dict[str, Int8Array]:
    """Return `view` encoded as `env` observes it: new arrays `"observation"` and `"action_mask"`.

    `solo_env` observes only the first of them.

    Raises:
        TypeError: `view` is not a `PlayerView`.
        SetupError: `view` is a spectator's.
    """
    if not isinstance(view, PlayerView):
        raise build_type_error("view", "a PlayerView, such as state.view(seat)", view)
    information_state = view._core
    if information_state.seat == NO_SEAT:
        raise SetupError("view must belong to a seat, got a spectator's view (view.seat is None).")
    features = encode_observation(information_state)
    action_mask = encode_action_mask(information_state.legal_moves)
    return {
        "observation": ndarray(len(features), INT8, features),
        "action_mask": ndarray(ACTION_COUNT, INT8, action_mask),
    }


def build_observation_space(player_count: int, rules: Rules) -> spaces.Space[Any]:
    """Return the space of the `"observation"` array, for `player_count` seats under `rules`."""
    size = get_observation_size(player_count, rules.spare_lives)
    return spaces.Box(0, _MAX_FEATURE_VALUE, (size,), int8)


def validate_action(action: SupportsIndex, name: str = "action") -> int:
    """Return `action` as an `int`. Raise `SetupError` unless it is an index into `ACTIONS`."""
    return check_int_range(action, name, 0, ACTION_COUNT - 1)


def validate_reset_options(options: Mapping[str, Any] | None, *extra_keys: str) -> dict[str, Any]:
    """Return the items of `options` that are not `None`.

    Raise `SetupError` for a key that is neither a set-up argument of `new_game` nor in
    `extra_keys`. Ignoring a misspelt key would train a model on the wrong games.
    """
    valid_keys = ("start", "deals", "dealer", *extra_keys)
    supplied = {} if options is None else check_type(options, Mapping, "options", "a dict")
    for key, value in supplied.items():
        # PettingZoo's `api_test` calls `reset(options={"options": 1})`.
        is_from_api_test = key == "options" and type(value) is int
        if key not in valid_keys and not is_from_api_test:
            raise SetupError(
                f"Each key of options must be one of {', '.join(valid_keys)}, got {key!r}."
            )
    return {key: supplied[key] for key in valid_keys if supplied.get(key) is not None}


def validate_render_mode(mode: str | None) -> str | None:
    """Return `mode`, or raise `SetupError` if it is neither `None` nor in `RENDER_MODES`."""
    if mode not in (None, *RENDER_MODES):
        raise SetupError(f"render_mode must be None, 'ansi' or 'human', got {mode!r}.")
    return mode


def render_view(view: PlayerView, mode: str | None) -> str | None:
    """Return `view` as text if `mode` is "ansi", or print it if `mode` is "human"."""
    output = text.render(view, AGENT_NAMES[: view.players])
    if mode == "human":
        print(output)
    return output if mode == "ansi" else None
