"""The moves worth searching: one from each equivalence class. mypyc can compile this module."""

from ..._engine.bits import BIT, LOW_BITS_MASK, list_bit_indices
from ..._engine.cards import HIGHER_CARDS_MASK
from ..._engine.information_state import InformationState
from ..._engine.moves import Move, is_card_play
from .._heuristics import choose_heuristic_move


def list_candidate_moves(view: InformationState) -> list[Move]:
    """Return the legal moves in `view` without equivalent ones, the heuristic's move first."""
    heuristic_move, _ = choose_heuristic_move(view.public_state, view.hand)
    candidates = [heuristic_move]
    for move in list_bit_indices(view.legal_moves):
        if find_equivalent_move(view, move, candidates) not in candidates:
            candidates.append(move)
    return candidates


def find_equivalent_move(view: InformationState, move: Move, candidates: list[Move]) -> Move:
    """Return the first of `candidates` that is equivalent to `move`, or else `move` itself."""
    for candidate in candidates:
        if _are_equivalent(view, move, candidate):
            return candidate
    return move


def _are_equivalent(view: InformationState, move: Move, other_move: Move) -> bool:
    """Return whether the moves are cards of one suit, with no unseen or winning card between."""
    low, high = min(move, other_move), max(move, other_move)
    if not is_card_play(high) or not HIGHER_CARDS_MASK[low] & BIT[high]:
        return False
    beating_cards = view.public_state.beating_cards
    if beating_cards & BIT[high] and not beating_cards & BIT[low]:
        return False
    return not view.get_unseen_cards() & HIGHER_CARDS_MASK[low] & LOW_BITS_MASK[high]
