"""Which seats are still in the game, and on what terms."""

from .bits import BIT
from .seats import (
    NO_SEAT,
    SEAT_FIELD_MASK,
    SEAT_UNIT,
    SEATS_BY_MASK,
    PackedSeatValues,
    Seat,
    SeatMask,
)


class SeatStatuses:
    """The per-seat state that persists between rounds. States share it, so it is copy-on-write."""

    __slots__ = ("active_seats", "dogs", "had_dogs_life", "lives", "places")

    def __init__(
        self,
        active_seats: SeatMask,
        dogs: SeatMask,
        had_dogs_life: SeatMask,
        lives: PackedSeatValues,
        places: PackedSeatValues,
    ) -> None:
        self.active_seats = active_seats  # still in, with a full hand or as a dog
        self.dogs = dogs
        self.had_dogs_life = had_dogs_life  # includes the current dogs
        self.lives = lives  # spare lives left
        self.places = places  # finishing places, with 0 for a seat that has none yet

    def is_active(self, seat: Seat) -> bool:
        return bool(BIT[seat] & self.active_seats)

    def get_winner(self) -> Seat:
        """[winner] Return the only active seat, or `NO_SEAT` if there are several."""
        seats = SEATS_BY_MASK[self.active_seats]
        return seats[0] if len(seats) == 1 else NO_SEAT

    def copy(self) -> SeatStatuses:
        return SeatStatuses(
            self.active_seats, self.dogs, self.had_dogs_life, self.lives, self.places
        )

    def copy_without_seat(self, seat: Seat) -> SeatStatuses:
        """Return a copy in which `seat` is out. `copy_with_places` then assigns its place."""
        active_seats = self.active_seats & ~BIT[seat]
        lives = self.lives & ~SEAT_FIELD_MASK[seat]
        return SeatStatuses(
            active_seats, self.dogs & active_seats, self.had_dogs_life, lives, self.places
        )

    def copy_with_places(self, removed_seats: SeatMask) -> SeatStatuses:
        """[places] Return a copy in which `removed_seats` tie, just behind the active seats."""
        statuses = self.copy()
        for seat in SEATS_BY_MASK[removed_seats]:
            statuses.places += SEAT_UNIT[seat] * (len(SEATS_BY_MASK[self.active_seats]) + 1)
        return statuses
