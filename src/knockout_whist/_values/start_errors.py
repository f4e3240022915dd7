"""The `SetupError` for each reason that the engine gives for an unplayable first round."""

from typing import Final, cast

from .._engine.bits import LOW_BITS_MASK
from .._engine.cards import DECK_SIZE
from .._engine.initial_round import SetupProblem
from .._engine.round_setup import RoundSetup
from .._engine.seats import SEATS_BY_MASK
from .errors import SetupError, SetupErrorCode, build_setup_error

# The text of `str(error)`, which is for programmers and is never translated.
_TECHNICAL_TEMPLATES: Final = {
    "no_such_round": "Start.round_number must be at most first_hand_size={maximum}, "
    "got {setup.number}.",
    "too_few_players_in": "Start.out must leave at least 2 of the {setup.config.player_count} "
    "seats in, got out={out}.",
    "dog_is_out": "Start.dogs and Start.out must not share a seat, got dogs={dogs} and out={out}.",
    "dogs_not_allowed": "Start.dogs and Start.had_dogs_life must be empty with dogs_life='off', "
    "got seats {had_dogs_life}.",
    "dealer_is_out": "dealer must not be in Start.out={out}, got {setup.dealer}.",
    "chooser_is_out": "Start.chooser must not be in Start.out={out}, got {setup.chooser}.",
    "chooser_not_allowed": "Start.chooser must be None in round {setup.number} with "
    "turn_up_every_round=True, got {setup.chooser}.",
    "chooser_required": "Start.chooser is required when every active seat is in Start.dogs, "
    "got dogs={dogs}.",
    "wrong_place": "Start.places[{seat}] must be {expected_place}, because {ahead_count} seats are "
    "ahead of seat {seat}, got {place}.",
    "not_enough_cards": "first_hand_size must be at most {maximum} with {count} players, "
    "got {setup.config.first_hand_size}: {count} hands of {setup.hand_size} {shortage}.",
}


def build_start_error(round_setup: RoundSetup, problem: SetupProblem) -> SetupError:
    """Return the error for the `problem` that `find_setup_error` found in `round_setup`."""
    code, numbers = problem
    statuses = round_setup.statuses
    out_seats = LOW_BITS_MASK[round_setup.config.player_count] & ~statuses.active_seats
    if numbers.get("dealt") == DECK_SIZE:
        shortage = "leave no card to turn up, so they require Start.chooser"
    else:
        shortage = "need more than one pack"
    technical_text = _TECHNICAL_TEMPLATES[code].format(
        setup=round_setup,
        out=tuple(SEATS_BY_MASK[out_seats]),
        dogs=tuple(SEATS_BY_MASK[statuses.dogs]),
        had_dogs_life=tuple(SEATS_BY_MASK[statuses.had_dogs_life]),
        shortage=shortage,
        **numbers,
    )
    return build_setup_error(cast(SetupErrorCode, code), technical_text, **numbers)
