"""The errors for steps that a tracker rejects."""

from collections.abc import Sequence
from typing import cast

from .._engine import history
from .._engine.bits import BIT
from .._engine.cards import SUIT_BIT_BY_CARD, CardIndex
from .._engine.event_log import get_turn_up
from .._engine.information_state import InformationState
from .._engine.moves import Move, is_card_play, is_resignation
from .._engine.public_state import PublicState
from .._engine.round_setup import RoundSetup
from .._engine.seats import NO_SEAT, Seat, get_seat_value
from .._engine.shuffle import NO_PRESET
from .._engine.trick import NO_SUIT
from .._engine.undealt_rounds import build_pending_round, is_before_first_round
from .._game.error_messages import build_move_error
from .._game.position import decode_seat
from .._values.actions import ChooseTrump, Play, Resign
from .._values.cards import DECK
from .._values.deal import find_duplicate_card
from .._values.errors import IllegalActionError, build_illegal_action_error
from .._values.messages import Message, build_message
from .steps import DealStep, MoveStep, ScoreStep, Step, TrackerState


def build_no_round_error(public_state: PublicState, *details: Message) -> IllegalActionError:
    """Return the error for a step that needs a round in progress, with `details` appended."""
    if public_state.statuses.get_winner() != NO_SEAT:
        return build_illegal_action_error("game_over", Message("error.game_over"), *details)
    number = build_pending_round(public_state, NO_PRESET).number
    message = build_message("tracker.needs_deal", round=number)
    return build_illegal_action_error("needs_deal", message, *details)


def build_already_dealt_error() -> IllegalActionError:
    return build_illegal_action_error("already_dealt", Message("tracker.already_dealt"))


def build_wrong_seat_error(view: InformationState, move: Move) -> IllegalActionError:
    """Return the error for a `move` whose `by` is not the seat that could make it."""
    public_state = view.public_state
    if is_resignation(move):
        return build_move_error("not_your_seat", public_state, move, view.seat)
    # Whoever enters the cards needs to know whose turn it is, and not whose it isn't.
    seat, card = public_state.to_act, DECK[move] if is_card_play(move) else None
    message = build_message("tracker.wrong_seat", player=seat)
    return build_illegal_action_error("not_your_turn", message, seat=seat, card=card)


def build_tracked_move_error(code: str, view: InformationState, move: Move) -> IllegalActionError:
    """Return the error with this `code`, for a `move` that no deal could explain."""
    public_state = view.public_state
    seat, card = public_state.to_act, DECK[move] if is_card_play(move) else None
    if code == "no_deal_fits":
        message_id = "tracker.no_deal_fits_card" if card else "tracker.no_deal_fits_pass"
        message = build_message(message_id, player=seat, card=card)
        advice = Message("tracker.look_for_revoke")
        return build_illegal_action_error("no_deal_fits", message, advice, seat=seat, card=card)
    if card and code == "card_not_held":
        message = build_message("tracker.card_not_held", player=seat, card=card)
        return build_illegal_action_error(
            "card_not_held", message, seat=seat, card=card, reader=seat
        )
    if card and code == "card_already_seen":
        return _build_seen_card_error(view, move)
    if card and code == "revoke":
        message = _build_revoke_message(public_state, move)
        return build_illegal_action_error("revoke", message, suit=card.suit, seat=seat, card=card)
    return build_move_error(code, public_state, move, view.seat)


def _build_seen_card_error(view: InformationState, card_index: CardIndex) -> IllegalActionError:
    """Return the error that says where the seat of `view` has seen the card `card_index`."""
    public_state, card, reader = view.public_state, DECK[card_index], None
    played_cards = history.get_played_cards(public_state)
    seat = next((seat for seat, cards in enumerate(played_cards) if BIT[card_index] & cards), None)
    if card_index == get_turn_up(public_state.event_log):
        message = build_message("tracker.card_turned_up", card=card)
    elif seat is not None:
        message = build_message("tracker.card_played", card=card, player=seat)
    else:
        reader = view.seat
        message = build_message("tracker.card_dealt", card=card, player=reader)
    return build_illegal_action_error(
        "card_already_seen", message, seat=public_state.to_act, card=card, reader=reader
    )


def _build_revoke_message(public_state: PublicState, card_index: CardIndex) -> Message:
    """Return how the seat to act first showed that it lacks the suit of `card_index`."""
    seat, card = public_state.to_act, DECK[card_index]
    replayed = before = PublicState()
    for _ in history.replay_round(public_state, replayed):
        if SUIT_BIT_BY_CARD[card_index] & get_seat_value(replayed.voids, seat):
            break
        before = replayed.copy()
    trick_number = before.round_setup.hand_size - before.tricks_left + 1
    message_id = "tracker.led_trump" if before.led_suit == NO_SUIT else "tracker.did_not_follow"
    return build_message(message_id, player=seat, trick=trick_number, suit=card.suit, card=card)


def build_nothing_to_score_error(public_state: PublicState) -> IllegalActionError:
    """Return the error for `end_round` when there is no dealt round that it could end."""
    if is_before_first_round(public_state):
        return build_no_round_error(public_state)
    return build_no_round_error(public_state, Message("tracker.correct_the_score"))


def build_score_error(
    public_state: PublicState, step: ScoreStep, reason: str, seat: Seat
) -> IllegalActionError:
    """Return the error for the `reason` and `seat` that `find_score_error` gave."""
    round_setup, message_id = public_state.round_setup, f"score.{reason}"
    if seat == NO_SEAT:
        message = build_message(
            message_id,
            round=round_setup.number,
            expected=round_setup.count_tricks(),
            actual=sum(step.tricks_won),
        )
    else:
        message = build_message(message_id, player=seat, count=step.tricks_won[seat])
    if step.is_dealt and public_state.to_act == NO_SEAT:
        # The round had ended, so the score may have been meant for the next one.
        return build_no_round_error(public_state, message)
    return build_illegal_action_error("wrong_score", message, seat=decode_seat(seat))


def check_distinct_cards(step: DealStep) -> None:
    """Raise `IllegalActionError` if a card is listed twice in the deal, or twice in the cut."""
    dealt_cards = (*step.hand, step.turn_up) if step.turn_up else step.hand
    for message_id, cards in ("deal.duplicate_card", dealt_cards), ("cut.duplicate_card", step.cut):
        if card := find_duplicate_card(cards):
            message = build_message(message_id, card=card)
            raise build_illegal_action_error("card_already_seen", message, card=card)


def check_dealt_cards(round_setup: RoundSetup, seat: Seat, step: DealStep) -> None:
    """Raise `IllegalActionError` unless `step` has the hand size and turn-up of `round_setup`."""
    expected_count = 0 if seat == NO_SEAT else round_setup.count_dealt_cards(seat)
    if len(step.hand) != expected_count:
        player = decode_seat(seat)
        message = build_message(
            "deal.wrong_card_count" if expected_count else "deal.no_cards_expected",
            player=player,
            count=expected_count,
            round=round_setup.number,
            actual=len(step.hand),
        )
        raise build_illegal_action_error("wrong_card_count", message, seat=player, reader=player)
    if (round_setup.chooser == NO_SEAT) != (step.turn_up is not None):
        message_id = "deal.unexpected_turn_up" if step.turn_up else "deal.missing_turn_up"
        message = build_message(message_id, round=round_setup.number)
        raise build_illegal_action_error("wrong_turn_up", message, card=step.turn_up)


def check_cut(round_setup: RoundSetup, tied_seats: Sequence[Seat], step: DealStep) -> None:
    """Raise `IllegalActionError` unless the cut and chooser of `step` agree with `round_setup`."""
    draws = history.list_cut_cards(cast(PublicState, round_setup.previous))
    card_count, seat = len(step.cut), step.chooser
    if len(draws) > card_count:
        if card_count:
            seat = draws[card_count][0]
            message = build_message("cut.unsettled", player=seat)
        elif seat is not None:
            message = build_message("cut.chooser_not_tied", players=tuple(tied_seats), player=seat)
        else:
            message = build_message("cut.missing", players=tuple(tied_seats))
    elif card_count and not draws:
        message = Message("cut.no_tie")
    elif len(draws) < card_count:
        message = build_message("cut.too_long", count=len(draws))
    elif seat is None or seat == round_setup.chooser:
        return
    elif round_setup.chooser == NO_SEAT:
        message = Message("cut.no_chooser")
    else:
        message = build_message("cut.wrong_chooser", player=round_setup.chooser, other=seat)
    raise build_illegal_action_error("wrong_cut", message, seat=seat)


def get_step_round_number(state: TrackerState, step: DealStep | ScoreStep) -> int:
    """Return the number of the round that `step` deals or scores, when applied to `state`."""
    public_state = state.view.public_state
    is_current_round = isinstance(step, ScoreStep) and step.is_dealt
    if is_current_round or is_before_first_round(public_state):
        return public_state.round_setup.number
    return public_state.round_setup.number + 1


def describe_step(state: TrackerState, step: Step) -> str:
    """Return the location of `step` after `state` for a `ParseError`, such as "move 5 (6S)"."""
    if isinstance(step, MoveStep):
        return f"move {state.view.public_state.get_move_number()} ({step.action})"
    kind = "deal" if isinstance(step, DealStep) else "score"
    return f"round {get_step_round_number(state, step)}'s {kind}"


def build_correction_error(
    state: TrackerState, step: Step, error: IllegalActionError
) -> IllegalActionError:
    """Return `error`, prefixed with the `step` after `state` that a correction has invalidated."""
    return build_illegal_action_error(
        error.code,
        _build_correction_message(state, step),
        *error._messages,
        suit=error.suit,
        seat=error.seat,
        card=error.card,
        reader=error._reader,
    )


def _build_correction_message(state: TrackerState, step: Step) -> Message:
    """Return the message that says that `step`, as applied to `state`, no longer fits."""
    if not isinstance(step, MoveStep):
        message_id = "correction.deal" if isinstance(step, DealStep) else "correction.score"
        return build_message(message_id, round=get_step_round_number(state, step))
    move: str | Message
    match step.action:
        case Play(card):
            move = str(card)
        case ChooseTrump(suit):
            move = suit
        case Resign(seat):
            move = build_message("correction.resignation", player=seat)
        case _:
            move = Message("record.pass")
    number = state.view.public_state.get_move_number()
    return build_message("correction.move", number=number, move=move)
