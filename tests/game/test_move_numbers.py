"""A tracker, its views, their frames and samples, and the coach all number moves alike."""

import random

import pytest
from support import apply_moves, generate_sample_games, list_reloaded_copies
from tracker_driver import generate_tracker_states

import knockout_whist as kw
from knockout_whist import Start, Tracker, bots

FIRST_ROUND = Tracker(2, seat=0, start=Start(2, chooser=0)).deal("AC KC QC JC 2H 3H")
SECOND_ROUND = apply_moves(FIRST_ROUND, "clubs AC 2C").end_round([5, 1]).deal("AD KD QD JD 2H")


def test_the_views_move_number_identifies_the_move_to_replace():
    tracker = apply_moves(SECOND_ROUND, "diamonds AD 2D")
    assert (tracker.view.move_number, len(tracker.view.history)) == (6, 3)
    corrected = tracker.replace(tracker.view.move_number - 1, kw.parse_action("3D"))
    assert corrected == apply_moves(SECOND_ROUND, "diamonds AD 3D")


def test_judge_and_review_give_a_mistake_the_same_number():
    action = kw.parse_action("clubs")
    mistake = bots.judge(SECOND_ROUND.view, action)
    tracker = SECOND_ROUND.apply(action)
    assert mistake.move_number == SECOND_ROUND.move_number == 3
    assert bots.review(tracker)[-1] == bots.review(tracker.view)[-1] == mistake


def test_a_sample_continues_the_numbers_and_rewinds_only_to_its_own_deal():
    view = apply_moves(SECOND_ROUND, "diamonds AD").view
    sample = view.sample(random.Random(0))
    for state in sample, *list_reloaded_copies(sample):
        assert (state.view(0), state.move_number, state.start.move_number) == (view, 5, 3)
        assert state.previous.previous == state.rewind_to(3) == state.undo_move(0).undo_move(0)
        assert (state.rewind_to(3).view(0), state.rewind_to(3).previous) == (
            SECOND_ROUND.view,
            None,
        )
        with pytest.raises(kw.SetupError, match="move_number"):
            state.rewind_to(2)


def test_a_tracker_can_begin_at_a_move_number():
    tracker = Tracker(2, seat=None, start=Start(1, move_number=10)).deal(turn_up="2C")
    tracker = apply_moves(tracker, "AS 2S")
    assert [frame.move_number for frame in tracker.frames()] == [10, 11, 12, 12]
    assert tracker.replace(11, kw.parse_action("3S")) == apply_moves(tracker.previous, "3S")
    with pytest.raises(kw.SetupError, match="move_number"):
        tracker.replace(9, kw.parse_action("3S"))


def test_views_frames_and_samples_use_the_trackers_numbers():
    restarted_count = 0
    for index, states in enumerate(generate_sample_games(14)):
        rng, seat = random.Random(index), [0, 1, None][index % 3]
        trackers = list(generate_tracker_states(states[-1], seat, rng, skips_deals=True))
        for tracker in trackers[::5]:
            if tracker.needs_deal or tracker.is_over:
                continue
            view, since = tracker.view, tracker.move_number - len(tracker.view.history)
            assert view.move_number == tracker.move_number == len(tracker.history)
            assert view.frames(since) == tracker.frames(since)
            sample = view.sample(rng)
            assert {state.view(seat) for state in [sample, *list_reloaded_copies(sample)]} == {view}
            restarted_count += since > 0
    assert restarted_count > 10
