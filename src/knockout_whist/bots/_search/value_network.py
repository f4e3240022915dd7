"""The value network, which estimates a seat's probability of winning the game after a round.

Rollouts of the later rounds would cost several times as much, and each would give only a win or a
loss. Instead, a small multilayer perceptron maps each seat's features to a logit, and a softmax
over the seats gives the probabilities. mypyc can compile this module.
"""

from functools import lru_cache
from math import exp, fsum, tanh
from typing import Final

from ..._engine.public_state import PublicState
from ..._engine.round_setup import RoundSetup
from ..._engine.round_transition import get_chooser_candidates, get_next_dealer
from ..._engine.seats import NO_SEAT, PackedSeatValues, Seat, SeatMask
from .features import FeatureVector, extract_features
from .weights import SCALE, WEIGHTS

# The active seats, the dogs, the spare lives and the chooser.
type _NextRoundKey = tuple[SeatMask, SeatMask, PackedSeatValues, Seat]

_LAYERS: Final = [[[weight / SCALE for weight in unit] for unit in layer] for layer in WEIGHTS]


class LeafEvaluator:
    """Each seat's win probability at the end of a rollout.

    Its caches assume that every state is from the same round, so it serves only one search.
    """

    def __init__(self) -> None:
        self.cache_by_tricks: dict[PackedSeatValues, list[float]] = {}
        self.cache_by_next_round: dict[_NextRoundKey, list[float]] = {}

    def evaluate_state(self, leaf: PublicState) -> list[float]:
        """Return the probabilities by seat after the finished round `leaf`, averaged over a cut."""
        probabilities = self.cache_by_tricks.get(leaf.tricks)
        if probabilities is None:
            by_chooser = [
                self.evaluate_with_chooser(leaf, chooser)
                for chooser in get_chooser_candidates(leaf) or [NO_SEAT]
            ]
            probabilities = by_chooser[0]
            if len(by_chooser) > 1:
                by_seat = zip(*by_chooser, strict=True)
                probabilities = [fsum(values) / len(by_chooser) for values in by_seat]
            self.cache_by_tricks[leaf.tricks] = probabilities
        return probabilities

    def evaluate_with_chooser(self, leaf: PublicState, chooser: Seat) -> list[float]:
        """Return the probabilities by seat after `leaf`, if `chooser` names the next trumps."""
        statuses, config = leaf.statuses, leaf.round_setup.config
        key = statuses.active_seats, statuses.dogs, statuses.lives, chooser
        probabilities = self.cache_by_next_round.get(key)
        if probabilities is None:
            probabilities = self.cache_by_next_round[key] = [0.0] * config.player_count
            if statuses.get_winner() != NO_SEAT:
                probabilities[statuses.get_winner()] = 1.0
                return probabilities
            next_number = leaf.round_setup.number + 1
            next_round = RoundSetup(config, next_number, get_next_dealer(leaf), chooser, statuses)
            scores = {
                seat: _run_network(features)
                for seat, features in extract_features(next_round).items()
            }
            total_score = fsum(scores.values())
            for seat, score in scores.items():
                # Platforms differ in the last digits, which could break a tie between moves.
                probabilities[seat] = round(score / total_score, 7)
        return probabilities


@lru_cache(maxsize=4096)
def _run_network(features: FeatureVector) -> float:
    """Return exp(logit) for one seat's `features`, which is its term in the softmax."""
    activations = list(features)
    for layer in _LAYERS[:-1]:
        activations = [tanh(_compute_dot_product(activations, unit)) for unit in layer]
    return exp(_compute_dot_product(activations, _LAYERS[-1][0]))


def _compute_dot_product(values: list[float], weights: list[float]) -> float:
    total = 0.0
    for index, value in enumerate(values):
        total += value * weights[index]
    return total
