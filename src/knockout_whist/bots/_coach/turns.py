"""A seat's past turns, rebuilt from its view for a review. mypyc can compile this module."""

from ..._engine.history import list_round_states, replay_round
from ..._engine.information_state import InformationState
from ..._engine.moves import Move, is_resignation
from ..._engine.public_state import PublicState


def list_past_turns(view: InformationState) -> list[tuple[InformationState, Move]]:
    """Return each move by the seat of `view`, except a resignation, after its view at the time."""
    turns = []
    for round_state in list_round_states(view.public_state):
        dealt_hand = view.get_dealt_hand(round_state)
        replay_state = PublicState()
        for move in replay_round(round_state, replay_state):
            if replay_state.to_act == view.seat and not is_resignation(move):
                hand = dealt_hand & replay_state.hidden_cards
                turns.append((InformationState(replay_state.copy(), view.seat, hand, 0), move))
    return turns
