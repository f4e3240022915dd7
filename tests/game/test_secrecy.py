"""Noninterference: nothing that a seat can observe depends on hidden cards or on the seed."""

import gc
import pickle
import random
import types

import pytest
from hypothesis import given
from support import (
    HOUSE_RULES,
    apply_moves,
    generate_random_states,
    generate_sample_games,
    list_views,
    make_game,
    replay_states,
)
from tracker_driver import generate_tracker_states

import knockout_whist as kw
from knockout_whist import serialization, strategies, svg, text
from knockout_whist._engine.game import Game
from knockout_whist._engine.shuffle import DealGenerator

ALL_MOVES = [*kw.ACTIONS, kw.Resign(0), kw.Resign(1)]


def collect_observations(state, seat):
    """Return every output of `state` that may be shown to `seat`."""
    view = state.view(seat)
    errors = [(view.why_not(action), state.why_not(action, by=seat)) for action in ALL_MOVES]
    return (
        view,
        hash(view),
        view.key(),
        view.unseen,
        view.frames(),
        repr(view),
        pickle.dumps(view),
        repr(errors),
        serialization.to_json(view),
        text.render(view),
        svg.table(view),
        view.sample(random.Random(0)),
        repr(state),
        state._repr_svg_(),
    )


def test_swapping_two_other_hands_changes_nothing_for_a_seat():
    first = apply_moves(make_game("AS 2H / 2S 3D / 3S 4D", "2C"), "AS 2S 3S")
    second = apply_moves(make_game("AS 2H / 2S 4D / 3S 3D", "2C"), "AS 2S 3S")
    assert collect_observations(first, 0) == collect_observations(second, 0)
    assert collect_observations(first, None) == collect_observations(second, None)
    assert first.view(1) != second.view(1)


@pytest.mark.slow
def test_games_that_differ_only_in_secrets_are_indistinguishable_in_every_phase():
    covered_cases = set()
    for game_index, rules in enumerate(HOUSE_RULES):
        for state in generate_random_states(
            kw.new_game(4, rules=rules, seed=game_index), game_index
        ):
            move_count = len(state.history)
            seats = [*range(4), None]
            if state.phase is kw.Phase.PLAYING:
                seats = [seats[move_count % 5]]
            for seat in seats:
                # Replaying the sample gives a state that shares no object with the original.
                *_, resampled_state = replay_states(
                    state.view(seat).sample(random.Random(move_count))
                )
                assert resampled_state.seed != state.seed
                assert collect_observations(resampled_state, seat) == collect_observations(
                    state, seat
                )
                covered_cases.add((state.phase, seat if seat is None else state.statuses[seat]))
    # Three phases times three statuses and the spectator, except that a finished game has no dog.
    assert len(covered_cases) == 11


def test_cards_discarded_by_resigning_stay_secret_after_the_game():
    first, second = (
        apply_moves(
            make_game(f"AS 2H / 2S AH / 3S {discarded_card} / 4S 4H", "2C"),
            "AS 2S 3S x2 4S 2H AH 4H x0",
        )
        for discarded_card in ("3H", "KD")
    )
    assert (first.is_over, first.round_number) == (True, 2)
    for seat in (0, 1, 3, None):
        assert collect_observations(first, seat) == collect_observations(second, seat)
    assert first.view(2) != second.view(2)


def test_sample_games_that_differ_only_in_secrets_are_indistinguishable():
    for game_index, states in enumerate(generate_sample_games(28)):
        for state in states[::-25]:
            seats = [*range(state.players), None]
            seat = seats[(game_index + state.move_number) % len(seats)]
            *_, resampled_state = replay_states(state.view(seat).sample(random.Random(game_index)))
            assert collect_observations(resampled_state, seat) == collect_observations(state, seat)


def test_trackers_of_games_that_differ_only_in_secrets_are_the_same():
    def collect_tracker_observations(state, seat):
        *_, tracker = generate_tracker_states(state, seat, random.Random(1), skips_deals=True)
        outputs = tracker.frames(), text.record(tracker), pickle.dumps(tracker), repr(tracker)
        return tracker, outputs, serialization.to_json(tracker), tracker.view.key()

    for game_index, states in enumerate(generate_sample_games(14)):
        seat = [0, None][game_index % 2]
        *_, resampled_state = replay_states(states[-1].view(seat).sample(random.Random(game_index)))
        assert collect_tracker_observations(resampled_state, seat) == collect_tracker_observations(
            states[-1], seat
        )


def test_the_cards_that_a_score_left_unplayed_stay_secret():
    rules = kw.Rules(first_hand_size=3)
    first, second = (
        kw.Tracker(2, seat=0, rules=rules).deal(hand, turn_up="2C").end_round([2, 1])
        for hand in ("AS KS QS", "AH KH QH")
    )
    assert (first.events, text.record(first)) == (second.events, text.record(second))
    assert first.deal("2D 3D").view == second.deal("2D 3D").view


def test_a_score_only_round_shows_no_card_of_the_round_before():
    first, second = (
        kw.Tracker(2, seat=0).deal(hand, turn_up="2C").end_round([4, 3]).score_round([3, 3])
        for hand in ("AS KS QS JS 9S 8S 7S", "AH KH QH JH 9H 8H 7H")
    )
    assert (first.events, first.frames()[1:]) == (second.events, second.frames()[1:])
    assert text.record(first) == text.record(second)
    first_view, second_view = (
        tracker.deal("2D 3D 4D 5D 6D", chooser=0).view for tracker in (first, second)
    )
    assert pickle.dumps(first_view) == pickle.dumps(second_view)
    assert serialization.to_json(first_view) == serialization.to_json(second_view)


def find_reachable_objects(root):
    """Return every object reachable from `root`, without following classes or modules."""
    visited, stack = {}, [root]
    while stack:
        item = stack.pop()
        if id(item) not in visited and not isinstance(item, type | types.ModuleType):
            visited[id(item)] = item
            stack += gc.get_referents(item)
    return visited.values()


@given(strategies.game_states())
def test_a_view_holds_no_reference_to_a_state_or_a_seed(state):
    secret_types = (kw.GameState, Game, DealGenerator)
    assert any(isinstance(item, DealGenerator) for item in find_reachable_objects(state))
    for view in list_views(state):
        view.sample(random.Random(0))
        assert not any(isinstance(item, secret_types) for item in find_reachable_objects(view))


def test_a_states_repr_holds_no_card_or_seed():
    state = kw.new_game(4, seed=123456)
    assert repr(state) == "<GameState: 4 players, round 1, move 0, seat 0 to act>"


@pytest.mark.parametrize("position_type", [kw.GameState, kw.PlayerView])
def test_match_cannot_reach_private_fields(position_type):
    assert not getattr(position_type, "__match_args__", ())


def test_default_seeds_are_long_and_differ():
    seeds = {kw.new_game(2).seed for _ in range(20)}
    assert len(seeds) == 20
    assert max(seeds).bit_length() > 120
