"""The Hypothesis strategies cover every case, and shrink to short games."""

from collections.abc import Hashable
from typing import get_args

import attrs
import pytest
from hypothesis import Phase, find, given, seed, settings
from hypothesis import strategies as st

import knockout_whist as kw
from knockout_whist import strategies
from knockout_whist.serialization import from_json, to_dict, to_json

pytestmark = pytest.mark.slow

EVENT_TYPES = set(get_args(kw.Event))


def collect_examples(strategy, run_seed):
    """Return the examples of a run of default length, with every health check enabled."""
    examples = []

    @seed(run_seed)
    @settings(max_examples=100, suppress_health_check=[])
    @given(strategy)
    def record_example(example):
        examples.append(example)

    record_example()
    return examples


@pytest.mark.parametrize("run_seed", range(5))
def test_a_default_run_of_events_reaches_every_event_type(run_seed):
    events = collect_examples(st.from_type(kw.Event), run_seed)
    assert {type(event) for event in events} == EVENT_TYPES


@pytest.mark.parametrize("run_seed", range(2))
def test_a_default_run_of_frames_reaches_every_event_type(run_seed):
    frames = collect_examples(st.from_type(kw.Frame), run_seed)
    assert {type(frame.event) for frame in frames} == EVENT_TYPES


@pytest.mark.parametrize("run_seed", range(2))
def test_a_default_run_of_actions_reaches_every_action_type(run_seed):
    actions = collect_examples(st.from_type(kw.Action), run_seed)
    assert {type(action) for action in actions} == set(get_args(kw.Action))


@pytest.mark.parametrize("run_seed", range(2))
@pytest.mark.parametrize("position_type", [kw.GameState, kw.PlayerView])
def test_a_default_run_of_positions_reaches_every_phase_status_and_event(position_type, run_seed):
    positions = collect_examples(st.from_type(position_type), run_seed)
    assert {position.phase for position in positions} == set(kw.Phase)
    assert {status for position in positions for status in position.statuses} == set(kw.Status)
    assert {type(event) for position in positions for event in position.events} == EVENT_TYPES
    assert {type(position.start) for position in positions} == {kw.Start, type(None)}


def test_a_default_run_of_trackers_reaches_every_stage_and_event():
    trackers = collect_examples(st.from_type(kw.Tracker), run_seed=0)
    stages = {(tracker.needs_deal, tracker.is_over) for tracker in trackers}
    assert stages == {(True, False), (False, False), (False, True)}
    assert {type(event) for tracker in trackers for event in tracker.events} == EVENT_TYPES


def test_most_examples_of_a_default_run_have_distinct_rules():
    # Near-duplicate examples are what make a run miss the rare cases.
    states = collect_examples(strategies.game_states(), run_seed=0)
    assert len({state.rules for state in states}) > 70


def test_starts_and_trackers_reach_rare_cases():
    for strategy, predicate in [
        (st.from_type(kw.Start), lambda start: len({*(start.places or ())}) > 2),
        (strategies.game_states(), lambda state: state.round_number == 1 and not state.turn_up),
        (strategies.game_states(), lambda state: state.move_number > len(state.history)),
        (st.from_type(kw.Tracker), is_restarted_after_resignation),
        (st.from_type(kw.Tracker), lambda tracker: tracker.is_over and not tracker.deals),
        (st.from_type(kw.Tracker), lambda tracker: len(tracker.scores) > len(tracker.deals) > 0),
        (st.from_type(kw.Tracker), lambda tracker: len(set(to_dict(tracker)["by"])) > 3),
    ]:
        find(strategy, predicate, settings=settings(phases=[Phase.generate], max_examples=2000))


def is_restarted_after_resignation(tracker):
    if tracker.needs_deal or tracker.view.start == tracker.start:
        return False
    return type(tracker.previous.events[-1]) is kw.Resigned


def test_rules_reach_every_value_of_every_option():
    examples = collect_examples(strategies.rules(), run_seed=0)
    seen = {item for rules in examples for item in attrs.asdict(rules).items()}
    for field in attrs.fields(kw.Rules):
        value_type = type(field.default)
        values = [False, True] if value_type is bool else field.metadata.get("range", value_type)
        assert seen >= {(field.name, value) for value in values}


@settings(max_examples=40)
@given(
    strategies.game_states(
        rules=st.builds(kw.Rules, first_hand_size=st.sampled_from([2, 13])),
        players=4,
        starts=False,
        resignations=False,
    )
)
def test_rules_can_be_a_strategy_and_starts_and_resignations_can_be_disabled(state):
    assert (state.rules, state.start) == (kw.Rules(first_hand_size=2), None)
    assert kw.Resign not in map(type, state.history)


REGISTERED_TYPES = [
    kw.Card,
    kw.Rules,
    kw.Action,
    kw.Resign,
    kw.Event,
    kw.Frame,
    kw.Tracker,
    kw.Position,
]


@pytest.mark.parametrize(
    "value_type", [*REGISTERED_TYPES, kw.GameState, kw.PlayerView, kw.Start, kw.Deal]
)
@settings(max_examples=10)
@given(data=st.data())
def test_from_type_gives_serializable_values(value_type, data):
    value = data.draw(st.from_type(value_type))
    assert isinstance(value, value_type)
    assert from_json(to_json(value), type(value)) == value


@pytest.mark.parametrize("value_type", [object, Hashable])
@given(data=st.data())
def test_from_type_of_a_supertype_gives_no_library_values(value_type, data):
    assert not type(data.draw(st.from_type(value_type))).__module__.startswith("knockout_whist")


def test_examples_shrink_to_short_games():
    assert len(find(strategies.game_states(), lambda state: state.is_over).history) <= 2
    state_with_dog = find(strategies.game_states(), lambda state: kw.Status.DOG in state.statuses)
    assert len(state_with_dog.history) <= 12


@settings(max_examples=20)
@given(strategies.views(players=7), strategies.game_states(rules=kw.Rules(first_hand_size=13)))
def test_players_and_rules_can_be_fixed(view, state):
    assert (view.players, state.rules.first_hand_size) == (7, 13)


def test_invalid_arguments_are_rejected_eagerly():
    with pytest.raises(kw.SetupError):
        strategies.game_states(players=8)
    with pytest.raises(TypeError):
        strategies.views(players=4, rules={})
