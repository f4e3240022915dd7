"""The validation and effect of each kind of step. The rules themselves are the engine's."""

from typing import cast

from .._engine import legality, scored_rounds
from .._engine.bits import build_mask
from .._engine.hand_sampler import has_consistent_deal
from .._engine.information_state import InformationState
from .._engine.moves import Move, is_resignation
from .._engine.public_state import PublicState, create_public_state
from .._engine.round_setup import RoundSetup
from .._engine.round_transition import get_chooser_candidates
from .._engine.seats import NO_SEAT, Seat, pack_seat_values
from .._engine.shuffle import PresetDeal
from .._engine.undealt_rounds import (
    build_pending_round,
    create_undealt_state,
    is_before_first_round,
    is_between_rounds,
)
from .._values.actions import encode_move
from .._values.cards import encode_cards
from .._values.errors import SetupError
from .._values.rules import Rules
from .._values.start import build_initial_round, build_start
from . import errors
from .steps import DealStep, MoveStep, ScoreStep, Step, TrackerState


def create_initial_state(first_round: RoundSetup, seat: Seat) -> TrackerState:
    """Return the state of `seat` before the deal of `first_round`."""
    return TrackerState(InformationState(create_undealt_state(first_round), seat, 0, 0))


def list_tied_seats(public_state: PublicState) -> tuple[Seat, ...]:
    """Return the seats that must cut before the next deal, in the order in which they draw."""
    if not is_between_rounds(public_state) or is_before_first_round(public_state):
        return ()
    candidates = get_chooser_candidates(public_state)
    return tuple(candidates) if len(candidates) > 1 else ()


def apply_step(state: TrackerState, step: Step) -> TrackerState:
    """Return the state after `step`. Raises `IllegalActionError` if no game could have it."""
    if isinstance(step, MoveStep):
        return TrackerState(_apply_move(state.view, step), state.earlier_views, state, step)
    if isinstance(step, ScoreStep):
        return TrackerState(_apply_score(state, step), state.earlier_views, state, step)
    *finished_views, view = _apply_deal(state.view, step)
    return TrackerState(view, (*state.earlier_views, *finished_views), state, step)


def _apply_move(view: InformationState, step: MoveStep) -> InformationState:
    """Return `view` after the move of `step`."""
    public_state = view.public_state
    move = encode_move(step.action, public_state.round_setup.config.player_count)
    seat = public_state.get_acting_seat(move)
    if seat == NO_SEAT or public_state.statuses.get_winner() != NO_SEAT:
        raise errors.build_no_round_error(public_state)
    if step.by is not None and step.by != seat:
        raise errors.build_wrong_seat_error(view, move)
    if seat == view.seat:
        return _apply_own_move(view, move)
    unseen_cards = view.get_unseen_cards()
    if code := legality.find_hidden_hand_error_code(public_state, unseen_cards, move):
        raise errors.build_tracked_move_error(code, view, move)
    public_state = public_state.copy()
    public_state.apply_move(move)
    if not has_consistent_deal(public_state, view.seat, unseen_cards & public_state.hidden_cards):
        raise errors.build_tracked_move_error("no_deal_fits", view, move)
    return InformationState(public_state, view.seat, view.hand, view.discarded)


def _apply_own_move(view: InformationState, move: Move) -> InformationState:
    """Return `view` after its own seat's `move`, which reveals nothing about the hidden hands."""
    if code := legality.find_error_code(view.public_state, view.seat, view.hand, move):
        raise errors.build_tracked_move_error(code, view, move)
    public_state = view.public_state.copy()
    public_state.apply_move(move)
    if is_resignation(move):
        return InformationState(public_state, view.seat, 0, view.hand | view.discarded)
    hand = view.hand & public_state.hidden_cards
    return InformationState(public_state, view.seat, hand, view.discarded)


def _apply_score(state: TrackerState, step: ScoreStep) -> InformationState:
    """Return the view after the score of `step`."""
    view, public_state = state.view, state.view.public_state
    player_count = public_state.round_setup.config.player_count
    if len(step.tricks_won) != player_count:
        raise SetupError(
            f"tricks_won must have an item for each of the {player_count} seats, "
            f"got {len(step.tricks_won)}."
        )
    tricks = pack_seat_values(step.tricks_won)
    if not step.is_dealt:
        _check_between_rounds(public_state)
        scored_state = scored_rounds.create_round_to_score(public_state)
    elif isinstance(state.step, ScoreStep) or not scored_rounds.is_fully_played_round(public_state):
        raise errors.build_nothing_to_score_error(public_state)
    elif scored_rounds.has_ended_with_score(public_state, tricks):
        return view
    else:
        scored_state = public_state.copy()
    if score_error := scored_rounds.find_score_error(scored_state, tricks):
        raise errors.build_score_error(scored_state, step, *score_error)
    scored_rounds.end_round_by_score(scored_state, tricks)
    return InformationState(scored_state, view.seat, 0, view.hand | view.discarded)


def _apply_deal(view: InformationState, step: DealStep) -> list[InformationState]:
    """Return the view after the deal, preceded by the old view if the deal begins a new one."""
    public_state, seat = view.public_state, view.seat
    _check_between_rounds(public_state)
    errors.check_distinct_cards(step)
    chooser = NO_SEAT if step.chooser is None or step.cut else step.chooser
    preset = PresetDeal({}, None, encode_cards(step.cut, "cut"), chooser)
    round_setup = build_pending_round(public_state, preset)
    errors.check_dealt_cards(round_setup, seat, step)
    errors.check_cut(round_setup, list_tied_seats(public_state), step)

    hand = build_mask(encode_cards(step.hand, "hand"))
    turn_up = None if step.turn_up is None else step.turn_up._code
    if scored_rounds.is_fully_played_round(public_state):
        dealt_state = create_public_state(round_setup, turn_up)
        return [InformationState(dealt_state, seat, hand, view.discarded)]
    state_with_cut = cast(PublicState, round_setup.previous)
    dealt_state = create_public_state(_restart_from(round_setup), turn_up)
    return [
        InformationState(state_with_cut, seat, 0, view.discarded),
        InformationState(dealt_state, seat, hand, 0),
    ]


def _restart_from(round_setup: RoundSetup) -> RoundSetup:
    """Return `round_setup` as the first round of a new game that continues its move numbers."""
    config = round_setup.config
    rules, start = cast(Rules, config.rules), build_start(round_setup)
    return build_initial_round(config.player_count, rules, round_setup.dealer, start)


def _check_between_rounds(public_state: PublicState) -> None:
    """Raise `IllegalActionError` unless the next step can begin a round."""
    if public_state.statuses.get_winner() != NO_SEAT:
        raise errors.build_no_round_error(public_state)
    if not is_between_rounds(public_state):
        raise errors.build_already_dealt_error()
