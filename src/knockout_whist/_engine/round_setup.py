"""What is decided before a round is dealt."""

from typing import TYPE_CHECKING

from ._native import i64
from .bits import BIT
from .config import GameConfig
from .seat_statuses import SeatStatuses
from .seats import Seat

if TYPE_CHECKING:
    from .public_state import PublicState


class RoundSetup:
    """A round's number, dealer, chooser and seat statuses, as they are at its deal."""

    __slots__ = (
        "chooser",
        "config",
        "dealer",
        "hand_size",
        "moves_before",
        "number",
        "previous",
        "statuses",
    )

    def __init__(
        self, config: GameConfig, number: i64, dealer: Seat, chooser: Seat, statuses: SeatStatuses
    ) -> None:
        self.config = config
        self.number = number
        self.hand_size = config.get_hand_size(number)
        self.dealer = dealer
        self.chooser = chooser  # NO_SEAT if a card is turned up instead
        self.statuses = statuses
        self.previous: PublicState | None = None  # the final state of the previous round, if any
        self.moves_before = 0  # the move number at the deal

    def count_dealt_cards(self, seat: Seat) -> i64:
        """[dog-grant] Return how many cards `seat` is dealt: a full hand, a dog's one, or none."""
        if BIT[seat] & self.statuses.dogs:
            return 1
        return self.hand_size if BIT[seat] & self.statuses.active_seats else 0

    def count_tricks(self) -> i64:
        """[resign-dogs] Return the round's trick count: the hand size, or 1 if all are dogs."""
        return 1 if self.statuses.dogs == self.statuses.active_seats else self.hand_size

    def grants_dogs_life(self, seat: Seat) -> bool:
        """[dog-grant] Return whether `seat` stays in as a dog if it takes no trick this round."""
        option = self.config.dogs_life
        if option == "off" or self.hand_size == 1:
            return False
        if option == "first_round":
            return self.number == 1
        if option == "first_out":
            return not self.statuses.had_dogs_life
        return not self.statuses.had_dogs_life & BIT[seat]
