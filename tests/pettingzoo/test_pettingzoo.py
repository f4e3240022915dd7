"""Tests for the observation encoding and the PettingZoo environment."""

import copy
import hashlib
import pickle
import random
import warnings

import numpy as np
import pytest
from support import (
    HOUSE_RULES,
    generate_random_states,
    generate_sample_games,
    load_format_1_game,
    make_deal,
    replay_states,
)

import knockout_whist as kw
from knockout_whist import text
from knockout_whist.pettingzoo import env, observation

with warnings.catch_warnings(action="ignore"):
    import pettingzoo
    from pettingzoo.test import api_test, seed_test

RULE_SETS = [*HOUSE_RULES, kw.Rules(spare_lives=2, dogs_life="once_each", turn_up_every_round=True)]


def build_expected_observation(view):
    """Return the features of `view`, built from the manual's table with the public API."""

    def encode_flags(members, universe=kw.DECK):
        return [item in members for item in universe]

    seats = [(view.seat + offset) % view.players for offset in range(view.players)]
    values = (
        encode_flags(view.hand) + encode_flags(view.unseen) + encode_flags([view.trump], kw.Suit)
    )
    for seat in seats:
        values += encode_flags([play.card for play in view.trick if play.seat == seat])
        values += encode_flags(view.played[seat]) + encode_flags(view.voids[seat], kw.Suit)
    values += [view.hand_size, view.hand_size - sum(view.tricks_won)]
    for seat in seats:
        status = view.statuses[seat]
        values += [view.card_counts[seat], view.tricks_won[seat]]
        values += [status is not kw.Status.OUT, status is kw.Status.DOG, view.had_dogs_life[seat]]
        values += [
            seat == role_seat
            for role_seat in (view.dealer, view.chooser, view.to_act, view.winning_seat)
        ]
    return values + [view.spare_lives[seat] for seat in seats if view.rules.spare_lives]


# The SHA-256 prefixes of release 0.1.0's observations, for every seat at every move.
@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("break-trumps", "7724ccbc11f27bdc"),
        ("dog-first-out", "a88c7873c8719e55"),
        ("dog-first-round", "56fdc38bd4b39993"),
        ("dog-once-each", "2ff9b87c2bf7f243"),
        ("longest", "8b7399a6f4fa65d3"),
        ("standard", "b4e0eac71fc035e9"),
    ],
)
def test_observations_match_the_first_release(name, digest):
    hasher = hashlib.sha256()
    for state in replay_states(load_format_1_game(name)):
        for seat in range(state.players):
            observed = observation(state.view(seat))
            hasher.update(observed["observation"].tobytes() + observed["action_mask"].tobytes())
    assert hasher.hexdigest()[:16] == digest


def test_an_observation_is_independent_of_hidden_hands():
    rng = random.Random(0)
    for state in generate_random_states(kw.new_game(3, seed=0)):
        real_view, sampled_view = state.view(1), state.view(1).sample(rng).view(1)
        np.testing.assert_equal(observation(real_view), observation(sampled_view))


def test_every_seats_observation_is_as_documented():
    for states in generate_sample_games(28):
        for state in states[::-5]:
            for view in map(state.view, range(state.players)):
                assert observation(view)["observation"].tolist() == build_expected_observation(view)


def test_a_trackers_observation_is_as_documented_after_a_score_interrupts_a_trick():
    view = kw.new_game(3, seed=0).view(0)
    tracker = kw.Tracker(3, seat=0).deal(view.hand, turn_up=view.turn_up)
    view = tracker.apply(view.legal_actions()[0]).end_round([7, 0, 0]).view
    assert observation(view)["observation"].tolist() == build_expected_observation(view)


def test_each_array_is_new_and_writable():
    environment = env(2)
    environment.reset(seed=0)
    for observe in (
        lambda: environment.last()[0],
        lambda: observation(environment.view("player_0")),
    ):
        observed, before = observe(), copy.deepcopy(observe())
        for array in observed.values():
            array[:] = 9
        np.testing.assert_equal(observe(), before)
        assert [array.min() for array in observed.values()] == [9, 9]


def test_the_largest_counts_fit_the_space():
    environment = env(2, kw.Rules(first_hand_size=13, spare_lives=3))
    environment.reset(seed=0)
    observed, space = environment.last()[0], environment.observation_space("player_0")
    assert observed in space
    assert observed["observation"].max() == space["observation"].high.max() == 13
    assert space["observation"].low.min() == space["action_mask"].low.min() == 0
    assert space["action_mask"].high.max() == 1
    assert {part.dtype for part in [*observed.values(), *space.values()]} == {np.dtype(np.int8)}


def test_only_a_seats_view_has_an_observation():
    state = kw.new_game(2, seed=0)
    with pytest.raises(TypeError, match=r"^view must be a PlayerView"):
        observation(state)
    with pytest.raises(kw.SetupError, match="spectator"):
        observation(state.view(None))


# PettingZoo emits these warnings for every environment with an action mask, apart from its own.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.parametrize(
    ("players", "rules"), [(2, RULE_SETS[0]), (4, RULE_SETS[4]), (7, RULE_SETS[1])]
)
def test_pettingzoo_api_and_seed_tests_pass(players, rules):
    api_test(env(players, rules), num_cycles=200)
    seed_test(lambda: env(players, rules), num_cycles=200)


@pytest.mark.skipif(not hasattr(pettingzoo, "make"), reason="PettingZoo has no registry yet")
def test_the_environment_is_registered():
    environment = pettingzoo.make("aec", "knockout_whist_v1", players=3)
    assert str(environment) == "knockout_whist_v1"
    assert environment.possible_agents == ["player_0", "player_1", "player_2"]


@pytest.mark.parametrize(("players", "rules"), list(zip([2, 7, 5, 4, 3], RULE_SETS, strict=True)))
def test_an_episode_follows_the_game_with_the_same_seed(players, rules):
    environment, rng, rewards = env(players, rules), random.Random(0), {}
    environment.reset(seed=players)
    state = kw.new_game(players, rules=rules, seed=players)
    for agent in environment.agent_iter():
        seat = environment.possible_agents.index(agent)
        observed, reward, terminated, truncated, _ = environment.last()
        view = state.view(seat)
        assert environment.view(agent) == view
        assert observed["observation"].tolist() == build_expected_observation(view)
        legal_indices = np.flatnonzero(observed["action_mask"])
        assert tuple(kw.ACTIONS[index] for index in legal_indices) == view.legal_actions()
        assert set(environment.terminations.values()) == {state.is_over}
        assert not truncated
        if terminated:
            rewards[seat] = reward
            with pytest.raises(ValueError, match="None"):
                environment.step(0)
            environment.step(None)
        else:
            assert reward == 0
            assert environment.rewards == dict.fromkeys(environment.possible_agents, 0)
            index = rng.choice(list(legal_indices))
            environment.step(index)
            state = state.apply(kw.ACTIONS[index])
    loss = -1 / (players - 1)
    assert rewards == {seat: 1 if seat == state.winner else loss for seat in range(players)}


def test_an_adapter_that_stops_at_the_first_termination_sees_every_reward():
    environment, rng = env(), random.Random(0)
    for seed in range(10):
        environment.reset(seed=seed)
        while not environment.last()[2]:
            environment.step(rng.choice(list(np.flatnonzero(environment.last()[0]["action_mask"]))))
        winner = environment.view("player_0").winner
        assert list(environment.rewards.values()) == [
            1 if seat == winner else -1 / 3 for seat in range(4)
        ]


def collect_dealt_hands(environment, seed):
    """Return seat 0's hand in three episodes, of which only the first is given `seed`."""
    hands = []
    for episode_seed in (seed, None, None):
        environment.reset(seed=episode_seed)
        hands.append(environment.view("player_0").hand)
    return hands


def test_a_seed_fixes_the_episodes_after_it():
    environment = env(2)
    first_hands = collect_dealt_hands(environment, 0)
    rng = random.Random(0)
    assert first_hands == [
        kw.new_game(2, seed=seed).hands[0] for seed in (0, *map(rng.getrandbits, [128, 128]))
    ]
    assert len({*first_hands, *collect_dealt_hands(environment, 1)}) == 6
    assert collect_dealt_hands(environment, np.int64(0)) == first_hands
    assert collect_dealt_hands(env(2), None) != collect_dealt_hands(env(2), None)


def test_options_apply_to_one_episode():
    setup = {"start": kw.Start(6, out=[0]), "deals": [make_deal("/ AS KS / 2C 3C")], "dealer": 1}
    environment = env(3)
    environment.reset(seed=1, options=setup)
    assert environment.agent_selection == "player_2"
    assert environment.view("player_1") == kw.new_game(3, seed=1, **setup).view(1)
    environment.reset(seed=1, options={"start": None, "deals": None})
    assert environment.view("player_1") == kw.new_game(3, seed=1).view(1)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"deal": []}, kw.SetupError, "one of start, deals, dealer, got 'deal'."),
        ({"seat": 0}, kw.SetupError, "key of options .* got 'seat'"),
        ({"options": {"dealer": 0}}, kw.SetupError, "key of options .* got 'options'"),
        (kw.Start(2), TypeError, "options must be a dict"),
        ({"start": 3}, TypeError, "start must be a Start"),
        ({"deals": kw.Deal()}, TypeError, "deals must be a sequence"),
        ({"dealer": 2}, kw.SetupError, "dealer must be between 0 and 1, got 2"),
    ],
)
def test_invalid_options_are_rejected_and_change_nothing(options, error, message):
    environment, expected = env(2), collect_dealt_hands(env(2), 1)
    environment.reset(seed=1)
    with pytest.raises(error, match=message):
        environment.reset(seed=2, options=options)
    assert environment.view("player_0").hand == expected[0]
    environment.reset()
    assert environment.view("player_0").hand == expected[1]


def test_invalid_arguments_and_early_view_raise_setup_error():
    with pytest.raises(kw.SetupError, match=r"render_mode .* got 'rgb_array'"):
        env(render_mode="rgb_array")
    with pytest.raises(kw.SetupError, match="players"):
        env(8)
    environment = env(2)
    with pytest.raises(kw.SetupError, match="reset"):
        environment.view("player_0")
    environment.reset()
    with pytest.raises(kw.SetupError, match="one of player_0, player_1, got 0"):
        environment.view(0)


def test_calls_out_of_order_raise_pettingzoos_errors(caplog):
    environment = env(2)
    for call in (environment.last, lambda: environment.agents, lambda: environment.agent_selection):
        with pytest.raises(AttributeError, match="before reset"):
            call()
    for call in (environment.render, environment.agent_iter, lambda: environment.step(0)):
        with pytest.raises(AssertionError, match="reset"):
            call()
    environment.reset(seed=0, options={"start": kw.Start(7)})
    with pytest.raises(AssertionError, match="need to call step"):
        list(environment.agent_iter(2))
    environment.reset(seed=0, options={"start": kw.Start(7)})
    for _ in environment.agent_iter():
        observed, _, terminated, _, _ = environment.last()
        environment.step(None if terminated else observed["action_mask"].argmax())
    environment.step(None)
    assert "after all agents are terminated" in caplog.text


def test_four_can_have_thirteen_cards_each_if_the_start_names_a_chooser():
    environment = env(4, kw.Rules(first_hand_size=13))
    with pytest.raises(kw.SetupError, match="no card to turn up"):
        environment.reset()
    environment.reset(options={"start": kw.Start(1, chooser=2)})
    assert environment.last()[0]["observation"].tolist() == build_expected_observation(
        environment.view("player_2")
    )
    assert len(environment.view("player_2").hand) == 13


def test_an_illegal_action_changes_nothing():
    environment = env(2)
    environment.reset(seed=1)
    with pytest.raises(kw.IllegalActionError):
        environment.step(56)
    for index in (-1, 57):
        with pytest.raises(kw.SetupError, match=f"action must be between 0 and 56, got {index}"):
            environment.step(index)
    assert environment.view("player_0") == kw.new_game(2, seed=1).view(0)


@pytest.mark.parametrize("mode", [None, "ansi", "human"])
def test_rendering_shows_what_a_spectator_sees(mode, capsys):
    environment, state = env(2, render_mode=mode), kw.new_game(2, seed=1)
    environment.reset(seed=1)
    environment.step(kw.action_index(action := state.legal_actions()[0]))
    initial_output, output_after_move = (
        text.render(position.view(None), environment.possible_agents)
        for position in (state, state.apply(action))
    )
    assert capsys.readouterr().out == (
        f"{initial_output}\n{output_after_move}\n" if mode == "human" else ""
    )
    assert environment.render() == (output_after_move if mode == "ansi" else None)


def test_an_unseeded_environment_can_be_pickled():
    environment = pickle.loads(pickle.dumps(env()))
    environment.reset()
    restored = pickle.loads(pickle.dumps(environment))
    assert restored.view("player_0") == environment.view("player_0")
