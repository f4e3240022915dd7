"""Suits, ranks and cards, and the card functions that need no game state."""

import enum
import functools
import itertools
from collections.abc import Callable, Iterable
from typing import Final

import attrs

from .._engine.bits import BIT, build_mask
from .._engine.cards import ALL_SUITS, SUIT_BY_CARD, CardIndex
from .._engine.legality import get_playable_cards
from .._engine.mask_decoder import MaskDecoder
from .._engine.trick import NO_TRUMPS, find_winning_play
from .base import Jsonable, LenientEnum
from .errors import SetupError
from .notation import RANK_LETTERS, parse_card_index, parse_card_indices, parse_suit_index
from .validation import check_type


class Suit(LenientEnum, enum.StrEnum):
    """A suit. `str(suit)` is its name, such as `"hearts"`."""

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    @property
    def symbol(self) -> str:
        """One of `♣♦♥♠`."""
        return "♣♦♥♠"[SUIT_INDICES[self]]

    @property
    def is_red(self) -> bool:
        """Whether the suit is diamonds or hearts."""
        return self in (Suit.DIAMONDS, Suit.HEARTS)

    @staticmethod
    def parse(text: str) -> Suit:
        """Return the suit whose letter, name or symbol is `text`. Raises `ParseError`."""
        return SUITS[parse_suit_index(text)]


class Rank(LenientEnum, enum.IntEnum):
    """A rank, with values from 2 for `TWO` to 14 for `ACE`."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def symbol(self) -> str:
        """The rank as printed on a card: `"2"` to `"10"`, `"J"`, `"Q"`, `"K"` or `"A"`."""
        return self.name[0] if self > 10 else str(self.value)


SUITS: Final = tuple(Suit)
SUIT_INDICES: Final = {suit: index for index, suit in enumerate(SUITS)}
_LETTER_BY_RANK: Final = dict(zip(Rank, RANK_LETTERS, strict=True))


class _EncodedCard(Jsonable):
    """The base class of `Card`. `_code` is the card's index in `DECK` and in the engine."""

    # A slot rather than an attrs field, to keep it out of `attrs.fields` and `attrs.asdict`.
    __slots__ = ("_code",)
    _code: CardIndex


@functools.total_ordering
@attrs.frozen(repr=False, eq=False)
class Card(_EncodedCard):
    """A playing card. `str(card)` is like `"QS"` or `"TH"`. Cards sort by suit, then rank."""

    rank: Rank
    suit: Suit

    def __attrs_post_init__(self) -> None:
        check_type(self.rank, Rank, "rank", "a Rank, such as Rank.QUEEN")
        check_type(self.suit, Suit, "suit", "a Suit, such as Suit.SPADES")
        object.__setattr__(self, "_code", 13 * SUIT_INDICES[self.suit] + self.rank - 2)

    @property
    def name(self) -> str:
        """The card in words, such as `"queen of spades"`."""
        return f"{self.rank.name.lower()} of {self.suit}"

    @staticmethod
    def parse(text: str) -> Card:
        """Return the card that `text` names, such as `"QS"`, `"10♥"` or `"queen of spades"`.

        Raises:
            ParseError: If `text` is not exactly one card.
        """
        return DECK[parse_card_index(text)]

    def __str__(self) -> str:
        return _LETTER_BY_RANK[self.rank] + self.suit[0].upper()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __eq__(self, other: object) -> bool:
        return self._code == other._code if isinstance(other, Card) else NotImplemented

    def __lt__(self, other: Card) -> bool:
        return self._code < other._code if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        return self._code

    def __reduce__(self) -> tuple[Callable[[str], Card], tuple[str]]:
        return Card.parse, (str(self),)


DECK: Final[tuple[Card, ...]] = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
"""All 52 cards, sorted."""

decode_card_mask: Final = MaskDecoder(DECK).decode_mask


def parse_cards(text: str) -> tuple[Card, ...]:
    """Return the cards in `text`, such as `"AS, 10h Q♦"`, in the order written.

    Raises:
        ParseError: If `text` is not a list of cards, or is ambiguous.
    """
    return tuple([DECK[index] for index in parse_card_indices(text)])


def encode_cards(cards: Iterable[Card], name: str) -> tuple[CardIndex, ...]:
    """Return the indices of `cards`. Raises `TypeError`, naming `name`, for any other item."""
    try:
        return tuple([card._code for card in cards])
    except AttributeError:
        raise TypeError(f"{name} must hold only Cards. Use parse_cards() for text.") from None


_DEFAULT_SUIT_ORDER: Final = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


def _check_optional_suit(suit: Suit | None, name: str) -> None:
    """Raise `TypeError`, naming the parameter `name`, unless `suit` is a `Suit` or `None`."""
    check_type(suit, Suit | None, name, "a Suit or None")


def playable_cards(hand: Iterable[Card], led: Suit | None) -> tuple[Card, ...]:
    """Return the cards of `hand` that may be played, sorted.

    They are the cards of the suit led, or the whole hand if it has none of that suit.

    Args:
        hand: The cards that the player holds.
        led: The suit led, or `None` for the first card of a trick.
    """
    indices = encode_cards(hand, "hand")
    _check_optional_suit(led, "led")
    required_suits_mask = BIT[SUIT_INDICES[led]] if led else ALL_SUITS
    playable_mask = get_playable_cards(build_mask(indices), required_suits_mask)
    return tuple([DECK[index] for index in sorted(indices) if BIT[index] & playable_mask])


def winning_card(cards: Iterable[Card], trump: Suit | None) -> Card:
    """Return the card that wins a trick: the highest trump, or else the highest of the suit led.

    Args:
        cards: The cards of the trick, in the order played.
        trump: The trump suit, or `None` for no trumps.

    Raises:
        SetupError: If `cards` is empty.
    """
    indices = encode_cards(cards, "cards")
    _check_optional_suit(trump, "trump")
    if not indices:
        raise SetupError("cards must contain at least one card, got none.")
    trump_index = SUIT_INDICES[trump] if trump else NO_TRUMPS
    led_suit = SUIT_BY_CARD[indices[0]]
    winning_play, _ = find_winning_play(list(enumerate(indices)), trump_index, led_suit)
    return DECK[indices[winning_play]]


def arrange_hand(cards: Iterable[Card], trump: Suit | None = None) -> tuple[Card, ...]:
    """Return `cards` in the order that players hold them, from left to right.

    Red and black suits alternate where possible, the suit `trump` comes last, and each suit runs
    from low to high.
    """
    hand = [DECK[index] for index in sorted(encode_cards(cards, "cards"))]
    _check_optional_suit(trump, "trump")
    suit_order = _find_suit_order(frozenset([card.suit for card in hand]), trump)
    return tuple(sorted(hand, key=lambda card: suit_order.index(card.suit)))


@functools.cache
def _find_suit_order(held_suits: frozenset[Suit], trump: Suit | None) -> tuple[Suit, ...]:
    """Return `held_suits` with `trump` last, and the fewest adjacent suits of one colour."""

    def compute_cost(order: tuple[Suit, ...]) -> tuple[bool, int]:
        is_trump_misplaced = trump in order[:-1]
        is_red = [suit.is_red for suit in order]
        same_colour_count = sum([left == right for left, right in itertools.pairwise(is_red)])
        return is_trump_misplaced, same_colour_count

    suits = [suit for suit in _DEFAULT_SUIT_ORDER if suit in held_suits]
    return min(itertools.permutations(suits), key=compute_cost)
