"""The heuristic policy, which gives `AdviceBot`'s moves, the hints and the search's rollouts.

It reads one hand and the public state. It works on bitmasks, so that mypyc can compile it.
"""

from typing import Final

from .._engine._native import i64
from .._engine.bits import (
    BIT,
    LOW_BITS_MASK,
    has_at_most_one_bit,
    list_bit_indices,
    lsb,
    msb,
    popcount,
)
from .._engine.cards import (
    ALL_SUITS,
    CARD_MASK_BY_SUIT,
    CARD_MASK_BY_SUIT_MASK,
    DECK_SIZE,
    HIGHER_CARDS_MASK,
    OTHER_SUITS_MASK,
    SUIT_BIT_BY_CARD,
    SUIT_BY_CARD,
    CardMask,
    SuitIndex,
    SuitMask,
    find_highest_ranked,
    find_lowest_ranked,
    get_rank,
)
from .._engine.legality import get_legal_moves
from .._engine.lookup_table import create_table
from .._engine.moves import CHOOSE_TRUMP_BASE, PASS, Move
from .._engine.public_state import PublicState
from .._engine.seats import SEATS_BY_MASK, get_seat_value
from .._engine.trick import NO_SUIT

# A move, and the `HintCode` of the heuristic that chose it.
type HeuristicChoice = tuple[Move, str]

# Exceeds the sum of a suit's ranks, so that ranks only break ties between suits of equal length.
_SUIT_LENGTH_WEIGHT: Final = 100
_CARD_SCORE: Final = create_table(
    [_SUIT_LENGTH_WEIGHT + get_rank(card) for card in range(DECK_SIZE)]
)


def choose_heuristic_move(
    public_state: PublicState, hand: CardMask, avoid_trump_leads: bool = False
) -> HeuristicChoice:
    """Return the heuristic's move and hint code for the seat to act, which holds `hand`.

    With `avoid_trump_leads`, model a player who leads a trump only when no other card is legal.
    """
    legal_moves = get_legal_moves(public_state, hand)
    if has_at_most_one_bit(legal_moves):
        return msb(legal_moves), "forced"
    if public_state.trump == NO_SUIT:
        return CHOOSE_TRUMP_BASE + find_longest_suit(hand), "longest_suit"
    if legal_moves & BIT[PASS]:
        return _choose_dog_move(public_state, hand)
    if public_state.led_suit == NO_SUIT:
        if avoid_trump_leads:
            plain_cards = legal_moves & OTHER_SUITS_MASK[public_state.trump]
            return find_highest_ranked(plain_cards or legal_moves), "best_plain"
        return _choose_lead(public_state, hand, legal_moves)
    winning_cards = legal_moves & public_state.beating_cards
    if winning_cards:
        return _choose_winning_card(public_state, hand, winning_cards)
    plain_cards = legal_moves & OTHER_SUITS_MASK[public_state.trump]
    return find_lowest_ranked(plain_cards or legal_moves), "cannot_win"


def find_longest_suit(hand: CardMask) -> SuitIndex:
    """Return the longest suit in `hand`. The higher sum of ranks breaks a tie."""
    best_suit: SuitIndex = 0
    best_score: i64 = 0
    for suit in range(4):
        cards = hand & CARD_MASK_BY_SUIT[suit]
        score: i64 = 0
        while cards:
            score += _CARD_SCORE[lsb(cards)]
            cards &= cards - 1
        if score > best_score:
            best_suit, best_score = suit, score
    return best_suit


def get_later_seat_cards(public_state: PublicState, hand: CardMask) -> CardMask:
    """Return the cards that the seats yet to play in this trick might hold.

    `hand` belongs to the seat to act.
    """
    common_voids: SuitMask = ALL_SUITS
    for seat in SEATS_BY_MASK[public_state.seats_to_act ^ BIT[public_state.to_act]]:
        common_voids &= get_seat_value(public_state.voids, seat)
    if common_voids == ALL_SUITS:
        return 0
    return public_state.hidden_cards & ~hand & CARD_MASK_BY_SUIT_MASK[ALL_SUITS ^ common_voids]


def _choose_lead(
    public_state: PublicState, hand: CardMask, legal_moves: CardMask
) -> HeuristicChoice:
    """Return the card to lead from `legal_moves`, with its hint code."""
    unseen_cards = public_state.hidden_cards & ~hand
    trump = public_state.trump
    opponent_may_hold_trumps = False
    ruffable_suits: SuitMask = 0  # The voids of the opponents that may hold trumps.
    if unseen_cards & CARD_MASK_BY_SUIT[trump]:
        for seat in SEATS_BY_MASK[public_state.seats_with_cards ^ BIT[public_state.to_act]]:
            voids = get_seat_value(public_state.voids, seat)
            if not voids & BIT[trump]:
                opponent_may_hold_trumps = True
                ruffable_suits |= voids

    trumps = legal_moves & CARD_MASK_BY_SUIT[trump]
    if trumps:
        highest_trump = msb(trumps)
        if not unseen_cards & HIGHER_CARDS_MASK[highest_trump]:
            return highest_trump, "top_trump"
        if not opponent_may_hold_trumps and 2 * popcount(trumps) + 2 >= public_state.tricks_left:
            return highest_trump, "last_trumps"
        if 2 * popcount(trumps) >= public_state.tricks_left:
            return highest_trump, "draw_trumps"

    plain_cards = legal_moves ^ trumps
    ruffable_cards = plain_cards & CARD_MASK_BY_SUIT_MASK[ruffable_suits]
    if ruffable_cards and get_seat_value(public_state.tricks, public_state.to_act):
        return find_highest_ranked(ruffable_cards), "force_trump"
    card = find_highest_ranked(plain_cards ^ ruffable_cards or plain_cards)
    if not unseen_cards & HIGHER_CARDS_MASK[card]:
        return card, "top_of_suit"
    if not ruffable_cards or card == find_highest_ranked(plain_cards):
        return card, "best_plain"
    return card, "avoid_trump"


def _choose_winning_card(
    public_state: PublicState, hand: CardMask, winning_cards: CardMask
) -> HeuristicChoice:
    """Return one of `winning_cards`, which all beat the trick so far, with its hint code."""
    later_cards = get_later_seat_cards(public_state, hand)
    trump, led_suit = public_state.trump, public_state.led_suit
    if discards := winning_cards & OTHER_SUITS_MASK[led_suit] & OTHER_SUITS_MASK[trump]:
        # [resign-card] No card that counts has followed suit, so a discard might win.
        ranked_discards = [
            (popcount(later_cards & public_state.get_beating_cards(card)), get_rank(card), card)
            for card in list_bit_indices(discards)
        ]
        beating_count, _, discard = min(ranked_discards)
        if not beating_count:
            return discard, "cheapest_winner"
        winning_cards &= CARD_MASK_BY_SUIT[trump]
        if not winning_cards:
            return discard, "play_high"
    card = lsb(winning_cards)
    if not later_cards:
        return card, "cheapest_winner"
    follows_suit = bool(SUIT_BIT_BY_CARD[card] & public_state.required_suits_mask)
    if follows_suit:
        # Play the lowest card that outranks as many of `later_cards` as the highest one does.
        outranked = later_cards & HIGHER_CARDS_MASK[card] & LOW_BITS_MASK[msb(winning_cards)]
        if outranked:
            card = lsb(winning_cards & HIGHER_CARDS_MASK[msb(outranked)])
    if not later_cards & public_state.get_beating_cards(card):
        return card, "cheapest_winner"
    if not follows_suit:
        return card, "trump_in"
    if later_cards & HIGHER_CARDS_MASK[card]:
        return card, "play_high"
    return card, "beats_suit"


def _choose_dog_move(public_state: PublicState, hand: CardMask) -> HeuristicChoice:
    """Return the dog's one card in `hand` or `PASS`, with its hint code."""
    card = msb(hand)
    if not hand & public_state.beating_cards:
        return PASS, "dog_cannot_win"
    if not get_later_seat_cards(public_state, hand) & public_state.get_beating_cards(card):
        return card, "dog_sure"
    trump = public_state.trump
    if SUIT_BY_CARD[card] == trump and BIT[trump] & public_state.required_suits_mask:
        return PASS, "dog_waits"
    return card, "dog_tries"
