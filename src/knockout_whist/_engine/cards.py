"""Cards and suits as indices and bitmasks, with the lookup tables that relate them."""

from typing import Final

from ._native import i64
from .bits import BIT, LOW_BITS_MASK, list_bit_indices, lsb, msb
from .lookup_table import create_byte_table, create_table

type SuitIndex = i64  # 0 to 3: clubs, diamonds, hearts, spades
type RankIndex = i64  # 0 for a two, up to 12 for an ace
type CardIndex = i64  # 13 * suit + rank
type SuitMask = i64
type CardMask = i64

DECK_SIZE: Final = 52
ALL_CARDS: Final = (1 << DECK_SIZE) - 1
ALL_SUITS: Final = 0b1111
_ALL_RANKS: Final = (1 << 13) - 1
_ALL_TWOS: Final = 1 | 1 << 13 | 1 << 26 | 1 << 39

SUIT_BY_CARD: Final = create_byte_table([card // 13 for card in range(DECK_SIZE)])
SUIT_BIT_BY_CARD: Final = create_byte_table([BIT[suit] for suit in SUIT_BY_CARD])
CARD_MASK_BY_SUIT: Final = create_table([_ALL_RANKS << 13 * suit for suit in range(4)])
CARD_MASK_BY_SUIT_MASK: Final = create_table(
    [sum([CARD_MASK_BY_SUIT[suit] for suit in list_bit_indices(suits)]) for suits in range(16)]
)
# OTHER_SUITS_MASK[suit] holds the cards of the other three suits.
OTHER_SUITS_MASK: Final = create_table([ALL_CARDS ^ cards for cards in CARD_MASK_BY_SUIT])
# HIGHER_CARDS_MASK[card] holds the cards of the same suit that outrank `card`.
HIGHER_CARDS_MASK: Final = create_table(
    [CARD_MASK_BY_SUIT[SUIT_BY_CARD[card]] & ~LOW_BITS_MASK[card + 1] for card in range(DECK_SIZE)]
)


def _list_subsets(offset: int) -> list[bytes]:
    """Return every subset of the eight cards from `offset`, indexed by its mask."""
    subsets = [b""]
    for card in range(offset, offset + 8):
        suffix = bytes([card])
        subsets += [subset + suffix for subset in subsets]
    return subsets


# _CARDS_BY_BYTE[offset // 8][byte] lists the cards of the mask `byte << offset`.
_CARDS_BY_BYTE: Final = [_list_subsets(offset) for offset in range(0, DECK_SIZE, 8)]


def list_cards(cards: CardMask) -> bytes:
    """Return `cards` in ascending order, one byte each."""
    listed_cards = b""
    for subsets in _CARDS_BY_BYTE:
        if cards & 255:
            listed_cards = listed_cards + subsets[cards & 255]
        cards >>= 8
    return listed_cards


def get_rank(card: CardIndex) -> RankIndex:
    return card % 13


def get_lower_ranks_mask(rank: RankIndex) -> CardMask:
    """Return the cards of every suit that rank below `rank`."""
    return _ALL_TWOS * LOW_BITS_MASK[rank]


def _get_rank_mask(cards: CardMask) -> i64:
    """Return a 13-bit mask of the ranks that occur in `cards`."""
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & _ALL_RANKS


def find_lowest_ranked(cards: CardMask) -> CardIndex:
    """Return the card of lowest rank in `cards`. A tie goes to the lowest suit index."""
    ranks = _get_rank_mask(cards)
    return lsb(cards & _ALL_TWOS * (ranks & -ranks))


def find_highest_ranked(cards: CardMask) -> CardIndex:
    """Return the card of highest rank in `cards`. A tie goes to the highest suit index."""
    return msb(cards & _ALL_TWOS << msb(_get_rank_mask(cards)))
