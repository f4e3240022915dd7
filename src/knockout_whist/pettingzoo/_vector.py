"""The batched Gymnasium environment, which `gymnasium.make_vec` creates."""

from collections.abc import Sequence
from typing import Any, Final, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._game.state import validate_seed, wrap_view
from .._values.errors import SetupError
from .._values.rules import Rules
from .._values.start import Start
from .._values.validation import check_int_range
from ..bots._tournament.entrants import BotOrClass
from . import _shared
from ._batch import (
    Batch,
    SeedSource,
    StepResult,
    encode_batch,
    find_invalid_action,
    start_next_episode,
    step_batch,
)
from ._encoding import ACTION_COUNT
from ._episode import Episode
from ._settings import DEFAULT_OPPONENTS, EpisodeSettings
from ._shared import INT8, RENDER_MODES, Int8Array

type BoolArray = NDArray[np.bool_]

# A game takes a few kilobytes, so this rejects a mistaken argument before memory runs out.
_MAX_GAME_COUNT: Final = 999_999
_AUTORESET_MODES: Final = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)


class BatchedEnv(VectorEnv[Int8Array, Any, NDArray[Any]]):
    """`num_envs` games that step together, with the results of a `SyncVectorEnv` of `SoloEnv`s.

    Every call returns new arrays. After an invalid argument or an opponent's failure, every game
    is as it was before the call.

    Args:
        num_envs: The number of games.
        opponents: As for `SoloEnv`.
        rules: The house rules of every episode.
        render_mode: `None`, `"ansi"` or `"human"`.
        start: Where each episode begins, including those that start automatically.
        autoreset_mode: `AutoresetMode.NEXT_STEP` or `AutoresetMode.SAME_STEP`, or its value.

    Raises:
        SetupError: An argument is out of range, or `rules` and `start` are unplayable.
        TypeError: An argument has the wrong type.
    """

    metadata = {
        "render_modes": RENDER_MODES,
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: SupportsIndex = 1,
        *,
        opponents: Sequence[BotOrClass] = DEFAULT_OPPONENTS,
        rules: Rules = Rules(),
        render_mode: str | None = None,
        start: Start | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = check_int_range(num_envs, "num_envs", 1, _MAX_GAME_COUNT)
        self._settings = EpisodeSettings(opponents, rules, start)
        self._settings.build_setup(None)  # An automatic reset has no options, so fail early.
        self.render_mode = _shared.validate_render_mode(render_mode)
        self.autoreset_mode = _validate_autoreset_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        player_count = self._settings.player_count
        self.single_action_space = spaces.Discrete(ACTION_COUNT)
        self.single_observation_space = _shared.build_observation_space(player_count, rules)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._all_games = np.ones(self.num_envs, np.bool_)
        self._seed_sources: list[SeedSource] = []
        self._episodes: list[Episode] = []

    def reset(
        self,
        *,
        seed: SupportsIndex | Sequence[SupportsIndex | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Int8Array, dict[str, Any]]:
        """Start an episode in every game, and return `(observations, info)`.

        Args:
            seed: A seed for each game, as for `SoloEnv`. One integer stands for `seed`, `seed + 1`
                and so on.
            options: As for `SoloEnv`. They apply to these episodes, and not to automatic resets.

        Raises:
            SetupError: A seed or an option is invalid.
        """
        setup = self._settings.build_setup(options)
        seeds = self._list_seeds(seed)
        sources = [
            self._seed_sources[index]
            if self._seed_sources and seed is None
            else (np.random.default_rng(seed), [])
            for index, seed in enumerate(seeds)
        ]
        episodes = [
            start_next_episode(setup, source, seed)
            for source, seed in zip(sources, seeds, strict=True)
        ]
        super().reset(seed=seeds[0])
        self._seed_sources, self._episodes = sources, episodes
        return self._observe(encode_batch(setup, episodes))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Int8Array, NDArray[np.float64], BoolArray, BoolArray, dict[str, Any]]:
        """Apply one action in each game, and play up to each learner's next turn.

        Returns:
            Gymnasium's `(observations, rewards, terminations, truncations, info)`.

        Raises:
            ResetNeeded: `reset` has not been called.
            SetupError: `actions` doesn't hold one index into `ACTIONS` for each game.
            TypeError: `actions` holds something other than integers.
        """
        resets_in_same_step = self.autoreset_mode is AutoresetMode.SAME_STEP
        setup, episodes = self._settings.default_setup, self._get_episodes()
        action_list = self._validate_actions(actions)
        if setup.callback_indices:
            # A called bot may fail part-way through the batch. The inlined policies can't.
            episodes = [episode.copy() for episode in episodes]
        result = step_batch(setup, episodes, self._seed_sources, action_list, resets_in_same_step)
        self._episodes = episodes
        observations, info = self._observe(result.batch)
        terminations = np.frombuffer(result.terminations, np.bool_)
        if resets_in_same_step and result.final_episodes:
            info |= self._build_final_info(result, terminations)
        else:
            self._add_error_codes(info, result)
        truncations = np.zeros(self.num_envs, np.bool_)
        return observations, np.frombuffer(result.rewards), terminations, truncations, info

    def render(self) -> tuple[Any, ...]:
        """Return each learner's view as text in `"ansi"` mode, or print them in `"human"` mode."""
        views = [wrap_view(episode.build_view()) for episode in self._get_episodes()]
        return tuple([_shared.render_view(view, self.render_mode) for view in views])

    def _get_episodes(self) -> list[Episode]:
        if not self._episodes:
            raise ResetNeeded("reset() must be called before step() or render().")
        return self._episodes

    def _list_seeds(self, seed: Any) -> list[int | None]:
        """Return each game's validated seed, or `None`, from the `seed` argument of `reset`."""
        if seed is None:
            return [None] * self.num_envs
        if not np.iterable(seed):
            first_seed = validate_seed(seed)
            seed = range(first_seed, first_seed + self.num_envs)
        seeds = [None if item is None else validate_seed(item) for item in seed]
        if len(seeds) != self.num_envs:
            raise SetupError(
                f"seed must have an item for each of the {self.num_envs} games, got {len(seeds)}."
            )
        return seeds

    def _validate_actions(self, actions: ArrayLike) -> list[int]:
        """Return `actions` as a list with one index into `ACTIONS` for each game."""
        array = np.asarray(actions)
        if array.shape != (self.num_envs,):
            raise SetupError(f"actions must have shape ({self.num_envs},), got {array.shape}.")
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must have an integer dtype, got {array.dtype}.")
        action_list: list[int] = array.tolist()
        if (index := find_invalid_action(action_list)) is not None:
            _shared.validate_action(action_list[index], f"actions[{index}]")
        return action_list

    def _observe(self, batch: Batch) -> tuple[Int8Array, dict[str, Any]]:
        """Return the observations and the info of `batch`, and render it in `"human"` mode."""
        if self.render_mode == "human":
            self.render()
        observations, action_masks = _wrap_buffers(batch)
        return observations, {"action_mask": action_masks, "_action_mask": self._all_games.copy()}

    def _build_final_info(self, result: StepResult, terminations: BoolArray) -> dict[str, Any]:
        """Return the info items that describe the episodes which a same-step reset replaced."""
        final_batch = encode_batch(self._settings.default_setup, result.final_episodes)
        observations, action_masks = _wrap_buffers(final_batch)
        final_observations = np.empty(self.num_envs, object)  # Each item starts as `None`.
        final_observations[terminations] = np.fromiter(observations, object, len(observations))
        final_masks = np.zeros((self.num_envs, ACTION_COUNT), INT8)
        final_masks[terminations] = action_masks
        final_info = {"action_mask": final_masks, "_action_mask": terminations.copy()}
        self._add_error_codes(final_info, result)
        return {
            "final_obs": final_observations,
            "_final_obs": terminations.copy(),
            "final_info": final_info,
            "_final_info": terminations.copy(),
        }

    def _add_error_codes(self, info: dict[str, Any], result: StepResult) -> None:
        """Add `"illegal_action"` to `info`, if any action in `result` was illegal."""
        if result.error_codes:
            error_codes = np.empty(self.num_envs, object)
            error_codes[list(result.error_codes)] = list(result.error_codes.values())
            info["illegal_action"] = error_codes
            info["_illegal_action"] = error_codes.astype(np.bool_)


def _wrap_buffers(batch: Batch) -> tuple[Int8Array, Int8Array]:
    """Return the observations and the action masks of `batch` as 2D arrays, without copying."""
    return (
        np.ndarray((batch.row_count, batch.observation_size), INT8, batch.observations),
        np.ndarray((batch.row_count, ACTION_COUNT), INT8, batch.action_masks),
    )


def _validate_autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    """Return the supported `AutoresetMode` that `mode` is or names, or raise `SetupError`."""
    for supported_mode in _AUTORESET_MODES:
        if mode in (supported_mode, supported_mode.value):
            return supported_mode
    raise SetupError(
        f"autoreset_mode must be 'NextStep' or 'SameStep', or that AutoresetMode, got {mode!r}. "
        "To disable automatic resets, use make_vec's vectorization_mode='sync'."
    )
