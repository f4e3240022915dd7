"""Loading a tracker by replaying its deals, moves and scores, which validates every step."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, Final

import attrs

from .. import Action, Deal, ParseError, Resign
from .._engine.undealt_rounds import is_between_rounds
from .._tracker.errors import describe_step
from .._tracker.replay import ReplayError, replay_steps
from .._tracker.steps import DealStep, MoveStep, ScoreStep, Step, TrackerState
from .._tracker.tracker import Tracker, wrap_tracker
from .._values.ranges import BySeat, Count, MoveNumber, SeatNumber
from ._errors import build_prefixed_error, call_with_error_prefix
from ._game_loading import format_action_label

TRACKER_KEYS: Final = ("players", "rules", "seat", "first_dealer", "start", "deals", "history")

type StatedSeats = tuple[SeatNumber | None, ...]


@attrs.frozen
class Interruption:
    """A tracker's step that cannot occur in a dealt game.

    Attributes:
        step: The number of deals, moves and scores before it.
        tricks_won: The score that ended a round, or `None` for a resignation between rounds.
        is_whole_round: Whether the score stands for a whole round, whose deal was not entered.
    """

    step: MoveNumber
    tricks_won: BySeat[Count] | None
    is_whole_round: bool = False


def list_interruptions(tracker: Tracker) -> tuple[Interruption, ...]:
    """Return each score of `tracker`, and each resignation between rounds."""
    interruptions = []
    for index, (state, step) in enumerate(tracker._state.list_transitions()):
        if isinstance(step, ScoreStep):
            interruptions.append(Interruption(index, step.tricks_won, not step.is_dealt))
        elif isinstance(step, MoveStep) and is_between_rounds(state.view.public_state):
            interruptions.append(Interruption(index, None))
    return tuple(interruptions)


def list_stated_seats(tracker: Tracker) -> StatedSeats:
    """Return each step's `by` or, for a deal, its `chooser`. It is empty if all are `None`."""
    seats = tuple(map(_get_stated_seat, tracker._state.list_steps()))
    return seats if any(seat is not None for seat in seats) else ()


def _get_stated_seat(step: Step) -> int | None:
    if isinstance(step, ScoreStep):
        return None
    return step.chooser if isinstance(step, DealStep) else step.by


def load_steps(state: TrackerState, steps: Iterable[Step]) -> TrackerState:
    """Return `state` after `steps`, or raise a `ParseError` that names the invalid step."""
    try:
        return replay_steps(state, steps)
    except ReplayError as failure:
        label = describe_step(failure.state, failure.step)
        if isinstance(failure.step, MoveStep):
            index = len(wrap_tracker(failure.state).history)
            label = format_action_label(index, failure.step.action)
        raise build_prefixed_error(label, failure.error) from None


def load_tracker(
    *,
    first_dealer: int,
    deals: Sequence[Deal],
    history: Sequence[Action | Resign],
    interruptions: tuple[Interruption, ...] = (),
    by: StatedSeats = (),
    **setup: Any,
) -> Tracker:
    """Return the tracker after `deals`, `history` and `interruptions`.

    Each deal is applied as soon as it is due, unless that step is an interruption. `setup` holds
    the other arguments of `Tracker`. Raises `ParseError` if the set-up or any step is invalid.
    """
    state = call_with_error_prefix("set-up", Tracker, dealer=first_dealer, **setup)._state
    seat = state.view.seat
    if any(holder != seat for deal in deals for holder in deal.hands):
        raise ParseError("deals: a tracker knows no hand but its own seat's.")
    interruptions_by_step = {interruption.step: interruption for interruption in interruptions}
    score_count = sum(each.tricks_won is not None for each in interruptions_by_step.values())
    step_count = len(deals) + len(history) + score_count
    if by and len(by) != step_count:
        raise ParseError(f"by: expected an item for each of the {step_count} steps, got {len(by)}.")

    pending_deals, pending_actions = deque(deals), deque(history)
    for index, stated_seat in enumerate(by or [None] * step_count):
        interruption = interruptions_by_step.get(index)
        step: Step
        if interruption and interruption.tricks_won is not None:
            step = ScoreStep(interruption.tricks_won, not interruption.is_whole_round)
        elif pending_deals and not interruption and is_between_rounds(state.view.public_state):
            deal = pending_deals.popleft()
            chooser = stated_seat if deal.chooser is None else deal.chooser
            step = DealStep(
                tuple(sorted(deal.hands.get(seat, ()))), deal.turn_up, deal.cut, chooser
            )
        elif pending_actions:
            step = MoveStep(pending_actions.popleft(), stated_seat)
        elif pending_deals:
            raise ParseError(f"deals: got {len(deals)}, which is more than the rounds played.")
        else:
            break  # A score's `step` is out of range, which the next check reports.
        state = load_steps(state, [step])

    tracker = wrap_tracker(state)
    if list_interruptions(tracker) != interruptions:
        raise ParseError("interruptions: the steps are inconsistent with deals and history.")
    if any(each is not None for each in by) and list_stated_seats(tracker) != by:
        raise ParseError("by: the seats are inconsistent with deals and interruptions.")
    return tracker
