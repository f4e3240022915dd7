"""Invariants that must hold in every state of every game."""

import pickle

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from reference_model import InvariantChecker
from support import (
    generate_random_states,
    generate_sample_games,
    get_latest_events,
    list_active_seats,
    replay_states,
)

import knockout_whist as kw
from knockout_whist import strategies

MAX_MOVE_COUNT = 323


def take_snapshot(state):
    return pickle.dumps(state), state.hands, state.events, state.to_act, state.legal_actions()


class GameMachine(RuleBasedStateMachine):
    """Applies random actions and resignations, and checks the invariants after each."""

    @initialize(final_state=strategies.game_states(resignations=False))
    def create_game(self, final_state):
        self.state = next(replay_states(final_state))
        self.checker = InvariantChecker(self.state)

    @rule(seat_number=st.integers(0, 40))
    def maybe_resign(self, seat_number):
        # Most values of the 1-based `seat_number` match no seat, which keeps resignations rare.
        state = self.state
        if 1 <= seat_number <= state.players:
            action = kw.Resign(seat_number - 1)
            is_legal = not state.is_over and action.seat in list_active_seats(state)
            assert (state.why_not(action) is None) == is_legal
            if is_legal:
                self.state = state.apply(action, by=action.seat)
                assert get_latest_events(self.state)[0] == kw.Resigned(action.seat)
                assert self.state.places[action.seat] == len(list_active_seats(state))
                assert self.state.previous == state

    @rule(action_index=st.integers(0, 12))
    def apply_action(self, action_index):
        state, snapshot, next_states = self.state, take_snapshot(self.state), {}
        for action in kw.ACTIONS:
            error = state.why_not(action)
            if error is None:
                next_states[action] = state.apply(action)
            else:
                with pytest.raises(kw.IllegalActionError) as raised:
                    state.apply(action)
                assert raised.value.args == error.args
        assert tuple(next_states) == state.legal_actions()
        assert take_snapshot(state) == snapshot
        if next_states:
            self.state = list(next_states.values())[action_index % len(next_states)]
            assert self.state.previous == state

    @invariant()
    def assert_invariants(self):
        self.checker.check_state(self.state)

    def teardown(self):
        if hasattr(self, "checker"):
            for move_count, state in enumerate(generate_random_states(self.state)):
                self.checker.check_state(state)
                assert move_count <= MAX_MOVE_COUNT


TestGameMachine = pytest.mark.slow(GameMachine.TestCase)
TestGameMachine.settings = settings(max_examples=60, stateful_step_count=50)


@pytest.mark.slow
def test_invariants_hold_throughout_the_sample_games():
    for states in generate_sample_games(168):
        checker = InvariantChecker(states[0])
        for state in states:
            checker.check_state(state)
        assert state.winner is not None


@pytest.mark.slow
def test_short_games_with_many_dogs_and_resignations():
    rules = kw.Rules(first_hand_size=3, dogs_life=kw.DogsLife.ONCE_EACH)
    for seed in range(200):
        initial_state = kw.new_game(4 + seed % 4, rules=rules, seed=seed)
        states = list(generate_random_states(initial_state, seed))
        *first_round_states, second_round_state = states[: 3 * initial_state.players + 1]
        checker = InvariantChecker(initial_state)
        for state in [
            *first_round_states,
            *generate_random_states(second_round_state, seed, resign_probability=0.25),
        ]:
            checker.check_state(state)
