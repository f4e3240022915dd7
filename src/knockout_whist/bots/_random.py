"""The simplest bot. It uses only the public API, so it is the example to copy."""

import copy
import operator
from random import Random
from typing import Self, SupportsIndex

import knockout_whist as kw


class RandomBot:
    """A bot that picks uniformly among the legal actions. The same `seed` repeats its choices."""

    def __init__(self, seed: SupportsIndex | None = None) -> None:
        self._rng = Random(None if seed is None else operator.index(seed))

    def __call__(self, view: kw.PlayerView) -> kw.Action:
        """Return an action for `view`. Raise `IllegalActionError` unless its seat is to act."""
        if not isinstance(view, kw.PlayerView):
            raise TypeError(
                "view must be a PlayerView, such as state.view(state.to_act), "
                f"got {type(view).__name__}."
            )
        if actions := view.legal_actions():
            return self._rng.choice(actions)
        # No action is legal, so any action gives the error that says why.
        raise view.why_not(kw.Pass()) or AssertionError

    def spawn(self, seed: int) -> Self:
        """Return a shallow copy, of the same class, that is seeded with `seed`."""
        clone = copy.copy(self)
        clone._rng = Random(operator.index(seed))
        return clone

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"
