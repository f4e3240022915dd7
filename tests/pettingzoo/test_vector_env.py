"""Tests for the batched Gymnasium environment."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import vector as wrappers

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist.pettingzoo import solo_env
from knockout_whist.pettingzoo._batch import _EPISODES_PER_DRAW

AUTORESET_MODES = [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP]
PASS_INDEX = kw.action_index(kw.Pass())
# The offset of the hand size in a four-player observation.
HAND_SIZE_OFFSET = 108 * 5


def make_batch(game_count, **arguments):
    return gymnasium.make_vec("KnockoutWhist-v0", game_count, **arguments)


def make_sync_batch(game_count, autoreset_mode=AutoresetMode.NEXT_STEP, **arguments):
    vector_kwargs = {"autoreset_mode": autoreset_mode}
    return make_batch(
        game_count, vectorization_mode="sync", vector_kwargs=vector_kwargs, **arguments
    )


def choose_first_action(view):
    return view.legal_actions()[0]


def resign_in_round_two(view):
    return kw.Resign(view.seat) if view.round_number == 2 else choose_first_action(view)


def resign_at_once(view):
    return kw.Resign(view.seat)


class CalledRandomBot(bots.RandomBot):
    """A subclass, which the environment must spawn for each episode and call with a view."""


def generate_results(environment, step_count, illegal_rate=0.0, **reset_arguments):
    """Yield the result of `reset`, and then of each step with seeded random actions."""
    rng = np.random.default_rng(0)
    result = environment.reset(**reset_arguments)
    yield result
    for _ in range(step_count):
        masks = result[-1]["action_mask"]
        is_unmasked = rng.random((len(masks), 1)) < illegal_rate
        result = environment.step((rng.random(masks.shape) * (masks | is_unmasked)).argmax(1))
        yield result


def assert_same_results(results, expected_results):
    for result, expected in zip(results, expected_results, strict=True):
        assert data_equivalence(result, expected, exact=True), (result, expected)


@pytest.mark.parametrize("autoreset_mode", AUTORESET_MODES)
@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"opponents": [bots.RandomBot], "rules": kw.Rules(spare_lives=1, first_hand_size=4)},
        {
            "opponents": [bots.LevelBot(level) for level in range(1, 7)],
            "rules": kw.Rules(dogs_life="once_each", break_trumps=True),
        },
        {"opponents": [CalledRandomBot(), bots.RandomBot(), resign_in_round_two]},
        {"opponents": [resign_at_once]},
        {"start": kw.Start(5, out=[2])},
    ],
)
def test_results_equal_those_of_synchronized_solo_environments(arguments, autoreset_mode):
    batch = make_batch(5, autoreset_mode=autoreset_mode, **arguments)
    sync_batch = make_sync_batch(5, autoreset_mode, **arguments)
    assert not isinstance(batch, SyncVectorEnv)
    assert batch.metadata == sync_batch.metadata
    assert batch.observation_space == sync_batch.observation_space
    assert batch.action_space == sync_batch.action_space
    for reset_arguments in [
        {"seed": 3},
        {"options": {"seat": 1, "dealer": 0}},
        {"seed": [9, None, 2**200, 9, None]},
    ]:
        # The lists are complete before the comparison, so an array that changed later would fail.
        results = list(generate_results(batch, 50, 0.03, **reset_arguments))
        assert_same_results(results, generate_results(sync_batch, 50, 0.03, **reset_arguments))
        assert any(result[2].any() for result in results[1:])
        assert all(result[0] in batch.observation_space for result in results)


def test_games_equal_solo_environments_beyond_the_seeds_that_are_drawn_in_advance():
    results = list(generate_results(make_batch(2), 200, 0.5, seed=0))
    assert_same_results(results, generate_results(make_sync_batch(2), 200, 0.5, seed=0))
    assert sum(result[2] for result in results[1:]).min() > 2 * _EPISODES_PER_DRAW


def test_each_game_is_the_solo_episode_with_its_seed():
    observations, _ = make_batch(3).reset(seed=np.int64(10))
    expected = [solo_env().reset(seed=seed)[0] for seed in (10, 11, 12)]
    assert np.array_equal(observations, expected)


def test_unseeded_games_differ():
    observations = np.concatenate([make_batch(4).reset()[0], make_batch(4).reset()[0]])
    assert len(np.unique(observations, axis=0)) == 8


def list_arrays(value):
    """Return every numeric array that is nested in `value`."""
    if isinstance(value, np.ndarray) and value.dtype != object:
        return [value]
    if value is None or isinstance(value, str):
        return []
    items = value.values() if isinstance(value, dict) else value
    return [array for item in items for array in list_arrays(item)]


@pytest.mark.parametrize("autoreset_mode", AUTORESET_MODES)
def test_overwriting_returned_arrays_affects_nothing_else(autoreset_mode):
    batch = make_batch(4, autoreset_mode=autoreset_mode)
    expected_results = list(generate_results(batch, 30, 0.05, seed=0))
    results = generate_results(batch, 30, 0.05, seed=0)
    previous_arrays = []
    for result, expected in zip(results, expected_results, strict=True):
        for array in previous_arrays:
            array[:] = 1
        assert data_equivalence(result, expected, exact=True)
        previous_arrays = list_arrays(result)
        for index, array in enumerate(previous_arrays):
            assert not any(np.shares_memory(array, other) for other in previous_arrays[:index])


@pytest.mark.parametrize("autoreset_mode", ["NextStep", "SameStep"])
def test_an_automatic_reset_keeps_the_start_and_drops_the_options(autoreset_mode):
    batch = make_batch(2, start=kw.Start(5), autoreset_mode=autoreset_mode)
    observations, _ = batch.reset(seed=0, options={"start": kw.Start(2)})
    assert observations[:, HAND_SIZE_OFFSET].tolist() == [6, 6]
    observations, rewards, terminations, _, info = batch.step([PASS_INDEX] * 2)
    assert (rewards.tolist(), terminations.tolist()) == ([-1 / 3] * 2, [True] * 2)
    if autoreset_mode == "NextStep":
        assert info["_illegal_action"].all()
        observations, rewards, terminations, _, info = batch.step([PASS_INDEX] * 2)
        assert not rewards.any()
        assert not terminations.any()
    else:
        assert info["final_info"]["_illegal_action"].all()
        assert [final[HAND_SIZE_OFFSET] for final in info["final_obs"]] == [6, 6]
    assert "illegal_action" not in info
    assert observations[:, HAND_SIZE_OFFSET].tolist() == [3, 3]


@pytest.mark.parametrize("autoreset_mode", AUTORESET_MODES)
def test_record_episode_statistics_reports_each_episodes_reward(autoreset_mode):
    opponents = [bots.RandomBot()] * 2
    batch = make_batch(8, opponents=opponents, autoreset_mode=autoreset_mode)
    batch = wrappers.RecordEpisodeStatistics(batch)
    rewards = [
        reward
        for _, step_rewards, terminations, _, _ in list(generate_results(batch, 80, seed=0))[1:]
        for reward in step_rewards[terminations]
    ]
    assert list(batch.return_queue) == rewards
    assert set(rewards) == {1, -0.5}
    assert min(batch.length_queue) >= 7


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.NormalizeObservation,
        wrappers.NormalizeReward,
        wrappers.FlattenObservation,
        lambda batch: wrappers.DtypeObservation(batch, np.float32),
        lambda batch: wrappers.ClipReward(batch, 0, 1),
    ],
)
def test_vector_wrappers_give_the_same_results_as_with_a_sync_environment(wrap):
    assert_same_results(
        generate_results(wrap(make_batch(3)), 30, seed=0),
        generate_results(wrap(make_sync_batch(3)), 30, seed=0),
    )


def test_dict_info_to_list_splits_the_final_info():
    batch = wrappers.DictInfoToList(make_batch(2, autoreset_mode=AutoresetMode.SAME_STEP))
    _, infos = batch.reset(seed=0)
    *_, infos = batch.step([infos[0]["action_mask"].argmax(), PASS_INDEX])
    assert list(infos[0]) == ["action_mask"]
    assert infos[1]["final_info"]["illegal_action"] == "cannot_pass"


@pytest.mark.parametrize(
    ("fail", "error"), [(lambda: 1 / 0, ZeroDivisionError), (kw.Pass, kw.IllegalActionError)]
)
def test_an_opponents_failure_in_one_game_leaves_every_game_unchanged(fail, error):
    calls_until_failure = -1

    def choose_or_fail(view):
        nonlocal calls_until_failure
        calls_until_failure -= 1
        return choose_first_action(view) if calls_until_failure else fail()

    batch = make_batch(4, opponents=[choose_or_fail, bots.AdviceBot()])
    expected_batch = make_batch(4, opponents=[choose_first_action, bots.AdviceBot()])
    options = {"seat": 0}
    actions = batch.reset(seed=0, options=options)[1]["action_mask"].argmax(1)
    expected_batch.reset(seed=0, options=options)
    for call in (lambda: batch.step(actions), lambda: batch.reset(seed=9, options={"seat": 2})):
        calls_until_failure = 3
        with pytest.raises(error) as raised:
            call()
        assert "The bot choose_or_fail" in raised.value.__notes__[0]
    assert_same_results([batch.step(actions)], [expected_batch.step(actions)])


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0], kw.SetupError, r"actions must have shape \(2,\), got \(1,\)"),
        ([[0], [0]], kw.SetupError, r"got \(2, 1\)"),
        ([0, 57], kw.SetupError, r"actions\[1\] must be between 0 and 56, got 57"),
        ([-1, 0], kw.SetupError, r"actions\[0\] must be between 0 and 56, got -1"),
        (np.array([0, 2**64 - 1], np.uint64), kw.SetupError, r"actions\[1\] must be between"),
        ([0.0, 1.0], TypeError, "integer dtype, got float64"),
        ([True, False], TypeError, "integer dtype, got bool"),
    ],
)
def test_invalid_actions_leave_every_game_unchanged(actions, error, message):
    batch = make_batch(2, render_mode="ansi")
    batch.reset(seed=0)
    before = batch.render()
    with pytest.raises(error, match=message):
        batch.step(actions)
    assert batch.render() == before


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"seed": [1]}, kw.SetupError, "an item for each of the 2 games, got 1"),
        ({"seed": -1}, kw.SetupError, "seed must be between"),
        ({"seed": 1.5}, TypeError, "seed must be an integer"),
        ({"options": {"reset_mask": np.ones(2, bool)}}, kw.SetupError, "got 'reset_mask'"),
    ],
)
def test_reset_rejects_invalid_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        make_batch(2).reset(**arguments)


@pytest.mark.parametrize(
    ("game_count", "arguments", "message"),
    [
        (0, {}, "num_envs must be between 1 and"),
        (1, {"opponents": []}, "between 1 and 6 bots"),
        (1, {"autoreset_mode": AutoresetMode.DISABLED}, "vectorization_mode='sync'"),
        (1, {"render_mode": "rgb_array"}, "render_mode"),
        (1, {"rules": kw.Rules(first_hand_size=13)}, "no card to turn up"),
    ],
)
def test_the_constructor_rejects_invalid_arguments(game_count, arguments, message):
    with pytest.raises(kw.SetupError, match=message):
        make_batch(game_count, **arguments)


def test_calls_before_reset_raise_reset_needed():
    batch = make_batch(1)
    for call in (batch.render, lambda: batch.step([0])):
        with pytest.raises(ResetNeeded, match="reset"):
            call()


@pytest.mark.parametrize("mode", ["ansi", "human"])
def test_rendering_matches_the_solo_environments(mode, capsys):
    outputs = []
    for batch in (make_batch(2, render_mode=mode), make_sync_batch(2, render_mode=mode)):
        # The batch keeps no event log, so it replays each episode to render it.
        frames = [batch.render() for _ in generate_results(batch, 30, 0.03, seed=0)]
        outputs.append((frames, capsys.readouterr().out))
    assert outputs[0] == outputs[1]
    assert "player_0" in repr(outputs[0])


@pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))]
)
@pytest.mark.parametrize("bot", [bots.AdviceBot(), CalledRandomBot()], ids=repr)
def test_a_copy_continues_identically_to_the_original(clone, bot):
    batch = make_batch(6, opponents=[bots.RandomBot(), bot, bots.LevelBot(2)])
    *_, (*_, info) = generate_results(batch, 3, seed=0)
    _, _, terminations, _, info = batch.step([PASS_INDEX, *info["action_mask"].argmax(1)[1:]])
    assert terminations.tolist() == [True] + [False] * 5  # The copy must still reset the first.
    copied = clone(batch)
    for _ in range(40):
        actions = info["action_mask"].argmax(1)
        result = batch.step(actions)
        assert_same_results([copied.step(actions)], [result])
        info = result[-1]


def test_a_pickle_holds_no_compiled_class():
    batch = make_batch(2)
    list(generate_results(batch, 3, seed=0))
    pickled = pickle.dumps(batch)
    assert b"pettingzoo._settings" in pickled
    for module in (b"._engine.", b"pettingzoo._episode", b"pettingzoo._opponents"):
        assert module not in pickled
