"""The settings that are fixed for a whole game."""

from ._native import i64
from .seats import Seat


class GameConfig:
    """The player count, the first dealer and the house rules."""

    # `build_initial_round` copies these from the fields of `Rules` that have the same names.
    tie_break: str
    dogs_life: str
    lead: str
    first_hand_size: int
    break_trumps: bool
    safe_first_round: bool
    spare_lives: int
    turn_up_every_round: bool

    def __init__(self, player_count: int, first_dealer: Seat, rules: object) -> None:
        self.player_count = player_count
        self.first_dealer = first_dealer
        # The public `Rules` and `Start` are opaque here. Positions return them to the user.
        self.rules = rules
        self.start: object = None
        self.key = b""  # identifies this set-up, as the prefix of each view's key

    def get_hand_size(self, round_number: i64) -> i64:
        """[next-deal] Return the size of a full hand, which is one card fewer in each round."""
        return self.first_hand_size + 1 - round_number

    def has_turn_up(self, round_number: i64) -> bool:
        """[first-deal] Return whether a turned-up card sets trumps, unless a start overrides it."""
        return round_number == 1 or self.turn_up_every_round

    def is_safe_round(self, round_number: i64) -> bool:
        """Return whether a seat loses nothing by taking no trick in round `round_number`."""
        return self.safe_first_round and round_number == 1 and self.first_hand_size > 1
