"""Type aliases that attach bounds to numbers and tuples, so that each field declares its range.

Type checkers see a plain `int`, `float` or `tuple`. `serialization` reads the `Bounds` metadata.
"""

from typing import Annotated, Final, NamedTuple

from .._engine.seats import MAX_PLAYERS

MAX_HAND_SIZE: Final = 13
"""The maximum hand size, which also bounds the rounds in a game and the tricks in a round."""
MAX_SPARE_LIVES: Final = 3
MAX_SEED: Final = 2**256 - 1
MAX_LIST_LENGTH: Final = 2000
"""An upper bound on the number of moves or events in a game."""
MAX_START_MOVE_NUMBER: Final = MAX_LIST_LENGTH // 2
"""It leaves room for the longest game's moves."""


class Bounds(NamedTuple):
    """The inclusive range of a number, or of a tuple's length.

    Attributes:
        minimum: The lower bound.
        maximum: The upper bound.
        name: The name of a shared definition in the JSON Schema, or empty to inline the bounds.
        description: The description of that shared definition.
        depends_on_player_count: Whether the value is a seat, or has one item for each seat.
    """

    minimum: int
    maximum: int
    name: str = ""
    description: str = ""
    depends_on_player_count: bool = False


_SEAT_BOUNDS: Final = Bounds(
    0,
    MAX_PLAYERS - 1,
    name="seat",
    description="A seat. Seats are numbered clockwise from 0.",
    depends_on_player_count=True,
)
_COUNT_BOUNDS: Final = Bounds(
    0, MAX_HAND_SIZE, name="count", description="A number of cards or tricks."
)
_ROUND_BOUNDS: Final = Bounds(
    1, MAX_HAND_SIZE, name="round", description="A round's number, or its hand size."
)

type SeatNumber = Annotated[int, _SEAT_BOUNDS]
type Count = Annotated[int, _COUNT_BOUNDS]
type RoundNumber = Annotated[int, _ROUND_BOUNDS]
type HandSize = RoundNumber
type Players = Annotated[int, Bounds(2, MAX_PLAYERS)]
type Place = Annotated[int, Bounds(1, MAX_PLAYERS)]
type Lives = Annotated[int, Bounds(0, MAX_SPARE_LIVES)]
type MoveNumber = Annotated[int, Bounds(0, MAX_LIST_LENGTH)]
type StartMoveNumber = Annotated[int, Bounds(0, MAX_START_MOVE_NUMBER)]
type Seed = Annotated[int, Bounds(0, MAX_SEED)]
type Probability = Annotated[float, Bounds(0, 1)]

type BySeat[T] = Annotated[tuple[T, ...], Bounds(2, MAX_PLAYERS, depends_on_player_count=True)]
type UpToOneEach[T] = Annotated[tuple[T, ...], Bounds(0, MAX_PLAYERS)]
type ByRound[T] = Annotated[tuple[T, ...], Bounds(0, MAX_HAND_SIZE)]
