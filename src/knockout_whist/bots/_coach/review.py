"""The value of each move, and the moves that are mistakes."""

from math import inf
from typing import SupportsIndex

import attrs

from ... import ACTIONS, Action, Tracker, action_index
from ..._engine.bits import list_bit_indices
from ..._engine.information_state import InformationState
from ..._engine.moves import Move
from ..._game.state import GameState, PlayerView, validate_seed
from ..._values.advice import Evaluation, Mistake
from ..._values.errors import SetupError
from ..._values.rules import validate_seat
from ..._values.validation import check_type
from ...text import describe
from .._playing import require_active_view
from .._search.limits import validate_iterations, validate_seconds
from .analysis import MoveAnalysis
from .hints import get_cards_and_suit
from .reasons import Reason, build_reason
from .turns import list_past_turns


def evaluate(
    view: PlayerView,
    *,
    iterations: SupportsIndex | None = None,
    seconds: float | None = None,
    seed: SupportsIndex | None = None,
) -> tuple[Evaluation, ...]:
    """Return every legal action with its probability of winning the game, best first.

    With the default arguments, these are the values that `hint` uses.

    Args:
        view: The view of the seat to act.
        iterations: The number of rollouts, shared equally between the actions. Each gets at least
            one. The default depends on the position, and there is no limit if `seconds` is given.
        seconds: The time limit. With both limits, the first one reached applies.
        seed: Gives an independent run. With or without one, only `seconds` makes a result vary.

    Raises:
        IllegalActionError: It isn't this seat's turn.
        SetupError: `iterations`, `seconds` or `seed` is out of range.
    """
    analysis = MoveAnalysis(require_active_view(view), _validate_optional_seed(seed))
    max_rollouts = validate_iterations(iterations)
    max_seconds = float(validate_seconds(seconds) or inf)
    analysis.estimate_action_values(max_rollouts, max_seconds)
    evaluations = []
    for move in dict.fromkeys([*analysis.moves, *list_bit_indices(analysis.view.legal_moves)]):
        value = analysis.get_action_value(move)
        evaluations.append(Evaluation(ACTIONS[move], value.get_mean(), value.get_margin()))
    # The sort is stable, so a tie goes to the move that is earlier in `analysis.moves`.
    return tuple(sorted(evaluations, key=lambda evaluation: -evaluation.win_chance))


def judge(view: PlayerView, action: Action, *, seed: SupportsIndex | None = None) -> Mistake | None:
    """Return the mistake that `action` would be, or `None` if it is good enough.

    Args:
        view: The view of the seat to act.
        action: The action to judge.
        seed: Gives an independent run. Without one, the result depends only on the view.

    Raises:
        IllegalActionError: The seat may not take `action` now.
    """
    information_state = require_active_view(view)
    move = action_index(action)
    if error := view.why_not(action):
        raise error
    return _find_mistake(MoveAnalysis(information_state, _validate_optional_seed(seed)), move)


def review(
    state: GameState | PlayerView | Tracker,
    seat: SupportsIndex | None = None,
    *,
    seed: SupportsIndex | None = None,
) -> tuple[Mistake, ...]:
    """Return one seat's mistakes so far, in order, as `judge` finds them.

    Args:
        state: A game, finished or not, or a view. For a tracker's whole game, pass the tracker.
        seat: The seat to review. A `GameState` requires it.
        seed: The same as for `judge`.

    Raises:
        SetupError: `seat` is missing, or `state` doesn't show that seat's hand.
    """
    validated_seed = _validate_optional_seed(seed)
    mistakes = []
    for view in _list_views_to_review(state, seat):
        for past_view, move in list_past_turns(view):
            if mistake := _find_mistake(MoveAnalysis(past_view, validated_seed), move):
                mistakes.append(mistake)
    return tuple(mistakes)


def _validate_optional_seed(seed: SupportsIndex | None) -> int | None:
    return None if seed is None else validate_seed(seed)


def _find_mistake(analysis: MoveAnalysis, move: Move) -> Mistake | None:
    """Return the mistake that `move` is, or `None`."""
    improvement = analysis.find_better_move(move)
    if improvement is None:
        return None
    better, cost = improvement
    return build_mistake(analysis.view, build_reason(analysis, move, better), move, better, cost)


def build_mistake(
    view: InformationState, reason: Reason, move: Move, better: Move, cost: float
) -> Mistake:
    """Return the mistake of making `move` instead of `better` in `view`."""
    cards, suit = get_cards_and_suit(view, better, move)
    unworded = Mistake(
        move_number=view.public_state.get_move_number(),
        action=ACTIONS[move],
        better=ACTIONS[better],
        cost=cost,
        reason="",
        cards=cards,
        suit=suit,
        **reason._asdict(),
    )
    return attrs.evolve(unworded, reason=describe(unworded))


def _list_views_to_review(
    state: GameState | PlayerView | Tracker, seat: SupportsIndex | None
) -> list[InformationState]:
    """Return the information states of `seat`. Only a tracker has more than one."""
    check_type(
        state, GameState | PlayerView | Tracker, "state", "a GameState, PlayerView or Tracker"
    )
    if isinstance(state, GameState):
        if seat is None:
            raise SetupError("seat is required for a GameState, as in review(state, 0), got None.")
        return [state.view(seat)._core]
    if state.seat is None:
        raise SetupError("state must show a hand to review, got a spectator's (state.seat=None).")
    if seat is not None and (requested := validate_seat(seat, state.players)) != state.seat:
        raise SetupError(
            f"seat must be {state.seat}, because state shows only seat {state.seat}'s cards, "
            f"got {requested}."
        )
    if isinstance(state, Tracker):
        return list(state._state.list_views())
    return [state._core]
