"""An approximate model of the remaining rounds, which supplies some of the network's features.

Each seat is a Markov chain over its lives, and is treated as independent of the other seats (a
mean-field approximation). mypyc can compile this module.
"""

from functools import lru_cache
from itertools import pairwise
from math import fsum, prod
from typing import Final

# A seat's spare lives, whether it can get a dog's life, and whether it is a dog.
type LifeStatus = tuple[int, bool, bool]
# Indexed by round, then by active seat, clockwise from the current dealer's left.
type ProbabilitiesByRound = list[list[float]]

# A seat's distribution holds the probabilities that it has recovered from a dog's life, that it is
# a dog, and that it has 0, 1, 2... spare lives. Their sum is the probability that it is active.
_DOG_INDEX: Final = 1
# A dog takes few tricks, so its strength as an opponent is reduced by this fraction.
_DOG_DISCOUNT: Final = 0.7
# A bad hand is bad for every trick, so n tricks count as n ** 0.9 independent ones.
_INDEPENDENT_TRICKS_EXPONENT: Final = 0.9
_MIN_PATH_PROBABILITY: Final = 0.01


@lru_cache(maxsize=1024)
def forecast_game(
    hand_size: int, life_statuses: tuple[LifeStatus, ...], is_first_out_only: bool
) -> tuple[ProbabilitiesByRound, ProbabilitiesByRound]:
    """Return the results of `_estimate_survival` and `_estimate_deals`. Don't mutate them."""
    survival = _estimate_survival(hand_size, life_statuses, is_first_out_only)
    return survival, _estimate_deals(survival)


def _estimate_survival(
    hand_size: int, life_statuses: tuple[LifeStatus, ...], is_first_out_only: bool
) -> ProbabilitiesByRound:
    """Return each seat's probability of being active in each round, from `hand_size` cards to 1.

    With `is_first_out_only`, no dog's life is granted after the first round that grants one.
    """
    distributions = [
        [0.0, float(is_dog), *[0.0] * spare_lives, float(not is_dog)]
        for spare_lives, _, is_dog in life_statuses
    ]
    survival = [[1.0] * len(life_statuses)]
    dogs_life_availability = 1.0
    for trick_count in range(hand_size, 1, -1):
        strengths = [
            fsum(distribution) - _DOG_DISCOUNT * distribution[_DOG_INDEX]
            for distribution in distributions
        ]
        for index, (recovered, dog, *by_lives) in enumerate(distributions):
            _, can_get_dogs_life, _ = life_statuses[index]
            trick_share = 1 / (1 + fsum(strengths) - strengths[index])
            failure_rate = (1 - trick_share) ** (trick_count**_INDEPENDENT_TRICKS_EXPONENT)
            next_recovered = recovered * (1 - failure_rate) + dog * trick_share
            next_dog = by_lives[0] * failure_rate * dogs_life_availability * can_get_dogs_life
            next_by_lives = [
                same_lives * (1 - failure_rate) + one_more_life * failure_rate
                for same_lives, one_more_life in pairwise([*by_lives, 0.0])
            ]
            distributions[index] = [next_recovered, next_dog, *next_by_lives]
        if is_first_out_only:
            dogs_life_availability *= prod(
                [1 - distribution[_DOG_INDEX] for distribution in distributions]
            )
        survival.append([fsum(distribution) for distribution in distributions])
    return survival


def _estimate_deals(survival: ProbabilitiesByRound) -> ProbabilitiesByRound:
    """Return each seat's probability of dealing each round, given that it is still active.

    Two rows of zeros precede the current round's, so that at least three rounds have a row. An
    extra row at the end is the probability of leading the last trick, from the dealer's left.
    """
    seat_count = len(survival[0])
    later_survival = [*survival[1:], survival[-1]]
    later_deals = [[0.0] * seat_count for _ in later_survival]
    # A depth-first search over the sequences of dealers. A queue lists the seats in dealing order,
    # each with its survival probability in the last round that it dealt.
    initial_queue = [(seat_index, 1.0) for seat_index in range(seat_count)]
    stack = [(0, initial_queue, 1.0)]
    while stack:
        round_index, queue, probability = stack.pop()
        is_game_over = round_index >= len(later_survival) or len(queue) <= 1
        if is_game_over or probability <= _MIN_PATH_PROBABILITY:
            continue
        seat_index, previous_survival = queue[0]
        other_seats = queue[1:]
        current_survival = later_survival[round_index][seat_index]
        later_deals[round_index][seat_index] += probability / previous_survival
        # Either the seat deals and joins the back of the queue, or it is out.
        rotated_queue = [*other_seats, (seat_index, current_survival)]
        active_probability = probability * current_survival / previous_survival
        out_probability = probability * (1 - current_survival / previous_survival)
        stack.append((round_index + 1, rotated_queue, active_probability))
        stack.append((round_index, other_seats, out_probability))
    padding = [0.0] * seat_count
    current_deal = [0.0] * (seat_count - 1) + [1.0]
    return [padding, padding, current_deal, *later_deals]
