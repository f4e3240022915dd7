"""Why one move is better than another, as a code and the facts that support it.

The search decides which move is better. The reason is something that the seat could see, or
failing that, a statistic from the search. Each `_explain_*` function compares the moves `worse` and
`better`, and returns `None` if none of its reasons applies.
"""

from typing import Final, NamedTuple

from ..._engine.bits import BIT, has_at_most_one_bit, msb, popcount
from ..._engine.cards import (
    CARD_MASK_BY_SUIT,
    CARD_MASK_BY_SUIT_MASK,
    HIGHER_CARDS_MASK,
    SUIT_BY_CARD,
    CardIndex,
)
from ..._engine.information_state import InformationState
from ..._engine.moves import PASS, Move, get_chosen_suit, is_card_play
from ..._engine.seats import SEATS_BY_MASK, Seat, get_seat_value
from ..._engine.trick import NO_SUIT
from ..._values.advice import HintCode, MistakeCode
from ..._values.cards import DECK, Card, Rank, Suit, decode_card_mask
from .._heuristics import get_later_seat_cards
from .analysis import MoveAnalysis, is_trump

# In the order of `MoveAnalysis.estimate_outcome_rates`.
_OUTCOME_CODES: Final[list[MistakeCode]] = ["survives_more", "chooses_more", "knocks_out_more"]
# A smaller difference between two outcome rates may be sampling noise.
_MIN_RATE_DIFFERENCE: Final = 0.04


class Reason(NamedTuple):
    """The fields with these names in a `Hint` or a `Mistake`."""

    code: HintCode
    seat: Seat | None = None
    is_sure: bool = False
    counts: tuple[int, ...] = ()
    percentages: tuple[int, ...] = ()
    gone_cards: tuple[Card, ...] = ()
    void_suits: tuple[Suit, ...] = ()
    high_card: Card | None = None
    saves_trump: bool = False


def build_reason(analysis: MoveAnalysis, worse: Move, better: Move) -> Reason:
    """Return the reason to prefer `better` to `worse` in the position of `analysis`."""
    view = analysis.view
    beating_cards = view.public_state.beating_cards
    if view.public_state.trump == NO_SUIT:
        reason = _explain_trump_choice(view, worse, better)
    elif better == PASS and not BIT[worse] & beating_cards:
        reason = Reason("dog_cannot_win")
    elif PASS in (worse, better):
        reason = _explain_missed_trick(view, better) if _is_sure_winner(view, better) else None
    elif BIT[worse] & beating_cards:
        reason = _explain_winning_card(view, worse, better)
    elif BIT[better] & beating_cards:
        reason = _explain_missed_trick(view, better)
    else:
        reason = _explain_discard(view, worse, better)
    return reason or _explain_by_search(analysis, worse, better)


def _explain_trump_choice(view: InformationState, worse: Move, better: Move) -> Reason | None:
    """Return the reason when both moves name trumps."""
    worse_trumps = view.hand & CARD_MASK_BY_SUIT[get_chosen_suit(worse)]
    better_trumps = view.hand & CARD_MASK_BY_SUIT[get_chosen_suit(better)]
    if not better_trumps:
        return None
    if has_at_most_one_bit(view.hand):
        return Reason("only_card")
    if popcount(better_trumps) > popcount(worse_trumps):
        return Reason("more_trumps", counts=(popcount(better_trumps), popcount(worse_trumps)))
    high_card = DECK[msb(worse_trumps)]
    if high_card.rank >= Rank.KING > DECK[msb(better_trumps)].rank:
        return Reason("wins_anyway", high_card=high_card)
    return None


def _explain_missed_trick(view: InformationState, better: CardIndex) -> Reason:
    """Return the reason when only `better` can win the trick."""
    public_state, is_sure = view.public_state, _is_sure_winner(view, better)
    if not public_state.round_setup.config.is_safe_round(public_state.round_setup.number):
        if not get_seat_value(public_state.tricks, view.seat):
            return Reason("need_trick", is_sure=is_sure)
        if not get_seat_value(public_state.tricks, public_state.winning_seat):
            return Reason("deny_trick", public_state.winning_seat, is_sure=is_sure)
    return Reason("take_trick", is_sure=is_sure)


def _explain_discard(view: InformationState, worse: CardIndex, better: CardIndex) -> Reason | None:
    """Return the reason when neither card can win the trick."""
    if _saves_trump(view, worse, better):
        return Reason("keep_trump", saves_trump=True)
    return _compare_higher_card_counts(view, "keep_stronger", worse, better)


def _explain_winning_card(
    view: InformationState, worse: CardIndex, better: CardIndex
) -> Reason | None:
    """Return the reason when `worse` beats the trick so far, or leads it."""
    public_state = view.public_state
    is_same_suit = SUIT_BY_CARD[better] == SUIT_BY_CARD[worse]
    is_lead = public_state.led_suit == NO_SUIT
    better_can_win = bool(BIT[better] & public_state.beating_cards)
    if better_can_win and not is_lead and is_same_suit and better < worse:
        return Reason("win_cheaply", is_sure=_is_sure_winner(view, better))
    if _is_sure_winner(view, worse):
        return None
    if _is_sure_winner(view, better):
        return _explain_sure_winner(view, better)

    worse_ruffer = find_ruffing_seat(view, worse)
    better_ruffer = find_ruffing_seat(view, better) if better_can_win else None
    if worse_ruffer is not None and better_ruffer is None:
        return Reason("may_be_trumped", worse_ruffer)
    later_cards = get_later_seat_cards(public_state, view.hand)
    has_trick = get_seat_value(public_state.tricks, view.seat) > 0
    if is_lead and has_trick and better_ruffer is not None and worse_ruffer is None:
        # The lead gains only if it takes a trump to beat `better`, but not to beat `worse`.
        counts = _count_higher_unseen(view, better), _count_higher_unseen(view, worse)
        needs_trump = not later_cards & HIGHER_CARDS_MASK[better]
        if needs_trump and counts[1] and not is_trump(view, worse):
            return Reason("force_trump", better_ruffer, counts=counts)

    cards_beating_only_worse = later_cards & HIGHER_CARDS_MASK[worse] & ~HIGHER_CARDS_MASK[better]
    is_comparable = is_same_suit or not is_trump(view, worse)
    if better_can_win and cards_beating_only_worse and is_comparable:
        return _compare_higher_card_counts(view, "harder_to_beat", worse, better)
    return None


def _explain_sure_winner(view: InformationState, better: CardIndex) -> Reason:
    """Return the reason when both cards can win the trick, but only `better` is certain to."""
    unseen_beating_cards = view.get_unseen_cards() & view.public_state.get_beating_cards(better)
    # No later seat can hold these cards, so each is void in their suits.
    void_suits = tuple(sorted({card.suit for card in decode_card_mask(unseen_beating_cards)}))
    gone_cards = () if void_suits else list_gone_higher_cards(view, better)
    return Reason("sure_winner", is_sure=True, gone_cards=gone_cards, void_suits=void_suits)


def _explain_by_search(analysis: MoveAnalysis, worse: Move, better: Move) -> Reason:
    """Return a reason that quotes the outcome whose rate `better` increases the most."""
    better_rates, worse_rates = analysis.estimate_outcome_rates([better, worse])
    code, better_rate, worse_rate = max(
        zip(_OUTCOME_CODES, better_rates, worse_rates, strict=True),
        key=lambda outcome: outcome[1] - outcome[2],
    )
    if better_rate - worse_rate < _MIN_RATE_DIFFERENCE:
        code = "wins_more"
        better_rate = analysis.get_action_value(better).get_mean()
        worse_rate = analysis.get_action_value(worse).get_mean()
    percentages = round(100 * better_rate), round(100 * worse_rate)
    saves_trump = _saves_trump(analysis.view, worse, better)
    return Reason(code, percentages=percentages, saves_trump=saves_trump)


def _compare_higher_card_counts(
    view: InformationState, code: MistakeCode, worse: CardIndex, better: CardIndex
) -> Reason | None:
    """Return the reason `code`, with the number of unseen cards above each card in its suit.

    Return `None` unless the count for the weaker card is over a third larger.
    """
    strong, weak = (worse, better) if code == "keep_stronger" else (better, worse)
    strong_count = _count_higher_unseen(view, strong)
    if _count_higher_unseen(view, weak) <= strong_count + strong_count // 3:
        return None
    counts = _count_higher_unseen(view, better), _count_higher_unseen(view, worse)
    gone_cards = list_gone_higher_cards(view, strong) if strong_count <= 3 else ()
    return Reason(code, counts=counts, gone_cards=gone_cards)


def _count_higher_unseen(view: InformationState, card: CardIndex) -> int:
    """Return the number of unseen cards above `card` in its suit."""
    return popcount(view.get_unseen_cards() & HIGHER_CARDS_MASK[card])


def list_gone_higher_cards(view: InformationState, card: CardIndex) -> tuple[Card, ...]:
    """Return the played or turned-up cards above `card` in its suit, highest first."""
    return decode_card_mask(HIGHER_CARDS_MASK[card] & ~view.public_state.hidden_cards)[::-1]


def _saves_trump(view: InformationState, worse: Move, better: Move) -> bool:
    """Return whether `worse` plays a trump and `better` plays another suit."""
    return is_trump(view, worse) and is_card_play(better) and not is_trump(view, better)


def _is_sure_winner(view: InformationState, move: Move) -> bool:
    """Return whether `move` wins the trick, whatever the later seats hold."""
    public_state = view.public_state
    if not BIT[move] & public_state.beating_cards:
        return False
    return not get_later_seat_cards(public_state, view.hand) & public_state.get_beating_cards(move)


def find_ruffing_seat(view: InformationState, card: CardIndex) -> Seat | None:
    """Return a seat yet to play that is void in the suit of `card` and may trump it, or `None`."""
    public_state = view.public_state
    if public_state.led_suit not in (SUIT_BY_CARD[card], NO_SUIT):
        return None
    unseen_trumps = view.get_unseen_cards() & CARD_MASK_BY_SUIT[public_state.trump]
    for seat in SEATS_BY_MASK[public_state.seats_to_act ^ BIT[view.seat]]:
        void_cards = CARD_MASK_BY_SUIT_MASK[get_seat_value(public_state.voids, seat)]
        if BIT[card] & void_cards and unseen_trumps & ~void_cards:
            return seat
    return None
