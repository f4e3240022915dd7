"""The bot with a difficulty level."""

import copy
from random import Random
from typing import Final, Self, SupportsIndex

from ..._engine.buffered_random import BufferedRandom
from ..._game.state import PlayerView, validate_seed
from ..._values.actions import ACTIONS, Action
from ..._values.validation import check_int_range
from .._playing import require_active_view
from .._search.bot import SearchBot
from .policies import MAX_FAST_LEVEL, choose_level_move

MAX_LEVEL: Final = MAX_FAST_LEVEL + 1


class LevelBot:
    """An opponent with a difficulty level, from one that a small child can beat up to `SearchBot`.

    Level 1 gives tricks away, and levels 2 to 6 make a learner's mistakes, fewer at each level.
    Level 7 plays as `AdviceBot` does, and level 8 as `SearchBot` does. Every level sees only its
    view, and remembers nothing between moves.

    Args:
        level: The difficulty, between 1 and 8.
        seed: Makes the bot repeatable.

    Raises:
        SetupError: `level` or `seed` is out of range.
    """

    def __init__(self, level: SupportsIndex, seed: SupportsIndex | None = None) -> None:
        self._level = check_int_range(level, "level", 1, MAX_LEVEL, code="wrong_level")
        self._rng = Random(None if seed is None else validate_seed(seed))

    @property
    def level(self) -> int:
        """The difficulty, between 1 and 8."""
        return self._level

    def __call__(self, view: PlayerView) -> Action:
        """Return the action for `view`. Raise `IllegalActionError` unless its seat is to act."""
        information_state = require_active_view(view)
        if self._level > MAX_FAST_LEVEL:
            return SearchBot(seed=self._rng.getrandbits(64))(view)
        rng = BufferedRandom(self._rng.getrandbits)
        public_state, hand = information_state.public_state, information_state.hand
        return ACTIONS[choose_level_move(self._level, public_state, hand, rng)]

    def spawn(self, seed: int) -> Self:
        """Return a shallow copy, with the same class and level, that is seeded with `seed`."""
        clone = copy.copy(self)
        clone._rng = Random(validate_seed(seed))
        return clone

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._level})"
