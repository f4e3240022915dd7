"""The `play`, `demo` and `replay` commands."""

import errno

import pytest
from cli_fixtures import (
    FINAL_STATE,
    INITIAL_STATE,
    PLAY_ARGS,
    SEAT_0_INPUTS,
    load_saved_game,
    save_game,
)
from support import apply_moves, make_game

import knockout_whist as kw
from knockout_whist import bots, serialization, text


def test_demo_prints_a_complete_game_with_house_rules(run_cli):
    options = [
        *("--tie-break", "nearest-dealers-left"),
        *("--dogs-life", "Once_Each"),
        *("--lead", "dealers-left"),
        *("--first-hand-size", "4"),
        "--break-trumps",
        "--safe-first-round",
        *("--players", "7"),
        *("--seed", "1"),
    ]
    output = run_cli(["demo", *options])
    for expected_text in ["dealt 4 cards each", "dog's life", "won the game"]:
        assert expected_text in output
    assert " cut the " not in output


def test_play_reaches_a_winner(run_cli):
    assert "won the game" in run_cli(PLAY_ARGS, SEAT_0_INPUTS)


def test_invalid_input_prints_the_library_message_and_prompts_again(run_cli):
    bracketed_inputs = [f"[{line}]" for line in SEAT_0_INPUTS]
    output = run_cli(PLAY_ARGS, ["zz", "pass", "", "\ufeff HINT\r", "undo", *bracketed_inputs])
    hint = bots.hint(INITIAL_STATE.view(0))
    for expected_text in ["'zz' is not a card", "only a dog", hint.reason, "no move"]:
        assert expected_text in output
    assert "won the game" in output


@pytest.mark.parametrize("opponents", ["Random", "search"])
def test_opponents_option_accepts_other_bots(run_cli, opponents):
    output = run_cli([*PLAY_ARGS, "--opponents", opponents], [SEAT_0_INPUTS[0], "quit"])
    assert "Cleo played" in output


@pytest.mark.parametrize("quit_command", ["q", " Q ", "quit", "exit"])
def test_quit_exits_without_a_move(run_cli, quit_command):
    assert "You played" not in run_cli(PLAY_ARGS, [quit_command, *SEAT_0_INPUTS])


def test_bots_finish_the_game_after_a_resignation(run_cli, save_path):
    output = run_cli(["play", "--save", save_path], [SEAT_0_INPUTS[0], " Resign", "Y "])
    assert "You resigned" in output
    assert "won the game" in output
    assert kw.Resign(0) in load_saved_game(save_path).history
    assert "Ada resigned" in run_cli(["replay", save_path])


@pytest.mark.parametrize("responses", [[], [""], ["no"], ["resign"], [SEAT_0_INPUTS[0]]])
def test_resignation_requires_confirmation(run_cli, save_path, responses):
    assert "You are still in" in run_cli(["play", "--save", save_path], ["resign", *responses])
    assert load_saved_game(save_path) == INITIAL_STATE


def test_resignation_can_be_undone_even_after_exit(run_cli, save_path):
    args = [*PLAY_ARGS, "--save", save_path]
    run_cli(args, ["resign", "yes", "undo", SEAT_0_INPUTS[0], "resign", "yes"])
    assert load_saved_game(save_path).is_over
    run_cli(args, ["undo", *SEAT_0_INPUTS[1:]])
    assert load_saved_game(save_path) == FINAL_STATE


def test_help_prints_the_configured_rules(run_cli):
    output = run_cli([*PLAY_ARGS, "--spare-lives=2", "--first-hand-size=5"], ["Help"])
    for rule in text.describe(kw.Rules(spare_lives=2, first_hand_size=5)).splitlines():
        assert rule in " ".join(output.split())


def test_undo_ignores_another_seats_resignation(run_cli, save_path):
    state = INITIAL_STATE.apply(kw.Resign(1))
    save_game(save_path, state)
    assert "no move to take back" in run_cli(["play", "--save", save_path], ["undo"])
    assert load_saved_game(save_path) == state


@pytest.mark.parametrize("eliminated_seat", [0, 2])
@pytest.mark.parametrize("turn_up", [False, True])
def test_play_and_replay_support_a_later_starting_round(
    run_cli, save_path, eliminated_seat, turn_up
):
    rules = kw.Rules(spare_lives=1, turn_up_every_round=turn_up)
    state = kw.new_game(4, rules=rules, start=kw.Start(4, out=[eliminated_seat]), seed=1)
    save_game(save_path, state)
    run_cli(["play", "--save", save_path], ["undo", *kw.ACTIONS * 20])
    saved_state = load_saved_game(save_path)
    assert (saved_state.start, saved_state.rules) == (state.start, rules)
    output = run_cli(["replay", save_path])
    assert output.startswith("\nRound 4")
    assert "won the game" in output


def test_unreadable_stdin_is_treated_as_end_of_input(run_cli, monkeypatch):
    def raise_bad_descriptor(prompt):
        raise OSError(errno.EBADF, "Bad file descriptor")  # This happens under nohup.

    monkeypatch.setattr("builtins.input", raise_bad_descriptor)
    assert "Bad file" not in run_cli(PLAY_ARGS)


def test_ctrl_c_exits_without_a_traceback(run_cli, monkeypatch):
    def raise_interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", raise_interrupt)
    assert "Traceback" not in run_cli(PLAY_ARGS, expected_status=130)


def test_seed_reproduces_opponent_moves_with_or_without_saving(run_cli, tmp_path):
    args = [*PLAY_ARGS, "--opponents=random"]
    input_lines = kw.ACTIONS * 3
    expected = run_cli(args, input_lines)
    assert run_cli([*args, "--save", tmp_path / "game.json"], input_lines) == expected


def test_view_uses_seat_names_and_prompt_names_the_expected_input(run_cli, save_path):
    rendered_view = text.render(INITIAL_STATE.view(0), ["You", "Ben", "Cleo"])
    assert f"{rendered_view}\nYour card: Type a card" in run_cli(PLAY_ARGS, [""])
    rules = kw.Rules(dogs_life="once_each")
    for start, prompt in [
        (kw.Start(2, chooser=0), "Name trumps: "),
        (kw.Start(2, chooser=2, dogs=[0]), "Your card, or pass: "),
    ]:
        save_game(save_path, kw.new_game(3, rules=rules, start=start, seed=0))
        assert run_cli(["play", "--save", save_path]).endswith(prompt + "\n")


def test_replay_ends_with_the_spectator_view(run_cli, save_path):
    rendered_view = text.render(INITIAL_STATE.view(None), ["Ada", "Ben", "Cleo"])
    assert run_cli(["replay", save_path]).endswith(f"\n\n{rendered_view}\n")


def test_replay_accepts_a_view_or_a_tracker_and_shows_no_hand(run_cli, save_path):
    state = apply_moves(make_game("AS 2H / KS AH", "2C"), "AS")
    tracker = kw.Tracker(2, seat=0, rules=state.rules).deal("AS 2H", turn_up="2C")
    save_game(save_path, state)
    expected = run_cli(["replay", save_path])
    for document in state.view(0), apply_moves(tracker, "AS"):
        save_path.write_text(serialization.to_json(document))
        assert run_cli(["replay", save_path]) == expected


def test_replay_accepts_a_tracker_between_rounds(run_cli, save_path):
    tracker = kw.Tracker(2, seat=None)
    save_path.write_text(serialization.to_json(tracker))
    assert run_cli(["replay", save_path]) == "Nothing has been entered yet.\n"
    save_path.write_text(serialization.to_json(tracker.score_round([4, 3]).score_round([1, 5])))
    output = run_cli(["replay", save_path])
    assert text.describe(kw.RoundEnded(2, (1, 5)), ["Ada", "Ben"]) in output
    assert "trumps" not in output.lower()


def test_hand_describes_the_position_in_words(run_cli):
    description = text.describe(INITIAL_STATE.view(0), ["You", "Ben", "Cleo"])
    assert description in run_cli(PLAY_ARGS, [" Hand "])


@pytest.mark.parametrize("level", [1, 8])
def test_level_option_selects_the_opponents(run_cli, save_path, level):
    run_cli([*PLAY_ARGS, "--level", level, "--save", save_path], SEAT_0_INPUTS[:1])
    state, bot = apply_moves(INITIAL_STATE, SEAT_0_INPUTS[0]), bots.LevelBot(level, seed=3)
    while state.to_act != 0:
        state = state.apply(bot(state.view(state.to_act)))
    assert load_saved_game(save_path) == state


def test_a_level_out_of_range_is_rejected_before_anything_is_saved(run_cli, tmp_path):
    path = tmp_path / "game.json"
    output = run_cli(["play", "--level", 9, "--save", path], expected_status=2)
    assert ("level must be between 1 and 8, got 9" in output, path.exists()) == (True, False)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "level 7 bots (the default"),
        (["--level=2"], "level 2 bots."),
        (["--opponents=random"], "random bots."),
    ],
)
def test_a_resumed_game_says_which_opponents_it_has(run_cli, save_path, options, expected):
    first_line = run_cli(["play", "--save", save_path, *options]).splitlines()[0]
    assert f"against {expected}" in first_line


@pytest.mark.parametrize(("options", "is_reseeded"), [([], True), (["--seed=0"], False)])
def test_undo_replaces_a_deal_that_was_seen_unless_a_seed_was_given(
    run_cli, save_path, options, is_reseeded
):
    state = apply_moves(make_game("AS 2H / 2S AH", "2C"), "AS 2S")
    save_game(save_path, apply_moves(state, "2H AH"))
    run_cli(["play", "--save", save_path, *options], ["undo", "quit"])
    saved_state = load_saved_game(save_path)
    assert (saved_state.view(0), saved_state.seed != state.seed) == (state.view(0), is_reseeded)
