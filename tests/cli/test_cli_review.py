"""The `review` command, and the review that `play` offers at the end of a game."""

import re

import pytest
from cli_fixtures import FINAL_STATE, INITIAL_STATE, load_saved_game, save_game
from support import apply_moves, make_deal, make_game

import knockout_whist as kw
from knockout_whist import bots, serialization, text


@pytest.fixture
def mistake_path(save_path):
    """Return the path of a two-round game that seat 1 lost by naming a suit it did not hold."""
    state = make_game("AS 2H / KS AH", "2C", make_deal("AD / KH", cut="2S 3S"))
    save_game(save_path, apply_moves(state, "2H AH KS AS diamonds KH AD"))
    return save_path


def make_mistake(state, move_number, better_action):
    """Return a stub `Mistake`, with a cost of 0.25, for move `move_number` of `state`."""
    action = state.history[move_number]
    return bots.Mistake(
        move_number, action, better_action, 0.25, "Why.", "wins_more", (), None, None
    )


def test_review_explains_a_mistake(run_cli, mistake_path):
    (mistake,) = bots.review(load_saved_game(mistake_path), 1)
    points = round(100 * mistake.cost)
    assert run_cli(["review", mistake_path, "--seat", "1"]).splitlines()[2:] == [
        "Round 2, holding KH:",
        f"{text.describe(kw.TrumpChosen(1, kw.Suit.DIAMONDS), viewer=1)} "
        f"That cut the chance to win by {points} points.",
        f"Better: hearts. {mistake.reason}",
    ]
    error_output = run_cli(["review", mistake_path, "--seat", "2"], expected_status=2)
    assert "seat must be between 0 and 1, got 2" in error_output


def test_review_accepts_a_view_or_a_tracker(run_cli, mistake_path):
    expected = run_cli(["review", mistake_path, "--seat", "1"])
    final_state = load_saved_game(mistake_path)
    tracker = kw.Tracker(2, seat=1, rules=final_state.rules).deal("KS AH", turn_up="2C")
    tracker = apply_moves(tracker, "2H AH KS AS").deal("KH", cut="2S 3S")
    tracker = apply_moves(tracker, "diamonds KH AD")
    for document in (final_state.view(1), tracker):
        mistake_path.write_text(serialization.to_json(document))
        assert run_cli(["review", mistake_path]) == expected
        error_output = run_cli(["review", mistake_path, "--seat", "0"], expected_status=2)
        assert "only seat 1's cards" in error_output


def test_review_accepts_a_game_ended_by_a_scored_round(run_cli, save_path):
    tracker = kw.Tracker(2, seat=0, rules=kw.Rules(first_hand_size=2)).deal("AS 2H", turn_up="2C")
    tracker = apply_moves(tracker, "AS").end_round([2, 0])
    for document in (tracker, tracker.view):
        save_path.write_text(serialization.to_json(document))
        assert "No clear mistakes." in run_cli(["review", save_path])


def test_review_omits_the_trick_for_a_lead(run_cli, save_path, monkeypatch):
    state = apply_moves(make_game("AS 2H 3H / KS AH 4H", "2C"), "AS KS 2H")
    mistake = make_mistake(state, 2, kw.parse_action("3H"))
    monkeypatch.setattr(bots, "review", lambda view, seat: [mistake])
    save_game(save_path, state)
    assert "Round 1, clubs trumps, holding " in run_cli(["review", save_path])


def test_review_shows_the_trick_before_the_mistake(run_cli, save_path, monkeypatch):
    mistake = make_mistake(FINAL_STATE, 2, kw.Pass())
    monkeypatch.setattr(bots, "review", lambda view, seat: [mistake] if view.seat == 2 else [])
    save_game(save_path, FINAL_STATE)
    output = run_cli(["review", save_path, "--seat=2"])
    first, second, third = FINAL_STATE.history[:3]
    trump = INITIAL_STATE.trump
    assert f"Round 1, {trump} trumps, on the table {first} {second}, holding " in output
    assert f"You played the {third.card.name}. That cut the chance to win by 25 points." in output
    assert "No clear mistakes." in run_cli(["review", save_path])


@pytest.mark.parametrize(
    ("input_lines", "expects_review"), [([" Yes"], True), (["y"], True), ([""], False), ([], False)]
)
def test_play_offers_a_review_at_the_end(run_cli, mistake_path, input_lines, expects_review):
    output = run_cli(["play", "--save", mistake_path], input_lines)
    assert "Review your moves?" in output
    assert ("Looking back" in output) == expects_review


def test_review_reports_a_seat_with_only_forced_moves(run_cli, save_path):
    save_game(save_path, apply_moves(make_game("AS 2H / KS AH", "2C"), "AS KS 2H AH x1"))
    assert "No clear mistakes." in run_cli(["review", save_path, "--seat=0"])
    assert "no choice to make" in run_cli(["review", save_path, "--seat=1"])


def test_review_finds_the_position_after_a_scored_round(run_cli, save_path):
    tracker = kw.Tracker(3, seat=1, rules=kw.Rules(first_hand_size=3, spare_lives=1))
    tracker = apply_moves(tracker.deal("KS AH 3D", turn_up="2C"), "2H AH").end_round([0, 3, 0])
    tracker = apply_moves(apply_moves(tracker, "x2").deal("KH 9H"), "diamonds")
    for document in tracker, tracker.view:
        save_path.write_text(serialization.to_json(document))
        output = run_cli(["review", save_path])
        assert re.search(r"Round 2, holding 9H KH:\nYou \w+ diamonds", output)


def test_review_rejects_a_spectators_file(run_cli, save_path):
    save_path.write_text(serialization.to_json(kw.Tracker(2, seat=None)))
    output = run_cli(["review", save_path], expected_status=2)
    assert (
        output == "knockout-whist: That file shows no seat's hand, so it has no moves to review.\n"
    )
