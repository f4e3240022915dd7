"""Hints, and the facts that explain each heuristic."""

import functools
from typing import cast

import attrs

from ... import ACTIONS, PlayerView
from ..._engine.bits import has_at_most_one_bit
from ..._engine.cards import CARD_MASK_BY_SUIT, find_highest_ranked
from ..._engine.information_state import InformationState
from ..._engine.moves import PASS, Move, get_chosen_suit, is_card_play
from ..._values.advice import Hint, HintCode
from ..._values.cards import DECK, SUITS, Card, Suit, decode_card_mask
from ..._values.validation import check_type
from ...text import describe
from .._heuristics import choose_heuristic_move
from .._playing import require_active_view
from .analysis import MoveAnalysis
from .reasons import Reason, build_reason, find_ruffing_seat, list_gone_higher_cards


def hint(view: PlayerView, *, search: bool = True) -> Hint:
    """Return a suggested move and its reason. The same view always gets the same hint.

    Args:
        view: The view of the seat to act.
        search: If true, the move is `AdviceBot`'s unless a short search finds a better one, and
            `judge` never calls it a mistake. If false, it is always `AdviceBot`'s, at once.

    Raises:
        IllegalActionError: It isn't this seat's turn.
    """
    information_state = require_active_view(view)
    move, heuristic_code = choose_heuristic_move(
        information_state.public_state, information_state.hand
    )
    if check_type(search, bool, "search"):
        analysis = MoveAnalysis(information_state, None)
        if len(analysis.moves) > 1 and (better := analysis.list_near_optimal_moves()[0]) != move:
            return _build_hint(
                information_state, build_reason(analysis, move, better), better, move
            )
    reason = _explain_heuristic(information_state, cast(HintCode, heuristic_code), move)
    return _build_hint(information_state, reason, move)


def _explain_heuristic(view: InformationState, code: HintCode, move: Move) -> Reason:
    """Return the facts behind the heuristic `code`, which chose `move`."""
    match code:
        case "longest_suit" if has_at_most_one_bit(view.hand):
            return Reason("only_card")
        case "top_trump" | "top_of_suit":
            return Reason(code, gone_cards=list_gone_higher_cards(view, move))
        case "force_trump":
            return Reason(code, seat=find_ruffing_seat(view, move))
        case "avoid_trump":
            plain_cards = view.hand & ~CARD_MASK_BY_SUIT[view.public_state.trump]
            return Reason(code, seat=find_ruffing_seat(view, find_highest_ranked(plain_cards)))
    return Reason(code, is_sure=code in ("last_trumps", "cheapest_winner", "dog_sure"))


def _build_hint(view: InformationState, reason: Reason, move: Move, *rejected_moves: Move) -> Hint:
    """Return the hint to make `move`. `rejected_moves` holds any move it is compared with."""
    cards, suit = get_cards_and_suit(view, move, *rejected_moves)
    return _build_worded_hint(reason, move, rejected_moves, cards, suit)


# Wording a hint takes longer than choosing its move, and the same hints recur in many games.
@functools.lru_cache(maxsize=2048)
def _build_worded_hint(
    reason: Reason,
    move: Move,
    rejected_moves: tuple[Move, ...],
    cards: tuple[Card, ...],
    suit: Suit | None,
) -> Hint:
    """Return the hint with these fields, and with its reason in English."""
    worse = ACTIONS[rejected_moves[0]] if rejected_moves else None
    unworded = Hint(ACTIONS[move], "", cards=cards, suit=suit, worse=worse, **reason._asdict())
    return attrs.evolve(unworded, reason=describe(unworded))


def get_cards_and_suit(
    view: InformationState, move: Move, *rejected_moves: Move
) -> tuple[tuple[Card, ...], Suit | None]:
    """Return `cards` and `suit` for a `Hint` or `Mistake` that prefers `move` to the others."""
    if is_card_play(move):
        cards = tuple(DECK[card] for card in (move, *rejected_moves) if card != PASS)
        return cards, DECK[move].suit
    if move == PASS:
        return decode_card_mask(view.hand), None
    suit_index = get_chosen_suit(move)
    suit_cards = view.hand & CARD_MASK_BY_SUIT[suit_index]
    return decode_card_mask(suit_cards or view.hand), SUITS[suit_index]
