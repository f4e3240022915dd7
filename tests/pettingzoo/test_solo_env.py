"""Tests for the Gymnasium environment, with one learner against bots."""

import collections
import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from support import make_deal

import knockout_whist as kw
from knockout_whist import bots, text
from knockout_whist.pettingzoo import observation, solo_env


def choose_first_action(view):
    return view.legal_actions()[0]


def choose_last_action(view):
    return view.legal_actions()[-1]


class SeededRandomBot:
    def __init__(self, seed=None):
        self.rng = np.random.default_rng(seed)

    def spawn(self, seed):
        return SeededRandomBot(seed)

    def __call__(self, view):
        return view.legal_actions()[self.rng.integers(len(view.legal_actions()))]


def finish_episode(environment):
    """Play the first legal action to the end, and return the last reward."""
    while True:
        observed, reward, terminated, truncated, info = environment.step(
            environment.action_masks().argmax()
        )
        assert observed.tolist() == observation(environment.view())["observation"].tolist()
        assert (truncated, list(info)) == (False, ["action_mask"])
        assert info["action_mask"].tolist() == environment.action_masks().tolist()
        if terminated:
            return reward
        assert reward == 0
        assert (
            environment.action_masks().tolist()
            == observation(environment.view())["action_mask"].tolist()
        )


def run_episodes(environment, seed, options=None):
    """Return the final views of three episodes, of which only the first is given `seed`."""
    final_views = []
    for episode_seed in (seed, None, None):
        environment.reset(seed=episode_seed, options=options)
        finish_episode(environment)
        final_views.append(environment.view())
    return final_views


@pytest.mark.parametrize(
    ("opponent_count", "rules"), [(1, kw.Rules()), (6, kw.Rules(spare_lives=1))]
)
def test_gymnasium_check_env_passes(opponent_count, rules):
    # Some of the checks run only on an environment that has a spec.
    opponents = [bots.RandomBot()] * opponent_count
    check_env(gymnasium.make("KnockoutWhist-v0", opponents=opponents, rules=rules).unwrapped)


def test_make_gives_three_advice_bots_and_passes_the_passive_checker():
    environment = gymnasium.make("KnockoutWhist-v0")
    _, info = environment.reset(seed=0)
    terminated = False
    while not terminated:
        *_, terminated, _, info = environment.step(info["action_mask"].argmax())
    expected_view = run_episodes(solo_env([CalledAdviceBot()] * 3), 0)[0]
    assert environment.unwrapped.view() == expected_view


def test_make_can_import_the_module_and_a_reload_does_not_warn():
    code = """
import gymnasium, importlib, sys
gymnasium.make("knockout_whist.pettingzoo:KnockoutWhist-v0").reset()
importlib.reload(sys.modules["knockout_whist.pettingzoo"])
print(gymnasium.make_vec("KnockoutWhist-v0", 2).reset()[0].shape)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("(2, 578)\n", "")


def test_the_constructors_start_is_the_default_of_every_episode():
    environment = solo_env([choose_first_action], start=kw.Start(6))
    hand_sizes = []
    for options in (None, {"start": kw.Start(5)}, {"start": None, "seat": 0}, None):
        environment.reset(options=options)
        hand_sizes.append(environment.view().hand_size)
    assert hand_sizes == [2, 3, 2, 2]
    with pytest.raises(kw.SetupError, match="round_number must be at most"):
        solo_env(start=kw.Start(8))


def test_deals_and_seats_come_from_np_random_whatever_the_opponents_draw():
    environment, rng = solo_env([bots.RandomBot()] * 2), np.random.default_rng(7)
    for episode_index in range(10):
        environment.reset(seed=None if episode_index else 7)
        deal_seed, seat_value, *_ = rng.integers(2**63, size=4).tolist()
        state = kw.new_game(3, seed=deal_seed if episode_index else 7)
        view = environment.view()
        assert (view.seat, view.hand) == (seat_value % 3, state.hands[view.seat])
        finish_episode(environment)


class CalledAdviceBot(bots.AdviceBot):
    """A subclass, which the environment must call with a view."""


@pytest.mark.parametrize("rules", [kw.Rules(), kw.Rules(dogs_life="once_each", break_trumps=True)])
@pytest.mark.parametrize("bot", [bots.AdviceBot(), *map(bots.LevelBot, [4, 5, 6, 7])], ids=repr)
def test_a_deterministic_inlined_bot_plays_as_it_does_when_called(bot, rules):
    inlined, called = solo_env([bot] * 3, rules), solo_env([lambda view: bot(view)] * 3, rules)
    for seed in range(3):
        assert run_episodes(inlined, seed) == run_episodes(called, seed)


@pytest.mark.parametrize(
    ("bot_class", "arguments", "is_inlined"),
    [
        (bots.RandomBot, (), True),
        (bots.AdviceBot, (), True),
        (bots.LevelBot, (1,), True),
        (bots.LevelBot, (7,), True),
        (bots.LevelBot, (8,), False),
    ],
)
def test_only_the_exact_fast_classes_are_inlined(bot_class, arguments, is_inlined, monkeypatch):
    caller_types = set()

    def record_call(self, view):
        caller_types.add(type(self))
        return choose_first_action(view)

    monkeypatch.setattr(bot_class, "__call__", record_call)
    subclass = type("Subclass", (bot_class,), {})
    run_episodes(solo_env([bot_class(*arguments), subclass(*arguments)]), 0)
    assert caller_types == ({subclass} if is_inlined else {subclass, bot_class})


def test_an_inlined_random_bot_is_uniform_over_the_legal_actions():
    environment, counts = solo_env([bots.RandomBot()]), collections.Counter()
    for seed in range(1400):
        environment.reset(
            seed=seed, options={"seat": 1, "deals": [kw.Deal({0: "2C 3C 9D AD 5H KS AS"})]}
        )
        counts[list_move_events(environment.view())[0].card] += 1
    assert len(counts) == 7
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


def test_views_never_change_when_inlined_bots_move_after_them():
    recorded = []

    def record_view(view):
        recorded.append((view, view.key()))
        return choose_first_action(view)

    environment = solo_env([bots.RandomBot(), record_view, bots.AdviceBot()])
    environment.reset(seed=0)
    while not environment.step(kw.action_index(record_view(environment.view())))[2]:
        pass
    assert len(recorded) > 10
    assert [view.key() for view, _ in recorded] == [key for _, key in recorded]


def test_an_episode_is_the_game_with_that_seed_until_the_learner_wins_or_is_out():
    opponents, rules = (
        [choose_last_action, bots.AdviceBot(), choose_first_action],
        kw.Rules(dogs_life="once_each"),
    )
    environment, outcomes = solo_env(opponents, rules=rules), set()
    for seed in range(20):
        observed, info = environment.reset(seed=seed)
        assert data_equivalence(info | {"observation": observed}, observation(environment.view()))
        reward, view = finish_episode(environment), environment.view()
        bots_by_seat = collections.deque([choose_first_action, *opponents])
        bots_by_seat.rotate(view.seat)
        state = bots.play_out(kw.new_game(4, rules=rules, seed=seed), list(bots_by_seat))
        assert reward == (1 if state.winner == view.seat else -1 / 3)
        while state.previous.places[view.seat]:
            state = state.previous
        assert view == state.view(view.seat)
        outcomes.add((reward, view.is_over))
    assert outcomes == {(1, True), (-1 / 3, True), (-1 / 3, False)}


@pytest.mark.parametrize(
    "make_bot", [bots.RandomBot, SeededRandomBot, lambda: bots.SearchBot(iterations=4)]
)
def test_a_seed_fixes_the_episodes_after_it(make_bot):
    environment = solo_env([make_bot()])
    final_views = run_episodes(environment, 0)
    assert len({*final_views, *run_episodes(environment, 1)}) == 6
    assert (
        run_episodes(environment, np.int64(0))
        == final_views
        == run_episodes(solo_env([make_bot()]), 0)
    )


def test_each_opponent_in_each_episode_has_its_own_seed():
    seeds = []

    class SeedRecordingBot(SeededRandomBot):
        def spawn(self, seed):
            seeds.append(seed)
            return choose_first_action

    bot = SeedRecordingBot()
    environment = solo_env([bot, bot])
    run_episodes(environment, 0)
    run_episodes(solo_env([bot, bot]), None)
    assert len(set(seeds)) == len(seeds) == 12


class MoveCountingBot:
    """A stateful bot that asserts that its move count covers only the current episode."""

    def __init__(self):
        self.counts = np.zeros(50_000, int)

    def __call__(self, view):
        assert self.counts[0] == sum(event.seat == view.seat for event in list_move_events(view))
        self.counts[0] += 1
        return choose_first_action(view)


def list_move_events(view):
    return [event for event in view.events if isinstance(event, kw.CardPlayed | kw.TrumpChosen)]


def test_an_opponents_state_is_limited_to_one_episode():
    assert run_episodes(solo_env([MoveCountingBot]), 0) == run_episodes(
        solo_env([choose_first_action]), 0
    )
    with pytest.raises(kw.SetupError, match="MoveCountingBot mutated its state"):
        solo_env([MoveCountingBot()]).reset(options={"seat": 1})


class PickleCountingBot:
    pickle_count = 0

    def __init__(self):
        self.action_index = 0
        self.trump_choice_count = 0

    def __call__(self, view):
        return view.legal_actions()[self.action_index]

    def __getstate__(self):
        PickleCountingBot.pickle_count += 1
        return vars(self)


class Model:
    def __init__(self):
        self.weights = np.zeros(len(kw.ACTIONS))

    def choose_action(self, view):
        return max(view.legal_actions(), key=lambda action: self.weights[kw.action_index(action)])


def test_an_opponent_may_learn_between_steps_and_is_seldom_pickled():
    policy = PickleCountingBot()
    step_count = 0
    PickleCountingBot.pickle_count = 0
    environment = solo_env([policy])
    for seed in range(100):
        environment.reset(seed=seed)
        while not environment.step(environment.action_masks().argmax())[2]:
            policy.action_index = ~policy.action_index
            step_count += 1
    assert PickleCountingBot.pickle_count < step_count / 10
    policy.action_index = -1
    assert run_episodes(environment, 0) == run_episodes(solo_env([choose_last_action]), 0)


def test_an_opponent_that_mutates_only_when_naming_trumps_is_rejected():
    class TrumpCountingBot(PickleCountingBot):
        def __call__(self, view):
            self.trump_choice_count += view.trump is None
            return bots.AdviceBot()(view)

    with pytest.raises(kw.SetupError, match="TrumpCountingBot mutated its state"):
        run_episodes(solo_env([TrumpCountingBot()]), 0)


@pytest.mark.parametrize(
    "wrap",
    [lambda model: model.choose_action, lambda model: lambda view: model.choose_action(view)],
)
def test_each_step_uses_the_models_current_weights(wrap):
    model = Model()
    environment = solo_env([wrap(model)])
    environment.reset(seed=3, options={"seat": 0})
    state, terminated = kw.new_game(2, seed=3), False
    while not terminated:
        model.weights[:] = np.random.default_rng(state.move_number).random(len(kw.ACTIONS))
        terminated = environment.step(environment.action_masks().argmax())[2]
        state = state.apply(choose_first_action(state))
        while state.to_act == 1:
            state = state.apply(model.choose_action(state.view(1)))
        assert environment.view() == state.view(0)
    assert state.round_number > 1


def test_a_model_that_learns_as_it_moves_needs_a_spawn():
    class OnlineModel(Model):
        def __call__(self, view):
            self.weights += 1
            return self.choose_action(view)

    with pytest.raises(kw.SetupError, match="spawn"):
        run_episodes(solo_env([OnlineModel()]), 0)
    OnlineModel.spawn = lambda self, seed: self
    model = OnlineModel()
    final_views = run_episodes(solo_env([model]), 0)
    opponent_moves = [
        event for view in final_views for event in list_move_events(view) if event.seat != view.seat
    ]
    assert model.weights[0] == len(opponent_moves)


def test_each_array_is_new():
    environment = solo_env([choose_first_action])
    observed, _ = environment.reset(seed=0)
    observed[:] = environment.action_masks()[:] = 9
    assert environment.action_masks().max() == 1
    assert environment.step(kw.action_index(kw.Pass()))[0].max() == 7
    assert observed.min() == 9


def test_four_can_have_thirteen_cards_each_if_the_start_names_a_chooser():
    environment = solo_env([choose_first_action] * 3, kw.Rules(first_hand_size=13))
    with pytest.raises(kw.SetupError, match="no card to turn up"):
        environment.reset()
    observed, _ = environment.reset(options={"start": kw.Start(1, chooser=2), "seat": 2})
    assert observed in environment.observation_space
    assert (len(environment.view().hand), environment.action_masks().sum()) == (13, 4)


def test_the_learner_takes_each_seat_that_is_still_in_equally_often():
    environment, seats = solo_env([choose_first_action] * 3), collections.Counter()
    environment.reset(seed=0)
    for _ in range(300):
        environment.reset(options={"start": kw.Start(6, out=[1])})
        seats[environment.view().seat] += 1
    assert seats.keys() == {0, 2, 3}
    assert min(seats.values()) > 75


def test_options_set_up_a_preset_position():
    environment = solo_env([choose_first_action])
    setup = {"start": kw.Start(7, chooser=0), "deals": [make_deal("2C / AS")], "seat": 0}
    for suit, reward in [("clubs", 1), ("spades", -1)]:
        environment.reset(options=setup)
        assert not environment.step(kw.action_index(kw.parse_action(suit)))[2]
        assert finish_episode(environment) == reward


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seats": 1}, "one of start, deals, dealer, seat, got 'seats'."),
        ({"seat": 3}, "seat must be between 0 and 2, got 3"),
        ({"seat": 1, "start": kw.Start(3, out=[1])}, r"active seats \[0, 2\], got 1"),
    ],
)
def test_invalid_options_leave_the_game_unchanged(options, message):
    environment = solo_env([choose_first_action, choose_first_action])
    environment.reset(seed=0)
    before = environment.view()
    with pytest.raises(kw.SetupError, match=message):
        environment.reset(options=options)
    assert environment.view() == before


def test_an_illegal_action_loses_the_episode():
    environment = solo_env([choose_first_action, choose_first_action])
    before, _ = environment.reset(seed=0)
    with pytest.raises(kw.SetupError, match="between 0 and 56, got 57"):
        environment.step(57)
    observed, *step_result, info = environment.step(kw.action_index(kw.Pass()))
    assert (step_result, info["illegal_action"]) == ([-0.5, True, False], "cannot_pass")
    assert observed.tolist() == before.tolist()
    with pytest.raises(ResetNeeded, match="reset"):
        environment.step(environment.action_masks().argmax())


def test_a_game_that_ends_before_the_learners_turn_rewards_the_first_step():
    environment = solo_env([lambda view: kw.Resign(view.seat)])
    environment.reset(seed=0, options={"seat": 1})
    action = environment.action_space.sample(environment.action_masks())
    assert kw.ACTIONS[action] == kw.Pass()
    _, *step_result, info = environment.step(action)
    assert (step_result, list(info)) == ([1, True, False], ["action_mask"])


@pytest.mark.parametrize(
    ("fail", "error"), [(lambda: 1 / 0, ZeroDivisionError), (kw.Pass, kw.IllegalActionError)]
)
def test_an_opponents_exception_propagates_and_leaves_the_game_unchanged(fail, error):
    pending_failures = [fail, fail]

    def choose_after_failures(view):
        return pending_failures.pop()() if pending_failures else choose_first_action(view)

    environment = solo_env([choose_after_failures])
    environment.reset(seed=5, options={"seat": 0})
    with pytest.raises(error) as raised:
        environment.step(environment.action_masks().argmax())
    assert "The bot choose_after_failures" in raised.value.__notes__[0]
    assert raised.value.__notes__[1] == "That game's seed was 5."
    with pytest.raises(error):
        environment.reset(seed=6, options={"seat": 1})
    assert environment.view() == kw.new_game(2, seed=5).view(0)
    finish_episode(environment)
    assert environment.view() == bots.play_out(
        kw.new_game(2, seed=5), [choose_first_action, choose_first_action]
    ).view(0)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((choose_first_action,), TypeError, "opponents must be a list"),
        (([3],), TypeError, "a function, a class or a callable object"),
        (([],), kw.SetupError, "opponents must have between 1 and 6 bots, got 0"),
        (
            ([choose_first_action] * 7,),
            kw.SetupError,
            "opponents must have between 1 and 6 bots, got 7",
        ),
        (([choose_first_action], {}), TypeError, "rules must be a Rules"),
        (([choose_first_action], kw.Rules(), "rgb_array"), kw.SetupError, "render_mode"),
    ],
)
def test_the_constructor_rejects_invalid_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        solo_env(*arguments)


def test_calls_before_reset_raise_reset_needed():
    environment = solo_env([choose_first_action])
    for call in (
        environment.view,
        environment.action_masks,
        environment.render,
        lambda: environment.step(0),
    ):
        with pytest.raises(ResetNeeded, match="reset"):
            call()


@pytest.mark.parametrize("mode", [None, "ansi", "human"])
def test_rendering_shows_what_the_learner_sees(mode, capsys):
    environment = solo_env([choose_first_action], render_mode=mode)
    environment.reset(seed=0)
    expected_output = text.render(environment.view(), ["player_0", "player_1"])
    assert capsys.readouterr().out == (f"{expected_output}\n" if mode == "human" else "")
    assert environment.render() == (expected_output if mode == "ansi" else None)


@pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))]
)
def test_a_copy_continues_identically_to_the_original(clone):
    environment = solo_env([SeededRandomBot(), bots.RandomBot()])
    environment.reset(seed=0)
    for _ in range(3):  # This leaves the inlined bot's random buffer partly read.
        environment.step(environment.action_masks().argmax())
    copied = clone(environment)
    assert (finish_episode(copied), copied.view()) == (
        finish_episode(environment),
        environment.view(),
    )
    assert run_episodes(copied, None) == run_episodes(environment, None)
