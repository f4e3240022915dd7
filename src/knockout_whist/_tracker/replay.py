"""Replaying steps, to correct an earlier entry or to rebuild a tracker or a view."""

from collections.abc import Iterable, Iterator
from typing import Final, cast

from .._engine import history
from .._engine.information_state import InformationState
from .._engine.public_state import PublicState
from .._engine.seats import NO_SEAT, unpack_seat_values
from .._engine.undealt_rounds import is_undealt
from .._values.actions import Action, Resign
from .._values.cards import decode_card_mask
from .._values.deal import decode_deal
from .._values.errors import IllegalActionError, SetupError
from .errors import build_correction_error
from .steps import DealStep, MoveStep, PackedStep, ScoreStep, Step, TrackerState
from .transitions import apply_step

_SCORE_BYTE: Final = bytes([history.SCORE_STEP])


class ReplayError(Exception):
    """`step`, at `index` in a sequence, was rejected with `error` when applied to `state`."""

    def __init__(
        self, state: TrackerState, index: int, step: Step, error: IllegalActionError | SetupError
    ) -> None:
        super().__init__(str(error))
        self.state, self.index, self.step, self.error = state, index, step, error


def replay_steps(state: TrackerState, steps: Iterable[Step]) -> TrackerState:
    """Return `state` after `steps`. Raises `ReplayError` at the first one that is rejected."""
    for index, step in enumerate(steps):
        try:
            state = apply_step(state, step)
        except (IllegalActionError, SetupError) as error:
            raise ReplayError(state, index, step, error) from None
    return state


def replace_move(state: TrackerState, index: int, action: Action | Resign) -> TrackerState:
    """Return `state` with `action` as its move at `index`, and the later steps replayed."""
    transitions = state.list_transitions()
    moves = [
        (step_index, before, step)
        for step_index, (before, step) in enumerate(transitions)
        if isinstance(step, MoveStep)
    ]
    step_index, before, old_step = moves[index]
    by = None
    if old_step.by is not None:
        by = action.seat if isinstance(action, Resign) else before.view.public_state.to_act
    return _apply_correction(before, MoveStep(action, by), transitions[step_index + 1 :])


def replace_score(
    state: TrackerState, round_number: int, tricks_won: tuple[int, ...]
) -> TrackerState:
    """Return `state` with `tricks_won` as the score of a round, and the later steps replayed.

    A round that was tracked to its end gets a score after its last move. Raises `SetupError` if
    round `round_number` has not ended.
    """
    transitions = state.list_transitions()
    states = [*(before for before, _ in transitions), state]
    end_index = None  # the index in `states` of the first one in which the round has ended
    for index, after in enumerate(states):
        public_state = after.view.public_state
        if public_state.round_setup.number != round_number:
            continue
        if isinstance(after.step, ScoreStep):
            step = after.step._replace(tricks_won=tricks_won)
            return _apply_correction(states[index - 1], step, transitions[index:])
        if end_index is None and public_state.to_act == NO_SEAT and not is_undealt(public_state):
            end_index = index
    if end_index is None:
        raise SetupError(f"round_number must be a round that has ended, got {round_number}.")
    if tricks_won == _get_tricks_won(states[end_index].view.public_state):
        return state
    step = ScoreStep(tricks_won, is_dealt=True)
    return _apply_correction(states[end_index], step, transitions[end_index:])


def _apply_correction(
    state: TrackerState, step: Step, later_transitions: list[tuple[TrackerState, Step]]
) -> TrackerState:
    """Return `state` after `step` and then the steps of `later_transitions`."""
    corrected = apply_step(state, step)
    try:
        return replay_steps(corrected, [later_step for _, later_step in later_transitions])
    except ReplayError as failure:
        # The error names the step as the user entered it, so it uses the original state.
        original, _ = later_transitions[failure.index]
        error = cast(IllegalActionError, failure.error)  # Its arguments were validated on entry.
        raise build_correction_error(original, failure.step, error) from None


def _get_tricks_won(public_state: PublicState) -> tuple[int, ...]:
    return unpack_seat_values(public_state.tricks, public_state.round_setup.config.player_count)


def generate_observed_steps(view: InformationState) -> Iterator[PackedStep]:
    """Yield steps that rebuild `view`, which may come from a game or from a tracker."""
    for public_state in history.list_round_states(view.public_state):
        is_dealt = not is_undealt(public_state)
        if is_dealt:
            deal = decode_deal(history.build_public_preset(public_state))
            hand = decode_card_mask(view.get_dealt_hand(public_state))
            yield DealStep(hand, deal.turn_up, deal.cut, deal.chooser)
        moves, score, later_moves = history.extract_steps(public_state).partition(_SCORE_BYTE)
        yield moves
        if score:
            yield ScoreStep(_get_tricks_won(public_state), is_dealt)
            yield later_moves
