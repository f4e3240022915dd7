"""Time the training loops beside OpenSpiel's: `python tests/benchmarks/environments.py`.

Needs `pip install open_spiel pettingzoo`. Every loop plays whole games with random actions, dealing
included, and makes a new observation array and action mask for each observed decision. OpenSpiel
plays four-player `oh_hell` with seven tricks. The two libraries are interleaved in one process, and
each figure is the median over the repetitions, in CPU time. An argument sets the repetition count.
"""

import platform
import random
import statistics
import sys
from time import process_time

import gymnasium
import numpy as np
import pyspiel
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist._engine import public_state as engine
from knockout_whist.pettingzoo import env, observation, solo_env

DEFAULT_REPETITION_COUNT = 51
GAME_COUNT = 50  # in one repetition of an unbatched loop
BATCH_STEP_COUNT = 8192  # learner steps in one repetition of a batched loop
BATCH_SIZES = (1, 16, 256, 4096)
ACTION_COUNT = len(kw.ACTIONS)

PEER_GAME = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 7})
PEER_ACTION_COUNT = PEER_GAME.num_distinct_actions()
PEER_DEALT_CARD_COUNT = 4 * 7 + 1  # The last one sets trumps.
PEER_DECISION_COUNT = 4 + 4 * 7  # Each player bids once.
OBSERVER = make_observation(PEER_GAME, INFO_STATE_OBS_TYPE)

RANDOM_BOTS = [bots.RandomBot()] * 3
AEC_ENV = env(4)
SOLO_ENV = solo_env(RANDOM_BOTS)
RNG = random.Random(1)
NUMPY_RNG = np.random.default_rng(1)
choice = RNG.choice


def observe_peer_state(state, player):
    """Make a new observation and mask for `player`, who is to act, and return the legal actions."""
    OBSERVER.set_from(state, player)
    OBSERVER.tensor.copy()
    legal_actions = state.legal_actions()
    # This is faster than an array of `legal_actions_mask()`.
    np.zeros(PEER_ACTION_COUNT, np.int8)[legal_actions] = 1
    return legal_actions


def deal_peer_game():
    """Return a dealt OpenSpiel state. One permutation replaces a `legal_actions` for each card."""
    state = PEER_GAME.new_initial_state()
    apply_action = state.apply_action
    apply_action(7)  # The trick count.
    apply_action(3)  # The dealer, so that player 0 acts first.
    for card in NUMPY_RNG.permutation(52)[:PEER_DEALT_CARD_COUNT].tolist():
        apply_action(card)
    return state


def deal_peer_game_by_chance_nodes():
    """Return a dealt OpenSpiel state, by the usual loop that works for any game."""
    state = PEER_GAME.new_initial_state()
    while state.is_chance_node():
        state.apply_action(choice(state.legal_actions()))
    return state


# Each of these plays one game, and returns the number of decisions that it observed.
def play_peer_game(deal=deal_peer_game):
    state = deal()
    for _ in range(PEER_DECISION_COUNT):
        state.apply_action(choice(observe_peer_state(state, state.current_player())))
    assert state.is_terminal()
    return PEER_DECISION_COUNT


def play_peer_learner_game(deal=deal_peer_game):
    state, draw_fraction = deal(), RNG.random
    get_player, get_legal_actions = state.current_player, state.legal_actions
    apply_action = state.apply_action
    for _ in range(PEER_DECISION_COUNT):
        legal_actions = get_legal_actions() if get_player() else observe_peer_state(state, 0)
        apply_action(legal_actions[int(draw_fraction() * len(legal_actions))])
    state.returns()
    assert state.is_terminal()
    return PEER_DECISION_COUNT // 4


def play_direct_game():
    state, decision_count = kw.new_game(4, seed=RNG.getrandbits(64)), 0
    while not state.is_over:
        observation(state.view(state.to_act))
        state = state.apply(choice(state.legal_actions()))
        decision_count += 1
    return decision_count


def play_pettingzoo_game():
    AEC_ENV.reset()
    decision_count = 0
    observed, _, terminated, _, _ = AEC_ENV.last()
    while not terminated:
        AEC_ENV.step(choice(observed["action_mask"].nonzero()[0]))
        observed, _, terminated, _, _ = AEC_ENV.last()
        decision_count += 1
    return decision_count


def play_solo_game():
    _, info = SOLO_ENV.reset()
    decision_count, terminated = 0, False
    while not terminated:
        _, _, terminated, _, info = SOLO_ENV.step(choice(info["action_mask"].nonzero()[0]))
        decision_count += 1
    return decision_count


def build_loop(play_game, *arguments):
    """Return a function that calls `play_game` `GAME_COUNT` times, and sums the decisions."""
    return lambda: sum(play_game(*arguments) for _ in range(GAME_COUNT))


def sample_by_index(masks):
    """Return a uniform legal action for each row of `masks`, with one random number for each."""
    legal_indices = masks.view(bool).ravel().nonzero()[0]
    bounds = legal_indices.searchsorted(np.arange(0, masks.size + 1, ACTION_COUNT))
    offsets = NUMPY_RNG.random(len(masks)) * (bounds[1:] - bounds[:-1])
    return legal_indices[bounds[:-1] + offsets.astype(int)] % ACTION_COUNT


def sample_by_argmax(masks):
    """Return a uniform legal action for each row of `masks`, with a random number per action."""
    return (NUMPY_RNG.random(masks.shape) * masks).argmax(axis=1)


class BatchedLoop:
    """A batched environment under random play, which each call continues."""

    def __init__(self, game_count, sample_actions=sample_by_index, **arguments):
        arguments.setdefault("opponents", RANDOM_BOTS)
        self.batch = gymnasium.make_vec("KnockoutWhist-v0", game_count, **arguments)
        self.sample_actions = sample_actions
        self.call_count = BATCH_STEP_COUNT // max(game_count, 16)
        self.has_reset_steps = arguments.get("autoreset_mode") != "SameStep"
        _, self.info = self.batch.reset(seed=1)
        self.terminations = np.zeros(game_count, bool)
        self.run_steps(40)  # The games start in phase, so spread them over their episodes.

    def run_steps(self, call_count):
        """Step `call_count` times, and return the number of actions that were not ignored."""
        step_count = call_count * self.batch.num_envs
        for _ in range(call_count):
            if self.has_reset_steps:
                step_count -= np.count_nonzero(self.terminations)
            actions = self.sample_actions(self.info["action_mask"])
            _, _, self.terminations, _, self.info = self.batch.step(actions)
        return step_count

    def __call__(self):
        return self.run_steps(self.call_count)


def time_per_decision(run_loop):
    """Return the CPU seconds per decision of one call of `run_loop`, which returns their count."""
    start_time = process_time()
    decision_count = run_loop()
    return (process_time() - start_time) / decision_count


def print_comparison(label, run_loop, run_peer_loop, repetition_count):
    """Print the median times per decision of the two loops, and the median of their ratios."""
    timings = [
        (time_per_decision(run_loop), time_per_decision(run_peer_loop))
        for _ in range(repetition_count)
    ]
    our_median, peer_median = (
        1e6 * statistics.median(column) for column in zip(*timings, strict=True)
    )
    ratio = statistics.median(peer_time / our_time for our_time, peer_time in timings)
    print(f"{label:56}{our_median:9.2f}{peer_median:9.2f}{ratio:8.2f}x", flush=True)


def print_heading(title):
    print(f"\n{title:56}{'ours':>9}{'peer':>9}{'speed':>9}")


def generate_batched_loops():
    """Yield a label and a `BatchedLoop` for each row. The default opponents are `RANDOM_BOTS`."""
    for label, arguments in {
        "standard rules": {},
        "dog's life, break_trumps": {"rules": kw.Rules(dogs_life="once_each", break_trumps=True)},
        "12 cards, 2 spare lives": {"rules": kw.Rules(first_hand_size=12, spare_lives=2)},
    }.items():
        for game_count in BATCH_SIZES:
            yield f"batch of {game_count}, {label}", BatchedLoop(game_count, **arguments)
    for label, arguments in {
        "same-step autoreset": {"autoreset_mode": "SameStep"},
        "actions by argmax of random numbers": {"sample_actions": sample_by_argmax},
        "three AdviceBots": {"opponents": [bots.AdviceBot()] * 3},
        "three LevelBot(4)s": {"opponents": [bots.LevelBot(4)] * 3},
        "three Python functions": {"opponents": [lambda view: choice(view.legal_actions())] * 3},
        "2 players": {"opponents": [bots.RandomBot()]},
        "7 players": {"opponents": [bots.RandomBot()] * 6},
        "starting in round 6": {"start": kw.Start(6)},
    }.items():
        yield f"batch of 256, {label}", BatchedLoop(256, **arguments)


def print_all_comparisons(repetition_count):
    build = "pure" if engine.__file__.endswith(".py") else "compiled"
    print(f"{build} build, Python {platform.python_version()}, OpenSpiel {pyspiel.__version__}")
    AEC_ENV.reset(seed=1)
    SOLO_ENV.reset(seed=1)

    def compare(label, run_loop, run_peer_loop):
        print_comparison(label, run_loop, run_peer_loop, repetition_count)

    print_heading("microseconds per decision, observing every seat")
    compare("observation(view) + apply", build_loop(play_direct_game), build_loop(play_peer_game))
    compare("PettingZoo last + step", build_loop(play_pettingzoo_game), build_loop(play_peer_game))

    print_heading("microseconds per learner step, opponents included")
    run_peer_loop = build_loop(play_peer_learner_game)
    compare("solo_env", build_loop(play_solo_game), run_peer_loop)
    for label, run_loop in generate_batched_loops():
        compare(label, run_loop, run_peer_loop)

    print_heading("the same, if OpenSpiel deals by its usual loop")
    deal = deal_peer_game_by_chance_nodes
    run_peer_loop = build_loop(play_peer_game, deal)
    compare("observation(view) + apply", build_loop(play_direct_game), run_peer_loop)
    run_peer_loop = build_loop(play_peer_learner_game, deal)
    compare("batch of 256, standard rules", BatchedLoop(256), run_peer_loop)


if __name__ == "__main__":
    print_all_comparisons(int(sys.argv[1]) if sys.argv[1:] else DEFAULT_REPETITION_COUNT)
