"""`score_round`, `replace_score` and a tracker's standings, compared with real games."""

import collections
import random

import pytest
from support import (
    apply_moves,
    capture_error,
    create_random_game,
    generate_random_states,
    list_dealt_states,
    list_reloaded_copies,
)
from tracker_driver import create_tracker, generate_tracker_states

import knockout_whist as kw
from knockout_whist import Rules, Start, Status, Tracker

DOG_RULES = Rules(dogs_life="once_each")
STANDINGS = ("statuses", "spare_lives", "hand_size", "winner", "round_number", "dealer")


def get_standings(position):
    return {name: getattr(position, name) for name in STANDINGS}


def list_scores(state):
    return tuple(event.tricks_won for event in state.events if type(event) is kw.RoundEnded)


def generate_games(count):
    """Yield `count` games under random rules, each as a list of states."""
    for seed in range(count):
        initial_state = create_random_game(random.Random(seed), max_hand_size=6, dog_probability=0)
        yield list(generate_random_states(initial_state, seed))


def test_a_score_only_round_invents_nothing():
    """[score-only]"""
    tracker = Tracker(3, seat=0).score_round([4, 3, 0])
    assert tracker.events == (kw.RoundEnded(1, (4, 3, 0)), kw.KnockedOut(2))
    assert (tracker.deals, tracker.history, tracker.move_number) == ((), (), 0)
    tracker = tracker.score_round([3, 3, 0]).score_round([0, 5, 0])
    for frame in *tracker.frames(), tracker.view:
        assert (frame.hand, frame.turn_up, frame.trump, frame.chooser) == ((), None, None, None)
    assert {type(event) for event in tracker.events} == {kw.RoundEnded, kw.KnockedOut, kw.GameWon}
    assert (tracker.winner, tracker.places) == (1, (2, 1, 3))


def test_scores_alone_give_the_standings_of_the_real_game():
    event_types = set()
    for states in generate_games(60):
        tracker, final_state = create_tracker(states[0], 0), states[-1]
        for dealt_state in list_dealt_states(states):
            assert get_standings(tracker) == get_standings(dealt_state)
            assert tracker.card_counts == dealt_state.card_counts
            assert tracker.scores == list_scores(dealt_state)
            assert dealt_state.chooser in (tracker.tied or [tracker.chooser])
            scores = [*list_scores(final_state), final_state.tricks_won]
            tracker = tracker.score_round(scores[len(tracker.scores)])
        assert get_standings(tracker) == get_standings(final_state)
        assert set(list_reloaded_copies(tracker.view)) == {tracker.view}
        event_types |= set(map(type, tracker.events))
    assert event_types >= {kw.DogsLifeGranted, kw.DogBackIn, kw.SpareLifeUsed}


def test_scored_and_tracked_rounds_can_alternate():
    mixed_count = 0
    for index, states in enumerate(generate_games(40)):
        state_by_round = {state.round_number: state for state in list_dealt_states(states)}
        rng, seat = random.Random(index), [0, None][index % 2]
        for tracker in generate_tracker_states(states[-1], seat, rng, 0.7, skips_deals=True):
            if tracker.needs_deal:
                expected = state_by_round[tracker.round_number]
                assert tracker.scores == list_scores(expected)
            else:
                expected = tracker.view
            assert get_standings(tracker) == get_standings(expected)
            assert tracker.places == expected.places
        assert (tracker.places, tracker.scores) == (states[-1].places, list_scores(states[-1]))
        assert set(list_reloaded_copies(tracker)) == {tracker}
        assert set(list_reloaded_copies(tracker.view)) == {tracker.view}
        mixed_count += 0 < len(tracker.deals) < len(state_by_round)
    assert mixed_count > 15


def test_replacing_a_wrong_score_restores_the_real_game():
    corrected_count = 0
    for index, states in enumerate(generate_games(30)):
        rng, first_round = random.Random(index), states[0].round_number
        *_, tracker = generate_tracker_states(states[-1], 0, rng, 0.7, skips_deals=True)
        for round_number, score in enumerate(tracker.scores, first_round):
            wrong_score = tuple(rng.sample(score, len(score)))
            try:
                mistaken = tracker.replace_score(round_number, wrong_score)
            except kw.IllegalActionError:
                continue
            assert mistaken.scores[round_number - first_round] == wrong_score
            corrected = mistaken.replace_score(round_number, score)
            assert get_standings(corrected) == get_standings(tracker)
            assert (corrected.scores, corrected.places) == (tracker.scores, tracker.places)
            corrected_count += wrong_score != score
    assert corrected_count > 15


def test_replace_score_replays_later_rounds_or_names_the_step_that_fails():
    tracker = Tracker(3, seat=None).score_round([3, 2, 2]).score_round([3, 3, 0])
    assert tracker.replace_score(1, [4, 3, 0]).scores == ((4, 3, 0), (3, 3, 0))
    error = capture_error(tracker.replace_score, 1, [5, 0, 2])
    assert (error.code, error.seat, "round 2" in str(error)) == ("wrong_score", 1, True)
    assert capture_error(tracker.replace_score, 1, [7, 0, 0]).code == "game_over"
    assert capture_error(tracker.replace_score, 2, [3, 3, 1]).code == "wrong_score"


def test_replace_score_overrides_a_round_that_was_tracked_to_its_end():
    tracker = Tracker(3, seat=None, rules=Rules(first_hand_size=2)).deal(turn_up="2C")
    tracker = apply_moves(tracker, "AS 2S 3S 2H AH 3H").score_round([0, 1, 0])
    assert tracker.replace_score(1, [1, 1, 0]) == tracker
    corrected = tracker.replace_score(1, [0, 1, 1])
    assert (corrected.places, corrected.history) == ((3, 1, 2), tracker.history)


@pytest.mark.parametrize("round_number", [0, 2, 3, 14])
def test_replace_score_needs_a_round_that_has_ended(round_number):
    tracker = Tracker(2, seat=None).score_round([4, 3])
    for candidate in tracker, tracker.deal():
        with pytest.raises(kw.SetupError, match="round_number"):
            candidate.replace_score(round_number, [3, 3])


@pytest.mark.parametrize(
    ("tracker", "score", "expected_code"),
    [
        (Tracker(2, seat=None).deal(turn_up="2C"), [4, 3], "already_dealt"),
        (Tracker(2, seat=None).score_round([7, 0]), [3, 3], "game_over"),
        (Tracker(2, seat=None), [3, 3], "wrong_score"),
        (Tracker(2, seat=None).score_round([4, 3]), [4, 3], "wrong_score"),
        (Tracker(3, seat=None).apply(kw.Resign(2)), [3, 3, 1], "wrong_score"),
    ],
)
def test_an_invalid_score_only_round_is_rejected(tracker, score, expected_code):
    assert capture_error(tracker.score_round, score).code == expected_code


def test_a_resignation_follows_the_score_of_a_score_only_round():
    tracker = Tracker(3, seat=None).score_round([1, 4, 2]).apply(kw.Resign(1))
    assert (tracker.chooser, tracker.places) == (2, (None, 3, None))
    assert tracker.statuses == (Status.IN, Status.OUT, Status.IN)


def test_a_score_gives_the_win_to_the_seat_that_outlasted_a_resignation():
    """[score-resigned]"""
    tracker = Tracker(3, seat=None, rules=DOG_RULES, start=Start(5, chooser=1, dogs=[2])).deal()
    tracker = tracker.apply(kw.Resign(1)).end_round([0, 1, 0])
    assert (tracker.winner, tracker.places, tracker.scores) == (0, (1, 2, 3), ((0, 1, 0),))


@pytest.mark.parametrize(
    ("moves", "trick_count", "expected_winner"),
    [
        ("", 1, None),
        ("hearts AS pass", 1, 1),
        ("hearts AS pass", 2, None),
        ("hearts AS 2S", 1, 2),
        ("hearts AS pass pass KS pass", 2, 1),
        ("hearts AS pass pass KS 2S", 2, 2),
    ],
)
def test_tracked_passes_and_cards_show_which_dog_was_left(moves, trick_count, expected_winner):
    tracker = Tracker(3, seat=None, rules=DOG_RULES, start=Start(4, dogs=[1, 2])).deal()
    tracker = apply_moves(tracker, f"{moves} x0")
    if expected_winner is None:
        assert capture_error(tracker.end_round, [trick_count, 0, 0]).code == "wrong_score"
    else:
        view = tracker.end_round([trick_count, 0, 0]).view
        assert (view.winner, view.places[0]) == (expected_winner, 2)
        assert set(list_reloaded_copies(view)) == {view}


def play_first_round(state, rng):
    """Return the moves and the score of the first round of `state`, and the state after it."""
    resign_probability = rng.choice([0.05, 0.15, 0.3])
    for final_state in generate_random_states(state, rng.random(), resign_probability):
        if final_state.round_number > state.round_number:
            break
    return (list_scores(final_state) or [final_state.tricks_won])[0], final_state


def is_won_by_a_dog_without_a_trick(initial_state, final_state):
    winner, dogs = final_state.winner, initial_state.start.dogs if initial_state.start else ()
    return winner in dogs and len(dogs) > 1 and not final_state.tricks_won[winner]


def count_true_score_outcomes(seeds):
    """Enter each prefix of a round's moves, its later resignations and then its true score."""
    counts = collections.Counter()
    for seed in seeds:
        rng = random.Random(seed)
        state = create_random_game(rng, max_players=5, max_hand_size=4, dog_probability=0.6)
        score, final_state = play_first_round(state, rng)
        history, seat = final_state.history, rng.choice([0, None])
        prefix_tracker = create_tracker(state, seat).deal(
            state.view(seat).hand, turn_up=state.turn_up
        )
        for move_count in range(len(history) + 1):
            if move_count:
                prefix_tracker = prefix_tracker.apply(history[move_count - 1])
            tracker = prefix_tracker
            try:
                for move in history[move_count:]:
                    tracker = tracker.apply(move) if type(move) is kw.Resign else tracker
                tracker = tracker.end_round(score)
            except kw.IllegalActionError:
                assert is_won_by_a_dog_without_a_trick(state, final_state), (seed, move_count)
                assert move_count < len(history) - 1
                counts["winner unknown"] += 1
                continue
            assert get_standings(tracker) == get_standings(final_state), (seed, move_count)
            assert tracker.scores == (score,)
            counts["accepted"] += 1
            if rng.random() < 0.05:
                assert tuple(frame.event for frame in tracker.frames()) == tracker.events
                value = tracker.view if tracker.is_over else tracker
                assert set(list_reloaded_copies(value)) == {value}
    return counts


def test_a_true_score_is_accepted_and_gives_the_true_standings():
    counts = count_true_score_outcomes(range(600))
    assert counts["accepted"] > 100 * counts["winner unknown"] > 0
