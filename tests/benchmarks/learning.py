"""Train with real libraries, and print what each learns in two-player games against RandomBot.

    python tests/benchmarks/learning.py manual 0 1 2   # the manual's own snippet, with these seeds
    python tests/benchmarks/learning.py sb3 0          # one MaskablePPO that plays every seat
    python tests/benchmarks/learning.py tianshou 0     # DQN, through Tianshou's PettingZoo adapter

Needs `pip install sb3-contrib tianshou`, so CI doesn't run it. PyTorch gets one thread.
"""

import logging
import re
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np
import torch

import knockout_whist as kw
from knockout_whist import bots, pettingzoo

MANUAL_PATH = Path(__file__).parents[2] / "docs" / "how-to" / "training.md"


def run_snippet(seed, make_env=pettingzoo.solo_env):
    """Run the manual's `py` block with `seed` and `make_env`, and time training and evaluation.

    The documentation tests skip that block, because it needs PyTorch.
    """
    (code,) = re.findall(
        r"^```py\n(.*?)^```", MANUAL_PATH.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )
    code, substitution_count = re.subn(r"\bseed=0\b", f"seed={seed}", code)
    assert substitution_count == 1
    imports, code = re.split(r"(?m)^(?=\w+ = make_vec_env)", code)
    training, tournament = re.split(r"(?m)^(?=def )", code, maxsplit=1)
    namespace = {}
    exec(imports, namespace)
    namespace["solo_env"] = make_env
    for label, source in [("training", training), ("tournament", tournament)]:
        wall_start, cpu_start = time.perf_counter(), time.process_time()
        exec(source, namespace)
        wall_seconds = time.perf_counter() - wall_start
        cpu_seconds = time.process_time() - cpu_start
        print(
            f"seed {seed}, {label}: {cpu_seconds:.0f} s of CPU, {wall_seconds:.0f} s of wall time",
            flush=True,
        )


class SharedPolicyEnv(gymnasium.Env):
    """The wrapper of PettingZoo's SB3 tutorial, in which one policy plays every seat.

    `step` returns the acting agent's reward with the next agent's observation.
    """

    def __init__(self, opponents):
        self.environment = pettingzoo.env(len(opponents) + 1)
        self.observation_space = self.environment.observation_space("player_0")["observation"]
        self.action_space = self.environment.action_space("player_0")

    def reset(self, seed=None, options=None):
        self.environment.reset(seed=seed)
        return self.environment.last()[0]["observation"], {}

    def step(self, action):
        acting_agent = self.environment.agent_selection
        self.environment.step(action)
        observed, _, terminated, _, _ = self.environment.last()
        return (
            observed["observation"],
            self.environment.rewards[acting_agent],
            terminated,
            False,
            {},
        )

    def action_masks(self):
        return self.environment.last()[0]["action_mask"]


def train_sb3(seed):
    run_snippet(seed, SharedPolicyEnv)


def train_tianshou(seed):
    from tianshou.algorithm import DQN, MultiAgentOffPolicyAlgorithm
    from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
    from tianshou.algorithm.optim import AdamOptimizerFactory
    from tianshou.algorithm.random import (
        MARLRandomDiscreteMaskedOffPolicyAlgorithm as RandomAlgorithm,
    )
    from tianshou.data import Collector, VectorReplayBuffer
    from tianshou.env import DummyVectorEnv, PettingZooEnv
    from tianshou.utils.net.common import Net
    from tianshou.utils.torch_utils import policy_within_training_step

    logging.disable(logging.WARNING)  # It warns about the shape of the rewards at every collection.

    def build_collector(player_count, learners=()):
        np.random.seed(seed)
        envs = DummyVectorEnv([lambda: PettingZooEnv(pettingzoo.env(player_count))] * 32)
        environment = PettingZooEnv(pettingzoo.env(player_count))
        random_agents = [
            RandomAlgorithm(environment.action_space) for _ in range(player_count - len(learners))
        ]
        agents = MultiAgentOffPolicyAlgorithm(
            algorithms=[*learners, *random_agents], env=environment
        )
        collector = Collector(agents, envs, VectorReplayBuffer(64_000, 32), exploration_noise=True)
        envs.seed(32 * seed)
        collector.reset()
        return agents, collector

    for player_count in (2, 4, 7):
        returns = build_collector(player_count)[1].collect(n_episode=200).returns
        is_valid = (returns.max(axis=1) == 1) & np.isclose(returns.sum(axis=1), 0)
        print(
            f"{player_count} players: {is_valid.sum()} of {len(is_valid)} episodes "
            "were zero-sum with a winner"
        )

    # 62 moves is the longest two-player game.
    for horizon in (3, 62):
        torch.manual_seed(seed)
        environment = pettingzoo.solo_env([bots.RandomBot()])
        start_time = time.process_time()
        net = Net(
            state_shape=environment.observation_space.shape,
            action_shape=len(kw.ACTIONS),
            hidden_sizes=[64],
        )
        policy = DiscreteQLearningPolicy(
            model=net, action_space=environment.action_space, eps_training=0.2
        )
        dqn = DQN(
            policy=policy,
            optim=AdamOptimizerFactory(lr=1e-3),
            n_step_return_horizon=horizon,
            target_update_freq=20,
        )
        agents, collector = build_collector(2, [dqn])
        with policy_within_training_step(agents.policy):
            for _ in range(75):
                collector.collect(n_step=2048)
                for _ in range(8):
                    agents.update(collector.buffer, 1024)
        seconds = time.process_time() - start_time

        def choose_trained_action(view, net=net):
            observed = pettingzoo.observation(view)
            q_values = net(observed["observation"][None])[0][0].detach().numpy()
            return kw.ACTIONS[np.where(observed["action_mask"], q_values, -np.inf).argmax()]

        standing = bots.tournament([choose_trained_action, bots.RandomBot()], games=1000)[0]
        print(f"seed {seed}, horizon {horizon}, {seconds:.0f} s of CPU: {standing}", flush=True)


if __name__ == "__main__":
    torch.set_num_threads(1)
    train = {"manual": run_snippet, "sb3": train_sb3, "tianshou": train_tianshou}[sys.argv[1]]
    for seed in sys.argv[2:] or [0]:
        train(int(seed))
