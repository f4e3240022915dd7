"""The encoding of moves as integers from 0 to 63.

0 to 51    play the card with that index
52 to 55   choose a trump suit: CHOOSE_TRUMP_BASE + suit
56         pass
57 to 63   resign: RESIGN_BASE + seat
"""

from typing import Final

from ._native import i64
from .cards import ALL_SUITS, SuitIndex

type Move = i64
type MoveMask = i64  # A card mask is also the mask of the moves that play those cards.

CHOOSE_TRUMP_BASE: Final = 52  # `DECK_SIZE`. mypyc doesn't fold a constant from another module.
PASS: Final = CHOOSE_TRUMP_BASE + 4
RESIGN_BASE: Final = PASS + 1

CHOOSE_TRUMP_MOVES: Final = ALL_SUITS << CHOOSE_TRUMP_BASE


def is_card_play(move: Move) -> bool:
    return move < CHOOSE_TRUMP_BASE


def is_trump_choice(move: Move) -> bool:
    return CHOOSE_TRUMP_BASE <= move < PASS


def is_resignation(move: Move) -> bool:
    return move >= RESIGN_BASE


def get_chosen_suit(move: Move) -> SuitIndex:
    """Return the suit that the trump choice `move` names."""
    return move - CHOOSE_TRUMP_BASE
