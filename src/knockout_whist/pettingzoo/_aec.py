"""The PettingZoo environment, with an agent in every seat."""

from operator import attrgetter
from random import Random
from typing import Any, Final, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from .._engine.information_state import build_information_state
from .._game.state import PlayerView, new_game, validate_seed, wrap_view
from .._values.actions import ACTIONS
from .._values.errors import SetupError
from .._values.rules import Rules, validate_player_count
from .._values.validation import check_exact_type
from . import _shared
from ._episode import get_final_reward

ENVIRONMENT_ID: Final = "knockout_whist_v1"


def env(
    players: SupportsIndex = 4, rules: Rules = Rules(), render_mode: str | None = None
) -> OrderEnforcingWrapper[str, dict[str, Any], Any]:
    """Return a PettingZoo AEC environment for agents `"player_0"`, `"player_1"` and so on.

    An action is an index into `ACTIONS`, and an illegal one raises `IllegalActionError`. All the
    agents terminate when the game ends. The winner's reward is 1, and the others share -1 equally.

    `reset`'s options are `new_game`'s `"start"`, `"deals"` and `"dealer"`. `view(agent)` gives a
    `PlayerView`.

    Args:
        players: The number of agents, from 2 to 7.
        rules: The house rules of every episode.
        render_mode: `None`, `"ansi"` or `"human"`. It shows what a spectator sees.

    Raises:
        SetupError: `players` is out of range, or `render_mode` is unknown.
        TypeError: `players` is not an integer, or `rules` is not a `Rules`.
    """
    return _FastOrderEnforcingWrapper(
        _KnockoutWhistEnv(validate_player_count(players), rules, render_mode)
    )


class _FastOrderEnforcingWrapper(OrderEnforcingWrapper[str, dict[str, Any], Any]):
    """PettingZoo's call-order checks, with fast paths that bypass its slow `__getattr__`."""

    agents: Any = property(attrgetter("env.agents"))
    agent_selection: Any = property(attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def step(self, action: Any) -> None:
        if not (self._has_reset and self.env.agents):
            return super().step(action)
        self._has_updated = True
        return self.env.step(action)

    def __str__(self) -> str:
        return ENVIRONMENT_ID


class _KnockoutWhistEnv(AECEnv[str, dict[str, Any], Any]):
    """The unwrapped AEC environment. `env` documents its behaviour."""

    metadata = {
        "name": ENVIRONMENT_ID,
        "render_modes": _shared.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, player_count: int, rules: Rules, render_mode: str | None) -> None:
        self.render_mode = _shared.validate_render_mode(render_mode)
        self._rules = check_exact_type(rules, Rules, "rules")
        self.possible_agents = _shared.AGENT_NAMES[:player_count]
        self.action_spaces = {
            agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents
        }
        mask_space = spaces.Box(0, 1, (len(ACTIONS),), np.int8)
        observation_space = spaces.Dict(
            observation=_shared.build_observation_space(player_count, rules), action_mask=mask_space
        )
        self.observation_spaces = dict.fromkeys(self.possible_agents, observation_space)
        self._seed_rng: Random | None = None

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game with `options`. `seed` also seeds later episodes that are given none."""
        game_options = _shared.validate_reset_options(options)
        seed_rng = self._seed_rng
        if seed is not None:
            seed_rng = Random(validate_seed(seed))
        elif seed_rng:
            seed = seed_rng.getrandbits(128)
        self._state = new_game(
            len(self.possible_agents), rules=self._rules, seed=seed, **game_options
        )
        # Assigned after `new_game`, so that invalid options don't replace the generator.
        self._seed_rng = seed_rng
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self._state._core.public_state.to_act]
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> PlayerView:
        """Return the view of `agent`, which is the only input to its observation.

        Raise `SetupError` if `agent` is unknown, or if `reset` has not been called.
        """
        try:
            return wrap_view(
                build_information_state(self._state._core, self.possible_agents.index(agent))
            )
        except ValueError:
            valid_agents = ", ".join(self.possible_agents)
            raise SetupError(f"agent must be one of {valid_agents}, got {agent!r}.") from None
        except AttributeError:
            raise SetupError("reset() must be called before view() or observe().") from None

    def observe(self, agent: str) -> dict[str, Any]:
        return _shared.observation(self.view(agent))

    def step(self, action: Any) -> None:
        """Apply `ACTIONS[action]` for the selected agent. A terminated agent passes `None`."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._state = state = self._state.apply(ACTIONS[_shared.validate_action(action)])
        if not state.is_over:
            self.agent_selection = self.possible_agents[state._core.public_state.to_act]
        else:
            # Adapters end an episode at the first termination, so an agent that is knocked out
            # doesn't terminate until the game is over.
            for seat, agent in enumerate(self.possible_agents):
                self.terminations[agent] = True
                self.rewards[agent] = get_final_reward(state._core, seat)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return _shared.render_view(self._state.view(None), self.render_mode)

    def close(self) -> None:
        """Do nothing. PettingZoo requires `close` in any environment that defines `render`."""
