"""Preset deals."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, SupportsIndex, final

import attrs

from .._engine.round_setup import RoundSetup
from .._engine.seats import MAX_PLAYERS, NO_SEAT
from .._engine.shuffle import PresetDeal
from .base import Jsonable
from .cards import DECK, Card, encode_cards, parse_cards
from .errors import SetupError, build_setup_error
from .ranges import SeatNumber
from .rules import validate_seat
from .validation import build_type_error, check_exact_type, check_type

type CardsLike = str | Iterable[Card | str]


def _convert_card(card: Card | str) -> Card:
    """Return `card` as a `Card`, parsing it if it is text."""
    if isinstance(card, str):
        return Card.parse(card)
    return check_type(card, Card, "Each card of a Deal", "a Card or text")


def convert_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Return `cards` as a tuple of `Card`s. Raises `ParseError` or `TypeError` for bad input."""
    if isinstance(cards, str):
        return parse_cards(cards)
    if not isinstance(cards, Iterable):
        raise build_type_error("A hand or cut", "text or a sequence of cards", cards)
    # A set is sorted because it is unordered, and the order decides which card a dog is dealt.
    if isinstance(cards, set | frozenset):
        return tuple(sorted(map(_convert_card, cards)))
    return tuple(map(_convert_card, cards))


def convert_optional_card(card: Card | str | None) -> Card | None:
    """Return `card` as a `Card`, or `None` if it is `None`."""
    return None if card is None else _convert_card(card)


class _FrozenHands(Mapping[int, tuple[Card, ...]]):
    """A read-only mapping that, unlike `MappingProxyType`, can be hashed and pickled."""

    __slots__ = ("_items",)

    def __init__(self, hands: Mapping[Any, CardsLike]) -> None:
        check_type(hands, Mapping, "hands", "a mapping from seats to cards")
        cards_by_seat = {
            validate_seat(seat, MAX_PLAYERS, "Each seat in hands"): convert_cards(cards)
            for seat, cards in hands.items()
        }
        self._items = tuple(sorted(cards_by_seat.items()))

    def __getitem__(self, seat: int) -> tuple[Card, ...]:
        return dict(self._items)[seat]

    def __iter__(self) -> Iterator[int]:
        return (seat for seat, _ in self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(self._items)

    def __repr__(self) -> str:
        return repr({seat: " ".join(map(str, cards)) for seat, cards in self._items})

    def __reduce__(self) -> tuple[Any, ...]:
        return _FrozenHands, (dict(self._items),)


@final
@attrs.frozen(init=False)
class Deal(Jsonable):
    """Cards fixed in advance for one round, given as `Card`s or as text.

    Attributes:
        hands: Cards by seat. The seed fills short and missing hands. A dog gets the first card
            listed for it and an out seat none; cards that are listed but not dealt are set aside.
        turn_up: The card that sets trumps, in a round that turns one up.
        cut: The cards drawn, in order, if a cut decides who names this round's trumps. They come
            from a separate pack, and the seed decides any further cards.
        chooser: The seat that wins the cut without drawing cards, if it is among the tied seats.
            It cannot be combined with `cut`.
    """

    hands: Mapping[int, tuple[Card, ...]]
    turn_up: Card | None
    cut: tuple[Card, ...]
    chooser: SeatNumber | None = None

    def __init__(
        self,
        hands: Mapping[int, CardsLike] = {},
        turn_up: Card | str | None = None,
        cut: CardsLike = (),
        chooser: SupportsIndex | None = None,
    ) -> None:
        if chooser is not None:
            chooser = validate_seat(chooser, MAX_PLAYERS, "chooser")
        self.__attrs_init__(
            _FrozenHands(hands), convert_optional_card(turn_up), convert_cards(cut), chooser
        )
        if self.cut and chooser is not None:
            raise SetupError(
                f"A Deal takes cut or chooser, but not both, got a cut and chooser={chooser}."
            )
        dealt_cards = [card for hand in self.hands.values() for card in hand]
        if self.turn_up:
            dealt_cards.append(self.turn_up)
        for name, cards in ("deal", dealt_cards), ("cut", self.cut):
            if card := find_duplicate_card(cards):
                technical_text = f"{card} is in the {name} twice."
                raise build_setup_error("duplicate_card", technical_text, card=card)


def find_duplicate_card(cards: Iterable[Card]) -> Card | None:
    """Return a card that occurs more than once in `cards`, or `None` if all are distinct."""
    return next((card for card, count in Counter(cards).items() if count > 1), None)


def validate_deals(deals: Iterable[Deal], first_round: RoundSetup) -> tuple[PresetDeal, ...]:
    """Return `deals` in the engine's encoding, for a game that begins with `first_round`.

    Raises `SetupError` now for any deal that could fail later, so that a legal action never fails.
    """
    if not isinstance(deals, Iterable):
        raise build_type_error("deals", "a sequence of Deals", deals)
    max_round_count = first_round.hand_size
    deal_list = list(islice(deals, max_round_count + 1))  # `deals` may be infinite.
    if len(deal_list) > max_round_count:
        raise SetupError(
            f"deals has more deals than the {max_round_count} that this game can have."
        )
    for index, deal in enumerate(deal_list):
        _validate_deal(deal, index, first_round)
    return tuple(map(encode_deal, deal_list))


def _validate_deal(deal: Deal, index: int, first_round: RoundSetup) -> None:
    """Raise `SetupError` unless `deal` can be dealt `index` rounds after `first_round`."""
    name = f"deals[{index}]"
    check_exact_type(deal, Deal, name)
    config = first_round.config
    round_number = first_round.number + index
    is_first = index == 0
    has_turn_up = first_round.chooser == NO_SEAT if is_first else config.has_turn_up(round_number)
    if deal.turn_up and not has_turn_up:
        raise SetupError(
            f"{name}.turn_up must be None, because round {round_number}'s trumps are to be named."
        )

    if deal.chooser is not None:
        validate_seat(deal.chooser, config.player_count, f"{name}.chooser")
    # Saved games of format 1 may hold a cut for round one, which has no effect.
    presets_cut = deal.chooser is not None or (deal.cut and round_number > 1)
    if presets_cut and (is_first or has_turn_up):
        raise SetupError(
            f"{name} cannot set cut or chooser, because round {round_number} follows no cut. "
            "To begin with a given chooser, use Start(chooser=...)."
        )

    hand_size = config.get_hand_size(round_number)
    for seat, hand in deal.hands.items():
        validate_seat(seat, config.player_count, f"Each seat in {name}.hands")
        if len(hand) > hand_size:
            raise build_setup_error(
                "hand_too_long",
                f"{name}.hands[{seat}] has {len(hand)} cards in round {round_number}, "
                f"where the hand size is {hand_size}.",
                round=round_number,
                count=hand_size,
            )

    required_card_count = 1 if has_turn_up else 0
    for seat in range(config.player_count):
        if is_first:
            max_dealt_count = first_round.count_dealt_cards(seat)
        else:
            max_dealt_count = hand_size if first_round.statuses.is_active(seat) else 0
        required_card_count += max(max_dealt_count, len(deal.hands.get(seat, ())))
    if required_card_count > len(DECK):
        raise SetupError(
            f"Round {round_number}'s deal sets aside too many cards: {name} requires "
            f"{required_card_count}, and the pack has {len(DECK)}."
        )


def encode_deal(deal: Deal) -> PresetDeal:
    """Return `deal` in the engine's encoding."""
    hands = {seat: encode_cards(hand, "hands") for seat, hand in deal.hands.items()}
    turn_up = deal.turn_up._code if deal.turn_up else None
    chooser = NO_SEAT if deal.chooser is None else deal.chooser
    return PresetDeal(hands, turn_up, encode_cards(deal.cut, "cut"), chooser)


def decode_deal(preset: PresetDeal) -> Deal:
    """Return the `Deal` that the engine's `preset` encodes."""
    hands = {seat: [DECK[card] for card in hand] for seat, hand in preset.hands.items()}
    turn_up = None if preset.turn_up is None else DECK[preset.turn_up]
    chooser = None if preset.chooser == NO_SEAT else preset.chooser
    return Deal(hands, turn_up, [DECK[card] for card in preset.cut], chooser)
