"""The three kinds of action, resignation, and their encoding as the engine's moves."""

from collections.abc import Callable
from typing import Any, Final, Literal, get_args

import attrs

from .._engine.mask_decoder import MaskDecoder
from .._engine.moves import CHOOSE_TRUMP_BASE, PASS, RESIGN_BASE, Move
from .._engine.seats import MAX_PLAYERS
from .base import Jsonable
from .cards import DECK, SUIT_INDICES, SUITS, Card, Suit
from .notation import parse_move
from .ranges import SeatNumber
from .validation import build_type_error, check_int_range, check_type


def set_type_tag(cls: type, fields: list[Any]) -> list[Any]:
    """Return `fields` with the first, the `type` tag, defaulting to the value of its `Literal`.

    This is an attrs field transformer. It also leaves the tag out of `repr` and equality.
    """
    tag_field, *other_fields = fields
    (tag,) = get_args(tag_field.type)
    return [tag_field.evolve(default=tag, repr=False, eq=False), *other_fields]


class _EncodedMove(Jsonable):
    """The base class of actions and resignations. `_move` is the engine's encoding of the value."""

    # A slot rather than an attrs field, to keep it out of `attrs.fields` and `attrs.asdict`.
    __slots__ = ("_move",)
    _move: Move

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __reduce__(self) -> tuple[Callable[[Move], Action | Resign], tuple[Move]]:
        return decode_move, (self._move,)


@attrs.frozen(field_transformer=set_type_tag)
class Play(_EncodedMove):
    """Play a card. Its `str` is the card's, such as `"QS"`."""

    type: Literal["play"] = attrs.field(init=False)
    card: Card

    def __attrs_post_init__(self) -> None:
        check_type(self.card, Card, "card", 'a Card, such as Card.parse("QS")')
        object.__setattr__(self, "_move", self.card._code)

    def __str__(self) -> str:
        return str(self.card)


@attrs.frozen(field_transformer=set_type_tag)
class ChooseTrump(_EncodedMove):
    """Name trumps. Its `str` is the suit's, such as `"hearts"`."""

    type: Literal["choose_trump"] = attrs.field(init=False)
    suit: Suit

    def __attrs_post_init__(self) -> None:
        check_type(self.suit, Suit, "suit", "a Suit, such as Suit.HEARTS")
        object.__setattr__(self, "_move", CHOOSE_TRUMP_BASE + SUIT_INDICES[self.suit])

    def __str__(self) -> str:
        return str(self.suit)


@attrs.frozen(field_transformer=set_type_tag)
class Pass(_EncodedMove):
    """As a dog, keep the card for a later trick. Its `str` is `"pass"`."""

    type: Literal["pass"] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_move", PASS)

    def __str__(self) -> str:
        return "pass"


@attrs.frozen(field_transformer=set_type_tag)
class Resign(_EncodedMove):
    """Leave the game, in or out of turn. It is not an `Action`, so `legal_actions` omits it."""

    type: Literal["resign"] = attrs.field(init=False)
    seat: SeatNumber

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "seat", check_int_range(self.seat, "seat", 0, MAX_PLAYERS - 1))
        object.__setattr__(self, "_move", RESIGN_BASE + self.seat)

    def __str__(self) -> str:
        return f"seat {self.seat} resigns"


Action = Play | ChooseTrump | Pass
"""Anything that a seat can do on its turn. Each has a `type`, such as `"choose_trump"`."""

ACTIONS: Final[tuple[Action, ...]] = (*map(Play, DECK), *map(ChooseTrump, SUITS), Pass())
"""All 57 actions: the cards in `DECK` order, the four suits, then the pass."""

decode_legal_actions: Final = MaskDecoder(ACTIONS).decode_legal_moves
_ACTION_BY_MOVE: Final[tuple[Action | Resign, ...]] = (*ACTIONS, *map(Resign, range(MAX_PLAYERS)))


def decode_move(move: Move) -> Action | Resign:
    """Return the action or resignation that `move` encodes."""
    return _ACTION_BY_MOVE[move]


def decode_moves(moves: bytes) -> tuple[Action | Resign, ...]:
    """Return the action or resignation that each byte of `moves` encodes."""
    return tuple([_ACTION_BY_MOVE[move] for move in moves])


def encode_move(action: Action | Resign, player_count: int) -> Move:
    """Return the engine's encoding of `action`.

    Raises `SetupError` if it is the resignation of a seat that is not below `player_count`.
    """
    if isinstance(action, Resign):
        check_int_range(action.seat, "seat", 0, player_count - 1)
        return action._move
    return action_index(action)


def action_index(action: Action) -> int:
    """Return the index of `action` in `ACTIONS`. Raises `TypeError` for a `Resign`."""
    if isinstance(action, Resign):
        raise TypeError("Resign is not an Action, so it has no index in ACTIONS.")
    if not isinstance(action, _EncodedMove):
        raise build_action_type_error(action)
    return action._move


def build_action_type_error(value: object) -> TypeError:
    """Return the error for a `value` that is not an action, with a suggestion to convert it."""
    if isinstance(value, Card):
        suggestion = "Play(card)"
    elif isinstance(value, Suit):
        suggestion = "ChooseTrump(suit)"
    elif isinstance(value, str):
        suggestion = "parse_action(text)"
    elif hasattr(value, "__index__"):
        suggestion = "ACTIONS[index]"
    else:
        suggestion = "Play(card), ChooseTrump(suit) or Pass()"
    return TypeError(f"{build_type_error('action', 'an Action', value)} Use {suggestion}.")


def parse_action(text: str) -> Action:
    """Return the action that `text` names.

    Args:
        text: A card, a suit or a pass, such as `"QS"`, `"play 10♥"`, `"trump hearts"`, `"pass"`
            or `"knock"`.

    Raises:
        ParseError: If `text` is not exactly one action.
    """
    return ACTIONS[parse_move(text)]
