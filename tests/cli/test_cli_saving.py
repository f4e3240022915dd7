"""`play --save` never loses a game, despite crashes, I/O errors and concurrent writers."""

import errno
import os
import subprocess
import sys
import threading

import pytest
from cli_fixtures import (
    FINAL_STATE,
    INITIAL_STATE,
    PLAY_ARGS,
    SEAT_0_INPUTS,
    load_saved_game,
    posix_only,
    save_game,
)

import knockout_whist as kw
from knockout_whist._cli.file_io import lock_file
from knockout_whist._cli.save_file import SaveFile

CRASHING_LAUNCHER_SOURCE = """
import os
from knockout_whist._cli import main
os.fsync = lambda descriptor: os._exit(9)
main()
"""


def test_save_resume_undo_and_replay(run_cli, tmp_path):
    path = tmp_path / "game.json"
    run_cli([*PLAY_ARGS, "--save", path], SEAT_0_INPUTS[:2])
    state_after_two_moves = load_saved_game(path)
    assert "Resuming" in run_cli(["play", "--save", path], [SEAT_0_INPUTS[2], "undo"])
    assert load_saved_game(path) == state_after_two_moves
    run_cli([*PLAY_ARGS, "--save", path], SEAT_0_INPUTS[2:])
    assert load_saved_game(path) == FINAL_STATE
    assert list(tmp_path.iterdir()) == [path]
    play_count = sum(type(action) is kw.Play for action in FINAL_STATE.history)
    assert run_cli(["replay", path]).count(" played ") == play_count


@pytest.mark.parametrize(
    "content",
    [b"my essay", b" " * 1_000_001 + b"essay", b'{"type": "game", "version": 2}'],
    ids=len,
)
def test_file_that_is_not_a_game_is_never_overwritten(run_cli, tmp_path, content):
    path = tmp_path / "essay.txt"
    path.write_bytes(content)
    assert "as a saved game" in run_cli(["play", "--save", path], expected_status=2)
    assert path.read_bytes() == content


def test_failed_save_preserves_the_previous_game(run_cli, save_path, monkeypatch):
    def raise_disk_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", raise_disk_full)
    output = run_cli(["play", "--save", save_path], SEAT_0_INPUTS, expected_status=2)
    assert "No space left" in output
    assert load_saved_game(save_path) == INITIAL_STATE
    assert list(save_path.parent.iterdir()) == [save_path]


def test_stale_writer_is_rejected(run_cli, save_path, monkeypatch):
    def modify_file_and_respond(prompt):
        save_game(save_path, FINAL_STATE)
        return SEAT_0_INPUTS[0]

    monkeypatch.setattr("builtins.input", modify_file_and_respond)
    assert "another terminal" in run_cli(["play", "--save", save_path], expected_status=2)
    assert load_saved_game(save_path) == FINAL_STATE


def test_second_writer_of_a_new_file_is_rejected(tmp_path):
    path = tmp_path / "game.json"
    first_writer, second_writer = SaveFile(path), SaveFile(path)
    first_writer.write(FINAL_STATE)
    with pytest.raises(kw.KnockoutWhistError, match="has changed"):
        second_writer.write(INITIAL_STATE)
    assert load_saved_game(path) == FINAL_STATE


def test_concurrent_write_waits_for_the_lock_and_is_rejected(save_path, monkeypatch):
    first_writer, second_writer = SaveFile(save_path), SaveFile(save_path)
    second_write_blocked, first_write_done = threading.Event(), threading.Event()
    error_messages = []
    original_replace = os.replace

    def write_concurrently():
        try:
            second_writer.write(INITIAL_STATE.apply(INITIAL_STATE.legal_actions()[0]))
        except kw.KnockoutWhistError as error:
            error_messages.append(str(error))
        second_write_blocked.set()

    def replace_after_second_write_starts(*paths):
        monkeypatch.setattr(os, "replace", original_replace)
        thread.start()
        second_write_blocked.wait(30)
        original_replace(*paths)

    def wait_for_first_write(seconds):
        second_write_blocked.set()
        first_write_done.wait(30)

    thread = threading.Thread(target=write_concurrently)
    monkeypatch.setattr(os, "replace", replace_after_second_write_starts)
    monkeypatch.setattr("time.sleep", wait_for_first_write)
    first_writer.write(FINAL_STATE)
    first_write_done.set()
    thread.join()
    (error_message,) = error_messages
    assert "has changed" in error_message
    assert load_saved_game(save_path) == FINAL_STATE


@posix_only
def test_lock_is_reacquired_if_the_file_was_replaced(save_path, monkeypatch):
    import fcntl

    original_flock = fcntl.flock
    locked_file_stats = []

    def replace_before_first_lock(file, operation):
        if not locked_file_stats:
            replacement_path = save_path.with_name("new")
            replacement_path.write_bytes(save_path.read_bytes())
            replacement_path.replace(save_path)
        locked_file_stats.append(os.fstat(file.fileno()))
        original_flock(file, operation)

    monkeypatch.setattr(fcntl, "flock", replace_before_first_lock)
    save_game(save_path, FINAL_STATE)
    assert not os.path.samestat(locked_file_stats[0], locked_file_stats[-1])


def test_lock_timeout_prints_an_error(run_cli, save_path):
    with lock_file(save_path):
        output = run_cli(["play", "--save", save_path], expected_status=2)
    assert (".game.json.lock" if sys.platform == "win32" else "It is locked") in output


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows has a lock file")
def test_stale_lock_file_does_not_block_saving(run_cli, save_path):
    save_path.with_name(".game.json.lock").touch()
    run_cli(["play", "--save", save_path], SEAT_0_INPUTS)
    assert load_saved_game(save_path) == FINAL_STATE


@pytest.mark.parametrize(
    ("failure_count", "expected_status", "expected_state"),
    [(5, 0, FINAL_STATE), (999, 2, INITIAL_STATE)],
)
def test_save_retries_until_timeout(
    run_cli, save_path, monkeypatch, failure_count, expected_status, expected_state
):
    original_replace = os.replace
    remaining_failures = failure_count

    def replace_after_failures(*paths):
        nonlocal remaining_failures
        if remaining_failures:
            remaining_failures -= 1
            raise PermissionError(errno.EACCES, "Access is denied")
        original_replace(*paths)

    monkeypatch.setattr(os, "replace", replace_after_failures)
    run_cli(["play", "--save", save_path], SEAT_0_INPUTS, expected_status)
    assert load_saved_game(save_path) == expected_state
    assert list(save_path.parent.iterdir()) == [save_path]


def test_read_only_file_is_rejected_before_the_first_move(run_cli, save_path):
    save_path.chmod(0o444)
    output = run_cli(["play", "--save", save_path], SEAT_0_INPUTS, expected_status=2)
    assert output == f"knockout-whist: Cannot save to {save_path}: It is read-only.\n"
    assert load_saved_game(save_path) == INITIAL_STATE


def test_finished_game_opens_from_a_read_only_file(run_cli, save_path):
    save_game(save_path, FINAL_STATE)
    save_path.chmod(0o444)
    assert "That game is over" in run_cli(["play", "--save", save_path])


@pytest.mark.parametrize("content", [b"", b"\r\n"])
def test_blank_file_starts_a_new_game(run_cli, save_path, content):
    save_path.write_bytes(content)
    assert "Resuming" not in run_cli([*PLAY_ARGS, "--save", save_path], SEAT_0_INPUTS)
    assert load_saved_game(save_path) == FINAL_STATE


def test_file_deleted_during_play_is_recreated(save_path):
    save_file = SaveFile(save_path)
    save_path.unlink()
    save_file.write(FINAL_STATE)
    assert load_saved_game(save_path) == FINAL_STATE


def test_crash_during_a_save_preserves_the_game_and_the_next_run_cleans_up(run_cli, save_path):
    command = [sys.executable, "-c", CRASHING_LAUNCHER_SOURCE, "play", "--save", save_path]
    result = subprocess.run(command, input=SEAT_0_INPUTS[0], text=True, capture_output=True)
    assert result.returncode == 9
    run_cli(["play", "--save", save_path])
    assert load_saved_game(save_path) == INITIAL_STATE
    assert list(save_path.parent.iterdir()) == [save_path]


@posix_only
def test_save_follows_symlinks_restricts_permissions_and_rejects_special_files(run_cli, save_path):
    link_path, loop_path, fifo_path = map(save_path.with_name, ["link", "loop", "fifo"])
    link_path.symlink_to(save_path)
    loop_path.symlink_to(loop_path)
    os.mkfifo(fifo_path)
    run_cli(["play", "--save", link_path], SEAT_0_INPUTS)
    assert link_path.is_symlink()
    assert load_saved_game(save_path) == FINAL_STATE
    assert save_path.stat().st_mode & 0o777 == 0o600
    for args in (["play", "--save", loop_path], ["replay", loop_path]):
        assert "symbolic links" in run_cli(args, expected_status=2)
    assert "not a regular file" in run_cli(["play", "--save", fifo_path], expected_status=2)
