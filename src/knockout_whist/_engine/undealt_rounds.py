"""A tracker's rounds whose deal is unknown: the round to come, and rounds that only have a score.

Between rounds, a tracker's public state has no seat to act and no winner. It is the final state of
the last round or, before the first deal, an undealt state that records only resignations.
"""

from .event_log import EVENT_BYTES, SCORED, UNDEALT
from .public_state import PublicState
from .round_setup import RoundSetup
from .round_transition import build_next_round
from .seats import NEXT_SEAT, NO_SEAT, Seat
from .shuffle import DealGenerator, PresetDeal


def reset_to_undealt(state: PublicState, round_setup: RoundSetup) -> None:
    """Initialize `state` for `round_setup`, with no cards dealt and no seat to act."""
    state.start_round(round_setup, None)
    state.to_act, state.tricks_left = NO_SEAT, 0
    state.event_log = EVENT_BYTES[UNDEALT][0]


def create_undealt_state(round_setup: RoundSetup) -> PublicState:
    state = PublicState()
    reset_to_undealt(state, round_setup)
    return state


def is_undealt(state: PublicState) -> bool:
    return state.event_log.startswith(EVENT_BYTES[UNDEALT][0])


def is_scored(state: PublicState) -> bool:
    """Return whether a score, and not its last card, ended the round of `state`."""
    return EVENT_BYTES[SCORED][0] in state.event_log


def is_between_rounds(state: PublicState) -> bool:
    return state.to_act == NO_SEAT and state.statuses.get_winner() == NO_SEAT


def is_before_first_round(state: PublicState) -> bool:
    return is_undealt(state) and not is_scored(state)


def build_pending_round(state: PublicState, preset: PresetDeal) -> RoundSetup:
    """Return the round that follows `state`, which is between rounds. `preset` gives any cut.

    If `preset` does not settle a tie, the cut continues with arbitrary cards. The caller can detect
    that from the number of draws in the log of the result's `previous`.
    """
    old_setup = state.round_setup
    if not is_before_first_round(state):
        return build_next_round(state.copy(), DealGenerator(0, (preset,), old_setup.number + 1))
    dealer = _find_substitute(state, old_setup.dealer)
    chooser = _find_substitute(state, old_setup.chooser)
    round_setup = RoundSetup(old_setup.config, old_setup.number, dealer, chooser, state.statuses)
    round_setup.previous = state
    round_setup.moves_before = state.get_move_number()
    return round_setup


def _find_substitute(state: PublicState, seat: Seat) -> Seat:
    """[resign-between] Return `seat` or, if it has resigned, the first active seat on its left."""
    if seat == NO_SEAT or state.statuses.is_active(seat):
        return seat
    return NEXT_SEAT[state.statuses.active_seats][seat]
