"""The Gymnasium environment, with one learner and a bot in every other seat."""

from collections.abc import Sequence
from typing import Any, Final

import gymnasium
from gymnasium.error import ResetNeeded
from numpy import ndarray

from .._game.state import PlayerView, validate_seed, wrap_view
from .._values.rules import Rules
from .._values.start import Start
from ..bots._tournament.entrants import BotOrClass
from . import _shared
from ._encoding import ACTION_COUNT, encode_action_mask
from ._episode import Episode
from ._settings import DEFAULT_OPPONENTS, EpisodeSettings
from ._shared import INT8, RENDER_MODES, Int8Array

_NOT_RESET_MESSAGE: Final = "reset() must be called before view(), action_masks() or render()."


class SoloEnv(gymnasium.Env[Int8Array, Any]):
    """A Gymnasium environment for one learner against 1 to 6 bots, clockwise from its left.

    Each episode gets its bots as a tournament's game does, but you may change them between steps.

    Args:
        opponents: The bots, or their classes, clockwise from the learner's left. The default is
            three `AdviceBot`s.
        rules: The house rules of every episode.
        render_mode: `None`, `"ansi"` or `"human"`.
        start: Where each episode begins, unless `reset` is given another start.

    Raises:
        SetupError: `opponents` has fewer than 1 or more than 6 items, `render_mode` is unknown, or
            `start` is unplayable.
        TypeError: `opponents` is not a sequence of bots, or `rules` is not a `Rules`.

    Attributes:
        action_space: An index into `ACTIONS`.
        observation_space: The `"observation"` array that `observation` makes of the learner's view.
        render_mode: `None`, `"ansi"` or `"human"`. It shows what the learner sees.
        metadata: The render modes, for Gymnasium.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        opponents: Sequence[BotOrClass] = DEFAULT_OPPONENTS,
        rules: Rules = Rules(),
        render_mode: str | None = None,
        *,
        start: Start | None = None,
    ) -> None:
        self._settings = EpisodeSettings(opponents, rules, start)
        self.render_mode = _shared.validate_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(ACTION_COUNT)
        self.observation_space = _shared.build_observation_space(self._settings.player_count, rules)
        self._episode: Episode | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Int8Array, dict[str, Any]]:
        """Deal, play up to the learner's first turn, and return `(observation, info)`.

        `info["action_mask"]` is `action_masks()`, here and after each step.

        Args:
            seed: Fixes the deals, the learner's seat and the opponents' random choices, in this
                episode and those after it.
            options: `new_game`'s `"start"`, `"deals"` and `"dealer"`, and the learner's `"seat"`,
                which is otherwise drawn at random from those still in.

        Raises:
            SetupError: `options` has an unknown key or an invalid value.
        """
        setup = self._settings.build_setup(options)
        seed = None if seed is None else validate_seed(seed)
        super().reset(seed=seed)
        [episode_seeds] = setup.draw_seeds(self.np_random, 1)
        self._episode = episode = setup.start_episode(episode_seeds, seed, is_logged=True)
        return self._observe(episode)

    def step(self, action: Any) -> tuple[Int8Array, float, bool, bool, dict[str, Any]]:
        """Apply `ACTIONS[action]`, and play up to the learner's next turn.

        The episode ends when the learner wins, for a reward of 1, or is out, for a loser's equal
        share of -1. An illegal action loses too, and `info["illegal_action"]` is its error code.
        An opponent's exception propagates, and leaves the game unchanged.

        Returns:
            Gymnasium's `(observation, reward, terminated, truncated, info)`.

        Raises:
            ResetNeeded: No episode is in progress.
            SetupError: `action` is not an index into `ACTIONS`.
        """
        if self._episode is None or self._episode.is_terminated:
            raise ResetNeeded("No episode is in progress. Call reset() before step().")
        episode = self._episode.copy()  # Earlier views share the game, and an opponent may fail.
        episode.step(_shared.validate_action(action))
        self._episode = episode
        observation, info = self._observe(episode)
        return observation, episode.get_reward(), episode.is_terminated, False, info

    def action_masks(self) -> Int8Array:
        """Return an array with a 1 for each legal action.

        If no action is legal, the mask allows a pass, because samplers need at least one action.
        """
        if self._episode is None:
            raise ResetNeeded(_NOT_RESET_MESSAGE)
        return ndarray(ACTION_COUNT, INT8, self._action_mask.copy())

    def view(self) -> PlayerView:
        """Return the learner's view. Raise `ResetNeeded` if `reset` has not been called."""
        if self._episode is None:
            raise ResetNeeded(_NOT_RESET_MESSAGE)
        return wrap_view(self._episode.build_view())

    def render(self) -> Any:
        """Return the learner's view as text in `"ansi"` mode, or print it in `"human"` mode."""
        return _shared.render_view(self.view(), self.render_mode)

    def _observe(self, episode: Episode) -> tuple[Int8Array, dict[str, Any]]:
        """Return the observation and the info of `episode`, and render it in `"human"` mode."""
        self._action_mask = encode_action_mask(episode.get_allowed_moves())
        if self.render_mode == "human":
            self.render()
        info: dict[str, Any] = {"action_mask": self.action_masks()}
        if episode.error_code is not None:
            info["illegal_action"] = episode.error_code
        features = episode.encode_observation()
        return ndarray(len(features), INT8, features), info


solo_env = SoloEnv
"""Create a `SoloEnv`."""
