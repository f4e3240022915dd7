"""The bot that chooses its moves by determinized Monte Carlo search."""

import copy
import math
import sys
from random import Random
from typing import Final, Self, SupportsIndex

from ..._game.state import PlayerView, validate_seed
from ..._values.actions import ACTIONS, Action
from .._playing import require_active_view
from .limits import validate_iterations, validate_seconds
from .sequential_halving import run_sequential_halving

_DEFAULT_ITERATIONS: Final = 2000
# Rollouts are longer with more cards in hand, so the default also caps the total cards played.
_DEFAULT_CARD_BUDGET: Final = 56_000


class SearchBot:
    """A bot that samples the hidden hands, runs rollouts of the round, and plays the best move.

    Args:
        iterations: The number of rollouts for each decision. The default is 2,000, or fewer while
            over 28 cards are in hand, or no limit if `seconds` is given.
        seconds: The time limit for each decision. With both limits, the first one reached applies.
        seed: Makes the bot repeatable, unless `seconds` cuts a search short.

    Raises:
        SetupError: `iterations`, `seconds` or `seed` is out of range.
    """

    def __init__(
        self,
        iterations: SupportsIndex | None = None,
        seconds: float | None = None,
        seed: SupportsIndex | None = None,
    ) -> None:
        self._iterations = validate_iterations(iterations)
        self._seconds = validate_seconds(seconds)
        self._rng = Random(None if seed is None else validate_seed(seed))

    def __call__(self, view: PlayerView) -> Action:
        """Return the action for `view`. Raise `IllegalActionError` unless its seat is to act."""
        information_state = require_active_view(view)
        if self._iterations is None and self._seconds is None:
            max_rollouts = min(_DEFAULT_ITERATIONS, _DEFAULT_CARD_BUDGET // sum(view.card_counts))
        else:
            max_rollouts = self._iterations or sys.maxsize
        max_seconds = float(self._seconds or math.inf)
        move = run_sequential_halving(
            information_state, max_rollouts, max_seconds, self._rng.getrandbits
        )
        return ACTIONS[move]

    def spawn(self, seed: int) -> Self:
        """Return a shallow copy, with the same class and limits, that is seeded with `seed`."""
        clone = copy.copy(self)
        clone._rng = Random(validate_seed(seed))
        return clone

    def __repr__(self) -> str:
        limits = {"iterations": self._iterations, "seconds": self._seconds}
        arguments = ", ".join(f"{name}={value}" for name, value in limits.items() if value)
        return f"{type(self).__name__}({arguments})"
