"""The policies of levels 1 to 7. They work on bitmasks, so that mypyc can compile this module.

Level 7 is the heuristic policy. Each lower level makes the same mistakes every time, as a learner
does, and none of them reads the earlier tricks or the known voids. After changing a policy,
measure the ladder again with tests/benchmarks/levels.py.
"""

from typing import Final

from ..._engine.bits import BIT, has_at_most_one_bit, msb, popcount
from ..._engine.buffered_random import BufferedRandom
from ..._engine.cards import (
    ALL_SUITS,
    CARD_MASK_BY_SUIT,
    SUIT_BY_CARD,
    CardIndex,
    CardMask,
    SuitIndex,
    SuitMask,
    find_highest_ranked,
    find_lowest_ranked,
)
from ..._engine.legality import get_legal_moves
from ..._engine.moves import CHOOSE_TRUMP_BASE, PASS, Move
from ..._engine.public_state import PublicState
from ..._engine.trick import NO_SUIT
from .._heuristics import choose_heuristic_move, find_longest_suit

MAX_FAST_LEVEL: Final = 7


def choose_level_move(
    level: int, public_state: PublicState, hand: CardMask, rng: BufferedRandom
) -> Move:
    """Return the move of `level` for the seat to act, which holds `hand`.

    The caller must have checked that `level` is between 1 and `MAX_FAST_LEVEL`.
    """
    if level == MAX_FAST_LEVEL:
        move, _ = choose_heuristic_move(public_state, hand)
        return move
    legal_moves = get_legal_moves(public_state, hand)
    if has_at_most_one_bit(legal_moves):
        return msb(legal_moves)
    if public_state.trump == NO_SUIT:
        return CHOOSE_TRUMP_BASE + _choose_trump(level, hand, rng)
    winning_cards = legal_moves & public_state.beating_cards
    if legal_moves & BIT[PASS]:
        # Up to level 3, a dog plays at once. From level 4, it waits until its card is winning.
        return msb(hand) if level <= 3 or winning_cards else PASS
    preferred_cards = legal_moves & ~CARD_MASK_BY_SUIT[public_state.trump] or legal_moves
    if public_state.led_suit == NO_SUIT:
        # Up to level 4, the leader saves its high cards. No level here draws the opponents' trumps.
        if level <= 4:
            return find_lowest_ranked(preferred_cards)
        return find_highest_ranked(preferred_cards)
    return _choose_following_card(level, legal_moves, preferred_cards, winning_cards)


def _choose_trump(level: int, hand: CardMask, rng: BufferedRandom) -> SuitIndex:
    """Return the suit that `level`, between 1 and 6, names with `hand`."""
    if level == 1:
        return _find_shortest_suit(hand)
    if level == 2:
        return rng.choose_bit(ALL_SUITS)
    if level == 3:
        return rng.choose_bit(_get_held_suits(hand))
    if level <= 5:
        return SUIT_BY_CARD[find_highest_ranked(hand)]
    return find_longest_suit(hand)


def _choose_following_card(
    level: int, legal_cards: CardMask, preferred_cards: CardMask, winning_cards: CardMask
) -> CardIndex:
    """Return the card that `level`, between 1 and 6, plays to a trick that has been led.

    Of `legal_cards`, `preferred_cards` excludes the trumps unless nothing else is legal, and
    `winning_cards` holds those that beat the trick so far.
    """
    if level == 1:  # Gives the trick away if it can, and discards its best card in doing so.
        if losing_cards := legal_cards & ~winning_cards:
            return find_highest_ranked(losing_cards)
        return find_lowest_ranked(legal_cards)
    if level == 2:  # Saves its high cards and its trumps until they are forced.
        return find_lowest_ranked(preferred_cards)
    if level == 3:  # Plays high even when that cannot win, but still saves its trumps.
        return find_highest_ranked(preferred_cards)
    if level == 4:  # Plays its highest rank, whether or not that is a trump.
        return find_highest_ranked(legal_cards)
    if not winning_cards:
        return find_lowest_ranked(preferred_cards)
    if level == 5:  # Wins with a higher card than it needs.
        return find_highest_ranked(winning_cards)
    return find_lowest_ranked(winning_cards)  # Ignores the seats that have yet to play.


def _find_shortest_suit(hand: CardMask) -> SuitIndex:
    """Return the suit with the fewest cards in `hand`, which may be none."""
    suit_lengths = [popcount(hand & CARD_MASK_BY_SUIT[suit]) for suit in range(4)]
    return suit_lengths.index(min(suit_lengths))


def _get_held_suits(hand: CardMask) -> SuitMask:
    """Return the suits that have at least one card in `hand`."""
    return sum([BIT[suit] for suit in range(4) if hand & CARD_MASK_BY_SUIT[suit]])
