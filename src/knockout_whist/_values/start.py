"""`Start`, and the construction of a game's first round from its setup arguments."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, SupportsIndex, final

import attrs

from .._engine import initial_round
from .._engine.bits import LOW_BITS_MASK, build_mask
from .._engine.config import GameConfig
from .._engine.round_setup import RoundSetup
from .._engine.seats import MAX_PLAYERS, NO_SEAT, SEATS_BY_MASK, unpack_seat_values
from .base import Jsonable, LenientEnum
from .errors import SetupError
from .lazy_module import LazyModule
from .ranges import (
    MAX_HAND_SIZE,
    MAX_SPARE_LIVES,
    MAX_START_MOVE_NUMBER,
    BySeat,
    Lives,
    Place,
    RoundNumber,
    SeatNumber,
    StartMoveNumber,
)
from .rules import Rules, validate_player_count, validate_seat
from .start_errors import build_start_error
from .validation import build_type_error, check_exact_type, check_int_range, check_per_seat_ints

if TYPE_CHECKING:
    import knockout_whist
else:
    knockout_whist = LazyModule("knockout_whist")


@final
@attrs.frozen(init=False)
class Start(Jsonable):
    """The round that a game begins with, and who is still in.

    Attributes:
        round_number: The first round to be played.
        chooser: The seat that names that round's trumps, instead of a turn-up. The default is the
            first seat with a full hand on the dealer's left, or `None` in a round with a turn-up.
        out: The seats that are out already.
        dogs: The seats that play this round as dogs.
        had_dogs_life: The seats that have had their dog's life. By default, just the dogs. Under
            `FIRST_OUT` with no dogs, the default is the seats that are out.
        spare_lives: By seat, the spare lives left. By default all of them, or none for a seat that
            has had its dog's life. A seat that is out always has none.
        places: By seat, its finishing place if it is out, or else `None`. Seats that are out and
            have no place here tie for the place just below the seats that are still in.
        move_number: The number of moves made before this round, from 0 to 1,000. Move numbers
            continue from it, though `history` does not hold those moves.
    """

    round_number: RoundNumber
    chooser: SeatNumber | None = None
    out: tuple[SeatNumber, ...] = ()
    dogs: tuple[SeatNumber, ...] = ()
    had_dogs_life: tuple[SeatNumber, ...] | None = None
    spare_lives: BySeat[Lives] | None = None
    places: BySeat[Place | None] | None = None
    move_number: StartMoveNumber = 0

    def __init__(
        self,
        round_number: SupportsIndex,
        *,
        chooser: SupportsIndex | None = None,
        out: Iterable[SupportsIndex] = (),
        dogs: Iterable[SupportsIndex] = (),
        had_dogs_life: Iterable[SupportsIndex] | None = None,
        spare_lives: Sequence[SupportsIndex] | None = None,
        places: Sequence[SupportsIndex | None] | None = None,
        move_number: SupportsIndex = 0,
    ) -> None:
        round_number = check_int_range(
            round_number, "round_number", 1, MAX_HAND_SIZE, code="no_such_round"
        )
        if chooser is not None:
            chooser = validate_seat(chooser, MAX_PLAYERS, "chooser")
        out = _validate_seats(out, "out")
        dogs = _validate_seats(dogs, "dogs")
        if had_dogs_life is not None:
            had_dogs_life = _validate_seats(had_dogs_life, "had_dogs_life")
        if spare_lives is not None:
            spare_lives = check_per_seat_ints(spare_lives, "spare_lives", 0, MAX_SPARE_LIVES)
        if places is not None:
            places = check_per_seat_ints(places, "places", 1, MAX_PLAYERS, allow_none=True)
        move_number = check_int_range(move_number, "move_number", 0, MAX_START_MOVE_NUMBER)
        self.__attrs_init__(
            round_number, chooser, out, dogs, had_dogs_life, spare_lives, places, move_number
        )

    @staticmethod
    def at(position: knockout_whist.Position) -> Start:
        """Return the `Start` that describes the current round of `position`, as it was dealt.

        Its `move_number` is 0. A `Start` has no dealer, so also pass `dealer=position.dealer` to
        `new_game`.
        """
        if not hasattr(position, "_core"):
            raise build_type_error("position", "a GameState or a PlayerView", position)
        return attrs.evolve(build_start(position._core.public_state.round_setup), move_number=0)


def build_start(round_setup: RoundSetup) -> Start:
    """Return the `Start` that describes `round_setup`, with every default filled in."""
    statuses, player_count = round_setup.statuses, round_setup.config.player_count
    out = SEATS_BY_MASK[LOW_BITS_MASK[player_count] & ~statuses.active_seats]
    places = [place or None for place in unpack_seat_values(statuses.places, player_count)]
    return Start(
        round_setup.number,
        chooser=None if round_setup.chooser == NO_SEAT else round_setup.chooser,
        out=out,
        dogs=SEATS_BY_MASK[statuses.dogs],
        had_dogs_life=SEATS_BY_MASK[statuses.had_dogs_life],
        spare_lives=unpack_seat_values(statuses.lives, player_count),
        places=places if out else None,
        move_number=round_setup.moves_before,
    )


def _validate_seats(seats: Iterable[SupportsIndex], name: str) -> tuple[int, ...]:
    """Return the distinct `seats`, sorted. Errors name the parameter `name`."""
    if not isinstance(seats, Iterable) or isinstance(seats, Mapping):
        raise build_type_error(name, "a list of seats", seats)
    distinct_seats = {validate_seat(seat, MAX_PLAYERS, f"Each seat in {name}") for seat in seats}
    return tuple(sorted(distinct_seats))


def build_initial_round(
    players: SupportsIndex, rules: Rules, dealer: SupportsIndex | None, start: Start | None
) -> RoundSetup:
    """Return the first round of a game with these arguments of `new_game`.

    Raises `TypeError` for an argument of the wrong type, and `SetupError` for an unplayable setup.
    """
    player_count = validate_player_count(players)
    dealer_seat = None if dealer is None else validate_seat(dealer, player_count, "dealer")
    if start is not None:
        check_exact_type(start, Start, "start")
    check_exact_type(rules, Rules, "rules")
    return _build_cached_initial_round(player_count, rules, dealer_seat, start)


@functools.lru_cache(maxsize=64)
def _build_cached_initial_round(
    player_count: int, rules: Rules, dealer: int | None, start: Start | None
) -> RoundSetup:
    """Return the validated first round, which all games with this setup share.

    Its config holds the normalized `start`, so that equivalent setups give equal games.
    """
    round_setup = _create_round_setup(player_count, rules, dealer, start or Start(1))
    if problem := initial_round.find_setup_error(round_setup):
        raise build_start_error(round_setup, problem)
    normalized_start = build_start(round_setup)
    if len(set(normalized_start.places or ()) - {None}) == 1:
        # All the seats that are out tie for one place, which is the default.
        normalized_start = attrs.evolve(normalized_start, places=None)
    if start is not None:
        default_start = build_start(_create_round_setup(player_count, rules, dealer, Start(1)))
        if normalized_start != default_start:
            round_setup.config.start = normalized_start
    round_setup.config.key = _build_setup_key(round_setup, rules)
    return round_setup


def _create_round_setup(
    player_count: int, rules: Rules, dealer: int | None, start: Start
) -> RoundSetup:
    """Return the round that the arguments describe, with defaults for what `start` omits."""
    _validate_start(player_count, rules, start)
    out_mask = build_mask(start.out)
    if dealer is None:
        dealer = initial_round.get_default_dealer(player_count, out_mask)
    config = GameConfig(player_count, dealer, rules)
    for name, value in attrs.asdict(rules).items():
        setattr(config, name, value.value if isinstance(value, LenientEnum) else value)
    round_setup = initial_round.create_initial_round(
        config,
        start.round_number,
        NO_SEAT if start.chooser is None else start.chooser,
        out_mask,
        build_mask(start.dogs),
        None if start.had_dogs_life is None else build_mask(start.had_dogs_life),
        start.spare_lives,
        start.places,
    )
    round_setup.moves_before = start.move_number
    return round_setup


def _build_setup_key(round_setup: RoundSetup, rules: Rules) -> bytes:
    """Return bytes that uniquely identify the setup whose first round is `round_setup`."""
    config, statuses = round_setup.config, round_setup.statuses
    key = [config.player_count, round_setup.dealer, round_setup.number if config.start else 0]
    for value in attrs.astuple(rules):
        key.append(list(type(value)).index(value) if isinstance(value, LenientEnum) else value)
    if config.start:
        key += [round_setup.chooser + 1, statuses.dogs, statuses.had_dogs_life]
        key += unpack_seat_values(statuses.lives, config.player_count)
        key += unpack_seat_values(statuses.places, config.player_count)
        key += round_setup.moves_before.to_bytes(2)
    return bytes(key)


def _validate_start(player_count: int, rules: Rules, start: Start) -> None:
    """Raise `SetupError` if a field of `start` conflicts with `player_count` or `rules`."""
    for name in ("out", "dogs", "had_dogs_life"):
        for seat in getattr(start, name) or ():
            validate_seat(seat, player_count, f"Each seat in Start.{name}")
    if start.chooser is not None:
        validate_seat(start.chooser, player_count, "Start.chooser")
    for name, values in [("spare_lives", start.spare_lives), ("places", start.places)]:
        if values is not None and len(values) != player_count:
            raise SetupError(
                f"Start.{name} must have an item for each of the {player_count} seats, "
                f"got {len(values)}."
            )
    for seat, lives in enumerate(start.spare_lives or ()):
        if lives > rules.spare_lives:
            raise SetupError(
                f"Start.spare_lives[{seat}] must be at most "
                f"Rules.spare_lives={rules.spare_lives}, got {lives}."
            )
    for seat, place in enumerate(start.places or ()):
        if place and seat not in start.out:
            raise SetupError(
                f"Start.places[{seat}] must be None because seat {seat} is still in, got {place}."
            )
