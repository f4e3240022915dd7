"""The bot that plays the heuristic policy."""

import attrs

from .._game.state import PlayerView
from .._values.actions import ACTIONS, Action
from ._heuristics import choose_heuristic_move
from ._playing import require_active_view


@attrs.frozen
class AdviceBot:
    """A deterministic bot that plays by heuristics, with no search.

    It names its longest suit, counts the cards that have gone, makes sure of one trick, and then
    plays for more, winning each as cheaply as it can.
    """

    def __call__(self, view: PlayerView) -> Action:
        """Return the action for `view`. Raise `IllegalActionError` unless its seat is to act."""
        information_state = require_active_view(view)
        move, _ = choose_heuristic_move(information_state.public_state, information_state.hand)
        return ACTIONS[move]
