"""The `tournament` command: loading bots, worker processes and output."""

import functools
import re
import signal
import subprocess
import sys

import pytest
from cli_fixtures import CLI_COMMAND, posix_only

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist._cli import main

FAILING_BOTS_SOURCE = """
import os, sys
def raise_stop(view): raise StopIteration
def raise_broken_pipe(view): raise BrokenPipeError
def raise_exit(view): sys.exit()
def crash_process(view): os._exit(1)
lambda_bot = lambda view: None
"""
BOT_SOURCE_TEMPLATE = """
from {helper_module} import ACTION_INDEX
class Bot:
    def __call__(self, view): return view.legal_actions()[ACTION_INDEX]
"""
STATEFUL_BOT_SOURCE = """
class Bot:
    def __call__(self, view):
        self.view = view
        return view.legal_actions()[0]
instance = Bot()
"""
BLOCKING_BOT_SOURCE = """
import time
def block_worker(view):
    print('busy', flush=True)
    time.sleep(100)
"""
SPAWN_LAUNCHER_SOURCE = """
import multiprocessing, sys
from knockout_whist._cli import main
multiprocessing.set_start_method('spawn')
sys.exit(main())
"""


@pytest.mark.parametrize(
    ("bot_name", "worker_count", "expected_status", "expected_message"),
    [
        ("raise_stop", 2, 1, "StopIteration\nThe bot raise_stop was to move"),
        ("raise_broken_pipe", 1, 1, "BrokenPipeError\nThe bot raise_broken_pipe was to move"),
        ("raise_exit", 1, 1, "SystemExit\nThe bot raise_exit was to move"),
        ("crash_process", 2, 2, "A worker process terminated unexpectedly"),
        ("lambda_bot", 2, 2, "<lambda> cannot be pickled for another process"),
    ],
)
def test_failing_bot_prints_an_error_and_no_standings(
    tmp_path, bot_name, worker_count, expected_status, expected_message
):
    (tmp_path / "custom.py").write_text(FAILING_BOTS_SOURCE)
    command = [*CLI_COMMAND, "tournament", f"custom:{bot_name}", f"--workers={worker_count}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (expected_status, "")
    assert expected_message in result.stderr


def test_tournament_forwards_its_options(run_cli):
    options = ["--games=6", "--seed=5", "--first-hand-size=3", "--players=3"]
    entrants = [bots.RandomBot(), bots.RandomBot(), bots.AdviceBot()]
    standings = bots.tournament(entrants, games=6, seed=5, rules=kw.Rules(first_hand_size=3))
    lines = run_cli(["tournament", "random", "random", "advice", *options]).splitlines()
    assert lines[:3] == list(map(str, standings))


def test_last_bot_fills_the_remaining_seats(run_cli):
    output = run_cli(["tournament", "random", "random", "advice", "--players=5", "--games=5"])
    bot_names = re.findall(r"^(\w+) #.:", output, re.MULTILINE)
    assert bot_names == ["RandomBot"] * 2 + ["AdviceBot"] * 3


def test_progress_is_printed_to_a_tty_and_then_erased(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["tournament", "--games=8"])
    assert capsys.readouterr().err == f"0 of 8 games\r4 of 8 games\r{' ' * 12}\r"


def test_illegal_action_is_printed_with_its_notes(run_cli, tmp_path, monkeypatch):
    (tmp_path / "pass_bot.py").write_text("import knockout_whist as kw\nbot = lambda _: kw.Pass()")
    monkeypatch.chdir(tmp_path)
    output = run_cli(["tournament", "pass_bot.py:bot"], expected_status=2)
    message, bot_note, seed_note = output.splitlines()
    assert "only a dog" in message
    assert "chose Pass()" in bot_note
    assert "seed" in seed_note


@pytest.mark.parametrize(
    ("helper_modules", "expected_status"), [(["one", "other"], 0), (["same", "same"], 2)]
)
def test_bot_files_with_the_same_name_never_share_modules(
    tmp_path, helper_modules, expected_status
):
    directories = [tmp_path / "v0.1", tmp_path / "my bots"]
    action_indices = [0, -1]
    for directory, module, index in zip(directories, helper_modules, action_indices, strict=True):
        directory.mkdir()
        (directory / "my-bot.py").write_text(BOT_SOURCE_TEMPLATE.format(helper_module=module))
        (directory / f"{module}.py").write_text(f"ACTION_INDEX = {index}")
    bot_specs = ["v0.1/my-bot.py:Bot", f"{directories[1] / 'my-bot.py'}:Bot"]
    options = ["--players=2", "--games=40", "--workers=2"]
    command = [sys.executable, "-c", SPAWN_LAUNCHER_SOURCE, "tournament", *bot_specs, *options]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert result.returncode == expected_status
    if expected_status:
        assert "contain a module named 'same'. Rename one" in result.stderr
    else:
        entrants = [
            lambda view, index=index: view.legal_actions()[index] for index in action_indices
        ]
        expected = str(bots.tournament(entrants, games=40)[0]).replace("<lambda>", "Bot")
        assert result.stdout.startswith(expected)


def test_class_from_a_file_is_instantiated_for_each_game(run_cli, tmp_path):
    path = tmp_path / "custom.py"
    path.write_text(STATEFUL_BOT_SOURCE)
    assert "Bot #1: 25.0%" in run_cli(["tournament", f"{path}:Bot", "--games=4"])
    assert "pass its class" in run_cli(["tournament", f"{path}:instance"], expected_status=2)


@pytest.mark.skipif(sys.platform != "win32", reason="Other platforms would start all 62 workers")
def test_worker_count_is_clamped_on_windows(run_cli):
    assert "of 4 games" in run_cli(["tournament", "--games=4", "--workers=62"])


def test_subprocess_with_workers_matches_the_library(run_cli):
    args = ["tournament", "knockout_whist.bots:AdviceBot", "Random", "--games", "40"]
    output = subprocess.check_output([*CLI_COMMAND, *args, "--workers", "2"], text=True)
    assert output == run_cli(args)
    first, *others = bots.tournament([bots.AdviceBot(), *[bots.RandomBot()] * 3], games=40)
    lines = output.splitlines()
    assert lines[:4] == list(map(str, [first, *others]))
    assert lines[6:] == [
        f"AdviceBot minus RandomBot #{number}: {first.compared_with(other)}"
        for number, other in enumerate(others, start=2)
    ]


@posix_only
@pytest.mark.parametrize(
    ("signal_name", "expected_status"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGKILL", -9)]
)
def test_signal_terminates_the_workers(tmp_path, signal_name, expected_status):
    (tmp_path / "custom.py").write_text(BLOCKING_BOT_SOURCE)
    command = [*CLI_COMMAND, "tournament", "custom.py:block_worker", "--workers=2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # If a shell runs the tests in the background, they may inherit SIG_IGN for SIGINT.
    restore_sigint = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=restore_sigint, **pipes) as process:
        # Wait for both workers. The fork server prints a traceback if it is killed during a start.
        assert (process.stdout.readline() + process.stdout.readline()).count(b"busy") == 2
        process.send_signal(getattr(signal, signal_name))
        # The workers inherit the pipes, so this also waits for them to exit.
        _, stderr = process.communicate(timeout=60)
    assert process.returncode == expected_status
    assert b"Traceback" not in stderr
