"""A tournament's results, with Wilson score intervals and paired-difference intervals."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Final

import attrs

from ..._values.errors import SetupError
from ..._values.validation import check_type

_Z_95: Final = 1.959964  # The standard normal quantile for a two-sided 95% interval.

type DealOutcome = tuple[int, ...]
"""By bot index, the wins in one duplicate deal: the same cards, played in each seat rotation."""
type DealOutcomeCounts = tuple[tuple[DealOutcome, int], ...]
"""Each distinct outcome, with the number of duplicate deals that had it."""


@attrs.frozen
class Difference:
    """One bot's win rate minus another's."""

    win_rate: float
    """The difference, between -1 and 1."""
    interval: tuple[float, float]
    """The 95% confidence interval. If it includes 0, the difference is not significant."""

    def __str__(self) -> str:
        lower, upper = self.interval
        return f"{100 * self.win_rate:+.1f} points ({100 * lower:+.1f} to {100 * upper:+.1f})"


@attrs.frozen
class Standing:
    """One bot's result in a tournament. Standings compare by name, wins and games."""

    name: str
    wins: int
    games: int
    mean_place: float = attrs.field(default=math.nan, kw_only=True, eq=False)
    """The mean finishing place, where 1 is a win."""
    _bot_index: int = attrs.field(default=0, alias="_bot_index", kw_only=True, eq=False, repr=False)
    _outcome_counts: DealOutcomeCounts = attrs.field(
        default=(), alias="_outcome_counts", kw_only=True, eq=False, repr=False
    )

    @property
    def win_rate(self) -> float:
        """The fraction of games won, between 0 and 1."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval for `win_rate`."""
        z_squared = _Z_95**2
        center = self.wins + z_squared / 2
        margin = _Z_95 * math.sqrt(self.wins * (1 - self.win_rate) + z_squared / 4)
        denominator = self.games + z_squared
        return max(0.0, (center - margin) / denominator), min(1.0, (center + margin) / denominator)

    def compared_with(self, other: Standing) -> Difference:
        """Return this win rate minus that of `other`, with a 95% confidence interval.

        The comparison is paired by deal, which removes the variance that the two bots share.

        Raises:
            SetupError: `other` is not from the same tournament.
            TypeError: `other` is not a `Standing`.
        """
        check_type(other, Standing, "other")
        if not self._outcome_counts or other._outcome_counts != self._outcome_counts:
            raise SetupError(
                f"other must be from the same tournament as {self.name!r}, got {other.name!r}."
            )
        first_outcome, _ = self._outcome_counts[0]
        player_count = len(first_outcome)
        paired_differences = [
            ((outcome[self._bot_index] - outcome[other._bot_index]) / player_count, count)
            for outcome, count in self._outcome_counts
        ]
        # Similar bots rarely differ, and few nonzero samples understate the variance. So add two
        # pseudo-observations: for each bot, a deal in which it took one game from the other.
        pseudo_observations = [(2 / player_count, 1), (-2 / player_count, 1)]
        lower, upper = _compute_mean_interval(paired_differences + pseudo_observations)
        difference = (self.wins - other.wins) / self.games
        interval = max(-1.0, min(lower, difference)), min(1.0, max(upper, difference))
        return Difference(difference, interval)

    def __str__(self) -> str:
        lower, upper = self.interval
        rate_text = f"{self.win_rate:.1%} ({lower:.1%} to {upper:.1%})"
        place_text = "" if math.isnan(self.mean_place) else f", mean place {self.mean_place:.2f}"
        return f"{self.name}: {rate_text} of {self.games} games{place_text}"


def _compute_mean_interval(value_counts: Sequence[tuple[float, int]]) -> tuple[float, float]:
    """Return the 95% normal-approximation interval for the mean of the sample `value_counts`."""
    sample_size = sum(count for _, count in value_counts)
    mean = sum(value * count for value, count in value_counts) / sample_size
    squared_deviations = sum((value - mean) ** 2 * count for value, count in value_counts)
    variance = squared_deviations / (sample_size - 1)
    margin = _Z_95 * math.sqrt(variance / sample_size)
    return mean - margin, mean + margin


@attrs.define
class ResultAccumulator:
    """Totals over complete duplicate deals. Its size is bounded, however many deals it counts."""

    outcome_counts: Counter[DealOutcome] = attrs.Factory(Counter)
    place_totals: Counter[int] = attrs.Factory(Counter)
    """By bot index, the sum of its finishing places."""

    def merge(self, other: ResultAccumulator) -> None:
        """Add the totals of `other` to these."""
        self.outcome_counts.update(other.outcome_counts)
        self.place_totals.update(other.place_totals)

    def build_standings(self, bot_names: list[str]) -> tuple[Standing, ...]:
        """Return a `Standing` for each of `bot_names`, in order."""
        outcome_counts = tuple(sorted(self.outcome_counts.items()))
        game_count = self.outcome_counts.total() * len(bot_names)
        return tuple(
            Standing(
                name=name,
                wins=sum(outcome[bot_index] * count for outcome, count in outcome_counts),
                games=game_count,
                mean_place=self.place_totals[bot_index] / game_count,
                _bot_index=bot_index,
                _outcome_counts=outcome_counts,
            )
            for bot_index, name in enumerate(_disambiguate_names(bot_names))
        )


def _disambiguate_names(names: list[str]) -> list[str]:
    """Return `names` made unique, by appending its 1-based index to each duplicate."""
    # A numbered name can collide with another name, so repeat until there are no duplicates.
    while duplicates := {name for name in names if names.count(name) > 1}:
        names = [
            f"{name} #{number}" if name in duplicates else name
            for number, name in enumerate(names, start=1)
        ]
    return names
