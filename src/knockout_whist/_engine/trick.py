"""Which card wins a trick."""

from typing import Final

from .bits import BIT
from .cards import (
    ALL_CARDS,
    CARD_MASK_BY_SUIT,
    HIGHER_CARDS_MASK,
    SUIT_BY_CARD,
    CardIndex,
    CardMask,
    SuitIndex,
)
from .lookup_table import LookupTable, create_table
from .seats import NO_SEAT, Seat

NO_SUIT: Final = -1  # the trump suit before it is chosen, or the led suit before the lead
NO_TRUMPS: Final = 4  # the trump suit in other games that are played without one


def _build_beating_masks(trump: SuitIndex, led_suit: SuitIndex) -> LookupTable:
    """[trick] Return, for each card, the cards that beat it.

    Trumps beat `led_suit`, which beats the other suits. Within a suit, the higher rank wins.
    """
    trumps = 0 if trump == NO_TRUMPS else CARD_MASK_BY_SUIT[trump]
    stronger_by_suit = [trumps | CARD_MASK_BY_SUIT[led_suit]] * 4
    stronger_by_suit[led_suit] = trumps
    if trump != NO_TRUMPS:
        stronger_by_suit[trump] = 0
    return create_table(
        [HIGHER_CARDS_MASK[card] | stronger_by_suit[suit] for card, suit in enumerate(SUIT_BY_CARD)]
    )


# BEATING_CARDS_MASK[trump][led_suit][card] holds the cards that would take the trick from `card`.
BEATING_CARDS_MASK: Final = [
    [_build_beating_masks(trump, led_suit) for led_suit in range(4)] for trump in range(5)
]


def find_winning_play(
    plays: list[tuple[Seat, CardIndex]], trump: SuitIndex, led_suit: SuitIndex
) -> tuple[Seat, CardMask]:
    """Return the seat that wins among `plays`, and the cards that would beat its card.

    With no plays, that is `NO_SEAT` and every card.
    """
    winning_seat, beating_cards = NO_SEAT, ALL_CARDS
    for seat, card in plays:
        if BIT[card] & beating_cards:
            winning_seat, beating_cards = seat, BEATING_CARDS_MASK[trump][led_suit][card]
    return winning_seat, beating_cards
