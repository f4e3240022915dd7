"""The `Bot` type, and the functions that play a game with bots."""

import functools
from collections.abc import Callable, Sequence
from random import Random

from .._engine.information_state import InformationState
from .._game.state import GameState, PlayerView, get_random_bits
from .._values.actions import Action, Pass
from .._values.errors import SetupError
from .._values.validation import check_type

type Bot = Callable[[PlayerView], Action]
"""Any callable that takes the view of the seat to act and returns a legal action."""


def get_bot_name(bot: object) -> str:
    """Return the `__name__` of `bot` or of its class, unwrapping any unnamed `partial`."""
    while isinstance(bot, functools.partial) and not hasattr(bot, "__name__"):
        bot = bot.func
    return str(getattr(bot, "__name__", type(bot).__name__))


def add_note(error: BaseException, note: str) -> None:
    """Append `note` to `error`. Unlike `error.add_note`, this works on a frozen dataclass."""
    vars(error).setdefault("__notes__", []).append(note)


def play_out(state: GameState, bots: Sequence[Bot]) -> GameState:
    """Play `state` to the end, and return the final state.

    Args:
        state: The game to continue.
        bots: One bot for each seat, in seat order. Each sees only its own view.

    Raises:
        SetupError: The number of bots differs from the number of seats.
        IllegalActionError: A bot returned an illegal action.
    """
    player_count = check_type(state, GameState, "state").players
    check_type(bots, Sequence, "bots", "a sequence with a bot for each seat")
    for index, bot in enumerate(bots):
        if isinstance(bot, type) or not callable(bot):
            actual = f"the class {bot.__name__}" if isinstance(bot, type) else type(bot).__name__
            raise TypeError(
                f"bots[{index}] must be a function or an instance, such as AdviceBot(), "
                f"got {actual}."
            )
    if len(bots) != player_count:
        raise SetupError(
            f"bots must have one bot for each of the {player_count} seats, got {len(bots)}."
        )
    while (seat := state.to_act) is not None:
        state = apply_bot_move(state, bots[seat])
    return state


def apply_bot_move(state: GameState, bot: Bot) -> GameState:
    """Return `state` after `bot` moves for the seat to act.

    Any exception propagates, with a note that names the bot and the position.
    """
    seat, action = state.to_act, None
    try:
        action = bot(state.view(seat))
        return state.apply(action, by=seat)
    except BaseException as error:
        context = "was to move" if action is None else f"chose {action!r}"
        add_note(error, f"The bot {get_bot_name(bot)} {context} in {state!r}.")
        raise


def random_winner(state: GameState, rng: Random) -> int:
    """Return the winning seat of one fast rollout from `state`, with random moves from `rng`.

    The rollout uses the state's own future deals. Those are secret, so a fair search calls this on
    `view.sample(rng)`.
    """
    return check_type(state, GameState, "state")._core.run_random_rollout(get_random_bits(rng))


def require_active_view(view: PlayerView) -> InformationState:
    """Return the information state of `view`. Raise `IllegalActionError` unless it is to act."""
    check_type(view, PlayerView, "view", "a PlayerView, such as state.view(state.to_act)")
    if not view._core.legal_moves:
        # No action is legal, so any action gives the error that says why.
        raise view.why_not(Pass()) or AssertionError
    return view._core
