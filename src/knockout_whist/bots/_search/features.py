"""The value network's 26 input features. mypyc can compile this module.

After a change to them or to the rules, run tests/benchmarks/train_value_network.py.
"""

from math import fsum
from typing import NamedTuple

from ..._engine.bits import BIT, popcount
from ..._engine.round_setup import RoundSetup
from ..._engine.seats import NO_SEAT, Seat, get_seat_value, list_seats_clockwise
from .forecast import LifeStatus, forecast_game

# The fields of `RoundFeatures`, then those of `SeatFeatures`.
type FeatureVector = tuple[float, ...]


class RoundFeatures(NamedTuple):
    """The features that all seats share. A flag is 0 or 1."""

    bias: float
    inverse_hand_size: float
    is_one_card_round: float
    is_two_card_round: float
    inverse_seat_count: float
    has_two_seats: float
    inverse_expected_finalists: float
    is_trump_turned_up: float
    are_ties_broken_by_seat: float
    is_lead_decided_by_seat: float
    must_break_trumps: float
    dog_fraction: float
    does_chooser_lead: float


class SeatFeatures(NamedTuple):
    """One seat's own features. A flag is 0 or 1, and an offset is scaled from 0 to 1.

    The offset from the dealer and the deal probabilities are 0 unless seat order affects the game.
    """

    spare_lives: float
    can_get_dogs_life: float
    is_dog: float
    finalist_probability: float  # Of reaching the one-card round.
    finalist_share: float  # That probability, as a fraction of the sum for all seats.
    offset_from_dealers_left: float
    is_chooser: float
    is_leader: float
    offset_from_leader: float
    last_lead_probability: float  # 0 unless trumps are turned up.
    third_last_deal_probability: float
    second_last_deal_probability: float
    last_deal_probability: float


def extract_features(round_setup: RoundSetup) -> dict[Seat, FeatureVector]:
    """Return each active seat's features before the deal of `round_setup`."""
    config, statuses = round_setup.config, round_setup.statuses
    hand_size, chooser = round_setup.hand_size, round_setup.chooser
    seats = list_seats_clockwise(round_setup.dealer, statuses.active_seats)
    seat_count = len(seats)

    life_statuses = tuple([_get_life_status(seat, round_setup) for seat in seats])
    survival, deals = forecast_game(hand_size, life_statuses, config.dogs_life == "first_out")
    finalist_probabilities = survival[-1]
    expected_finalists = fsum(finalist_probabilities)
    third_last_deal, second_last_deal, last_deal, last_lead = deals[-4:]

    is_trump_turned_up = chooser == NO_SEAT
    are_ties_broken_by_seat = config.tie_break != "cut" and not is_trump_turned_up and hand_size > 1
    is_lead_decided_by_seat = config.lead != "chooser" and not is_trump_turned_up
    seat_order_flag = float(
        is_trump_turned_up or are_ties_broken_by_seat or is_lead_decided_by_seat
    )
    leader_index = 0 if is_trump_turned_up or is_lead_decided_by_seat else seats.index(chooser)

    round_features = RoundFeatures(
        bias=1.0,
        inverse_hand_size=1 / hand_size,
        is_one_card_round=float(hand_size == 1),
        is_two_card_round=float(hand_size == 2),
        inverse_seat_count=1 / seat_count,
        has_two_seats=float(seat_count == 2),
        inverse_expected_finalists=1 / expected_finalists,
        is_trump_turned_up=float(is_trump_turned_up),
        are_ties_broken_by_seat=float(are_ties_broken_by_seat),
        is_lead_decided_by_seat=float(is_lead_decided_by_seat),
        must_break_trumps=float(config.break_trumps and hand_size > 1),
        dog_fraction=popcount(statuses.dogs) / seat_count,
        does_chooser_lead=float(seats[leader_index] == chooser),
    )
    features_by_seat: dict[Seat, FeatureVector] = {}
    for index, seat in enumerate(seats):
        spare_lives, can_get_dogs_life, is_dog = life_statuses[index]
        seat_features = SeatFeatures(
            spare_lives=float(spare_lives),
            can_get_dogs_life=float(can_get_dogs_life),
            is_dog=float(is_dog),
            finalist_probability=finalist_probabilities[index],
            finalist_share=finalist_probabilities[index] / expected_finalists,
            offset_from_dealers_left=seat_order_flag * index / (seat_count - 1),
            is_chooser=float(seat == chooser),
            is_leader=float(index == leader_index),
            offset_from_leader=(index - leader_index) % seat_count / (seat_count - 1),
            last_lead_probability=last_lead[index] if is_trump_turned_up else 0.0,
            third_last_deal_probability=seat_order_flag * third_last_deal[index],
            second_last_deal_probability=seat_order_flag * second_last_deal[index],
            last_deal_probability=seat_order_flag * last_deal[index],
        )
        features_by_seat[seat] = round_features + seat_features
    return features_by_seat


def _get_life_status(seat: Seat, round_setup: RoundSetup) -> LifeStatus:
    """Return the lives of `seat`, ignoring any that too few rounds remain to use."""
    spare_lives = get_seat_value(round_setup.statuses.lives, seat)
    max_usable_lives = round_setup.hand_size - 1
    can_get_dogs_life = round_setup.grants_dogs_life(seat) and spare_lives < max_usable_lives
    is_dog = bool(BIT[seat] & round_setup.statuses.dogs)
    return min(spare_lives, max_usable_lives), can_get_dogs_life, is_dog
