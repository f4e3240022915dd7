"""The mean and error of a Monte Carlo estimate. mypyc can compile this module."""

from math import sqrt
from typing import Final

# The value network's estimate p has a typical error of this value times sqrt(p * (1 - p)).
_VALUE_NETWORK_ERROR: Final = 0.028
_Z_SCORE_95_PERCENT: Final = 1.96


class RunningMean:
    """The mean of a stream of win probabilities, or of differences between them."""

    def __init__(self) -> None:
        self.count = 0
        self.total = 0.0
        self.sum_of_squares = 0.0

    def add_sample(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.sum_of_squares += value * value

    def get_mean(self) -> float:
        return self.total / self.count

    def get_standard_error(self) -> float:
        """Return the standard error of the mean.

        It adds 1 to the sum of squared deviations, so that identical samples don't give zero.
        """
        return sqrt(self.sum_of_squares - self.total * self.get_mean() + 1) / self.count

    def get_margin(self) -> float:
        """Return half the 95% interval of a probability, with sampling and value network error."""
        bernoulli_variance = max(0.0, self.total - self.sum_of_squares) / self.count
        variance = self.get_standard_error() ** 2 + _VALUE_NETWORK_ERROR**2 * bernoulli_variance
        return min(1.0, _Z_SCORE_95_PERCENT * sqrt(variance))
