"""House rules."""

import enum
from typing import Final, SupportsIndex, final

import attrs

from .._engine.seats import MAX_PLAYERS, NO_SEAT, Seat
from .base import Jsonable, LenientEnum, convert_to_member
from .errors import SetupError, SetupErrorCode, build_setup_error
from .ranges import MAX_HAND_SIZE, MAX_SPARE_LIVES
from .validation import check_int_range, check_type, format_rejected_value

_RANGE_ERROR_CODES: Final[dict[str, SetupErrorCode]] = {
    "first_hand_size": "wrong_hand_size",
    "spare_lives": "wrong_spare_lives",
}


class TieBreak(LenientEnum, enum.StrEnum):
    """Who names trumps when seats tie for the most tricks.

    Attributes:
        CUT: They cut the pack, and the highest rank wins.
        NEAREST_DEALERS_LEFT: The first of them clockwise from the left of the seat that dealt the
            round just played.
    """

    CUT = "cut"
    NEAREST_DEALERS_LEFT = "nearest_dealers_left"


class DogsLife(LenientEnum, enum.StrEnum):
    """Which seats stay in with a single card instead of being knocked out.

    Attributes:
        OFF: Nobody.
        FIRST_ROUND: Every seat that takes no trick in round one.
        ONCE_EACH: Everyone, the first time they would be knocked out.
        FIRST_OUT: The first seat that would be knocked out, and any others in the same round.
    """

    OFF = "off"
    FIRST_ROUND = "first_round"
    ONCE_EACH = "once_each"
    FIRST_OUT = "first_out"

    def __bool__(self) -> bool:
        return self is not DogsLife.OFF


class Lead(LenientEnum, enum.StrEnum):
    """Who leads the first trick, from round two on.

    Attributes:
        CHOOSER: The seat that named trumps.
        DEALERS_LEFT: The first seat still in on the dealer's left.
    """

    CHOOSER = "chooser"
    DEALERS_LEFT = "dealers_left"


@final
@attrs.frozen(kw_only=True, init=False)
class Rules(Jsonable):
    """The house rules. `Rules()` is the standard game.

    An enum option can also be given as a string, such as `"once_each"`. An invalid value or an
    incompatible pair of options raises `SetupError`.

    Attributes:
        tie_break: Who names trumps after a tie for the most tricks.
        dogs_life: Who gets a dog's life.
        lead: Who leads the first trick, from round two on.
        first_hand_size: The number of cards per seat in round one, from 1 to 13. It is also the
            maximum number of rounds.
        break_trumps: Nobody leads a trump until one has been played this round, unless they hold
            nothing else.
        safe_first_round: Round one knocks nobody out, unless it is the one-card round.
        spare_lives: How many times, from 0 to 3, a seat can take no trick and still be dealt
            a full hand.
        turn_up_every_round: Every round starts as the first does, with a card turned up for
            trumps. Nobody names them.
    """

    tie_break: TieBreak = TieBreak.CUT
    dogs_life: DogsLife = DogsLife.OFF
    lead: Lead = Lead.CHOOSER
    first_hand_size: int = attrs.field(default=7, metadata={"range": range(1, MAX_HAND_SIZE + 1)})
    break_trumps: bool = False
    safe_first_round: bool = False
    spare_lives: int = attrs.field(default=0, metadata={"range": range(MAX_SPARE_LIVES + 1)})
    turn_up_every_round: bool = False

    # Type checkers would give the generated constructor the fields' types, and so reject a string.
    def __init__(
        self,
        *,
        tie_break: TieBreak | str = TieBreak.CUT,
        dogs_life: DogsLife | str = DogsLife.OFF,
        lead: Lead | str = Lead.CHOOSER,
        first_hand_size: SupportsIndex = 7,
        break_trumps: bool = False,
        safe_first_round: bool = False,
        spare_lives: SupportsIndex = 0,
        turn_up_every_round: bool = False,
    ) -> None:
        arguments = locals()
        self.__attrs_init__(**{name: arguments[name] for name in attrs.fields_dict(Rules)})

    def __attrs_post_init__(self) -> None:
        # attrs converters would import `inspect`, which adds a tenth to the import time.
        for field in attrs.fields(Rules):
            value, field_type = getattr(self, field.name), type(field.default)
            if field_type is int:
                allowed = field.metadata["range"]
                code = _RANGE_ERROR_CODES.get(field.name)
                value = check_int_range(value, field.name, allowed[0], allowed[-1], code=code)
            elif issubclass(field_type, LenientEnum) and isinstance(value, str):
                try:
                    value = convert_to_member(value, field_type, field.name)
                except SetupError as error:
                    text = format_rejected_value(value)
                    raise build_setup_error("unknown_option", str(error), text=text) from None
            expected = f"a {field_type.__name__}, such as {field.default!r}"
            check_type(value, field_type, field.name, expected)
            object.__setattr__(self, field.name, value)
        if self.dogs_life is DogsLife.FIRST_ROUND and (self.safe_first_round or self.spare_lives):
            option = "safe_first_round" if self.safe_first_round else "spare_lives"
            raise build_setup_error(
                "dog_with_safe_round" if self.safe_first_round else "dog_with_spare_lives",
                f"dogs_life='first_round' is incompatible with {option}={getattr(self, option)}.",
            )


def validate_player_count(players: SupportsIndex) -> int:
    """Return `players` as an `int`. Raises `SetupError` unless it is between 2 and 7."""
    return check_int_range(players, "players", 2, MAX_PLAYERS, code="wrong_player_count")  # [table]


def validate_seat(seat: SupportsIndex, player_count: int, name: str = "seat") -> Seat:
    """Return `seat` as an `int`. Raises `SetupError` unless `0 <= seat < player_count`."""
    return check_int_range(seat, name, 0, player_count - 1)


def validate_optional_seat(seat: SupportsIndex | None, player_count: int) -> Seat:
    """Return `NO_SEAT` if `seat` is `None`, and otherwise validate it as `validate_seat` does."""
    return NO_SEAT if seat is None else check_int_range(seat, "seat", 0, player_count - 1)
