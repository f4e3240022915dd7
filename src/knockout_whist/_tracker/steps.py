"""The steps that can be entered in a tracker, and the linked list of states that they build."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from .._engine.information_state import InformationState
from .._engine.moves import RESIGN_BASE
from .._engine.seats import MAX_PLAYERS
from .._values.actions import Action, Resign, decode_moves
from .._values.cards import Card


class DealStep(NamedTuple):
    """The arguments of `Tracker.deal`."""

    hand: tuple[Card, ...]  # sorted
    turn_up: Card | None
    cut: tuple[Card, ...]
    chooser: int | None


class MoveStep(NamedTuple):
    """The arguments of `Tracker.apply`."""

    action: Action | Resign
    by: int | None = None  # `None` if it was omitted


class ScoreStep(NamedTuple):
    """The argument of `Tracker.end_round` or, if the round is not dealt, `Tracker.score_round`."""

    tricks_won: tuple[int, ...]
    is_dealt: bool


type Step = DealStep | MoveStep | ScoreStep
type PackedStep = Step | bytes  # In a pickle, bytes are encoded moves that have no `by`.

MOVE_STEPS: Final = tuple(map(MoveStep, decode_moves(bytes(range(RESIGN_BASE + MAX_PLAYERS)))))
"""By encoded move, its step without `by`."""


def unpack_steps(packed_steps: Iterable[PackedStep]) -> list[Step]:
    steps: list[Step] = []
    for step in packed_steps:
        steps += [MOVE_STEPS[move] for move in step] if isinstance(step, bytes) else [step]
    return steps


class TrackerState(NamedTuple):
    """The state after a sequence of steps.

    A view that is being played must be one that a `GameState` could give, so that it can be
    sampled. So the deal that follows a score, or a resignation between rounds, begins a new view
    from a `Start`, and the old one is appended to `earlier_views`.
    """

    view: InformationState
    earlier_views: tuple[InformationState, ...] = ()
    previous: TrackerState | None = None
    step: Step | None = None  # what led here from `previous`

    def list_transitions(self) -> list[tuple[TrackerState, Step]]:
        """Return each step so far, in order, with the state to which it was applied."""
        transitions = []
        state = self
        while state.previous is not None and state.step is not None:
            transitions.append((state.previous, state.step))
            state = state.previous
        return transitions[::-1]

    def list_steps(self) -> list[Step]:
        return [step for _, step in self.list_transitions()]

    def list_views(self) -> tuple[InformationState, ...]:
        """Return the views that together cover the whole game, in order."""
        return (*self.earlier_views, self.view)
