"""The first round of a game, which can have any number.

A start only has to be playable. Nothing checks that a game could have reached it.
"""

from .bits import BIT, LOW_BITS_MASK, msb, popcount
from .cards import DECK_SIZE
from .config import GameConfig
from .round_setup import RoundSetup
from .seat_statuses import SeatStatuses
from .seats import NEXT_SEAT, NO_SEAT, SEAT_UNIT, SEATS_BY_MASK, Seat, SeatMask, unpack_seat_values

# A `SetupErrorCode`, and the numbers that the check computed.
type SetupProblem = tuple[str, dict[str, int]]


def get_default_dealer(player_count: int, out_seats: SeatMask) -> Seat:
    """Return the last active seat, so that the first one leads, or 0 if every seat is out."""
    return msb(LOW_BITS_MASK[player_count] & ~out_seats or 1)


def create_initial_round(
    config: GameConfig,
    round_number: int,
    chooser: Seat,
    out_seats: SeatMask,
    dogs: SeatMask,
    had_dogs_life: SeatMask | None,
    lives: tuple[int, ...] | None,
    places: tuple[int | None, ...] | None,
) -> RoundSetup:
    """Return the first round. `None` and `NO_SEAT` select the defaults that `Start` documents."""
    active_seats = LOW_BITS_MASK[config.player_count] & ~out_seats
    if had_dogs_life is None:
        # If only the first seat to fail gets a dog's life, a seat that is out has already used it.
        first_round_with_dog = 2 + config.is_safe_round(1) + config.spare_lives
        is_used = (
            config.dogs_life == "first_out" and not dogs and round_number > first_round_with_dog
        )
        had_dogs_life = out_seats if is_used else 0
    statuses = SeatStatuses(active_seats, dogs, had_dogs_life | dogs, 0, 0)
    for seat in SEATS_BY_MASK[active_seats]:
        default_lives = 0 if BIT[seat] & statuses.had_dogs_life else config.spare_lives
        statuses.lives += SEAT_UNIT[seat] * (default_lives if lives is None else lives[seat])
    for seat in SEATS_BY_MASK[out_seats]:
        place = None if places is None else places[seat]
        statuses.places += SEAT_UNIT[seat] * (place or popcount(active_seats) + 1)
    full_hand_seats = active_seats & ~dogs
    if chooser == NO_SEAT and full_hand_seats and not config.has_turn_up(round_number):
        chooser = NEXT_SEAT[full_hand_seats][config.first_dealer]
    return RoundSetup(config, round_number, config.first_dealer, chooser, statuses)


def find_setup_error(round_setup: RoundSetup) -> SetupProblem | None:
    """Return why a game can't begin with `round_setup`, or `None` if it can."""
    config, statuses = round_setup.config, round_setup.statuses
    number, chooser = round_setup.number, round_setup.chooser
    if round_setup.hand_size < 1:
        return "no_such_round", {"maximum": config.first_hand_size}
    if popcount(statuses.active_seats) < 2:
        return "too_few_players_in", {}
    if statuses.dogs & ~statuses.active_seats:
        return "dog_is_out", {}
    if statuses.had_dogs_life and config.dogs_life == "off":
        return "dogs_not_allowed", {}
    if not statuses.is_active(round_setup.dealer):
        return "dealer_is_out", {}
    if chooser != NO_SEAT and not statuses.is_active(chooser):
        return "chooser_is_out", {}
    if chooser != NO_SEAT and number > 1 and config.turn_up_every_round:
        return "chooser_not_allowed", {}
    if chooser == NO_SEAT and not config.has_turn_up(number):
        return "chooser_required", {}
    return _find_places_error(round_setup) or _find_deck_size_error(round_setup)


def _find_places_error(round_setup: RoundSetup) -> SetupProblem | None:
    """[places] Check that each place is one more than the number of seats that lasted longer."""
    places = unpack_seat_values(round_setup.statuses.places, round_setup.config.player_count)
    for seat, place in enumerate(places):
        ahead_count = len([other for other in places if other < place])
        if place and place != ahead_count + 1:
            return "wrong_place", {
                "seat": seat,
                "place": place,
                "ahead_count": ahead_count,
                "expected_place": ahead_count + 1,
            }
    return None


def _find_deck_size_error(round_setup: RoundSetup) -> SetupProblem | None:
    """Check that one deck is enough for this round and for every later one."""
    config, active_count = round_setup.config, popcount(round_setup.statuses.active_seats)
    dealt_count = sum([round_setup.count_dealt_cards(seat) for seat in range(config.player_count)])
    required_now = dealt_count + 1 if round_setup.chooser == NO_SEAT else dealt_count
    # Every dog may be back in with a full hand in the next round.
    required_next = active_count * (round_setup.hand_size - 1)
    if config.turn_up_every_round:
        required_next += 1
    if max(required_now, required_next) <= DECK_SIZE:
        return None
    maximum = (DECK_SIZE - 1) // active_count + round_setup.number - 1
    return "not_enough_cards", {"count": active_count, "maximum": maximum, "dealt": dealt_count}
