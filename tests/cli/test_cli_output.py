"""Console output: color, word wrapping and write errors."""

import ctypes
import errno
import io
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from cli_fixtures import CLI_COMMAND, PLAY_ARGS, posix_only


def remove_colors(output):
    return re.sub(r"\x1b\[[\d;]+m", "", output)


def convert_to_plain_text(output):
    """Return `output` without colors, and with its cards written like TH."""
    return remove_colors(output).translate(str.maketrans("♣♦♥♠", "CDHS")).replace("[10", "[T")


def test_a_terminal_whose_encoding_lacks_the_symbols_gets_letters(run_cli, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "latin-1")
    terminal.isatty = lambda: True
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(sys, "stdout", terminal)
    run_cli(PLAY_ARGS)
    assert re.search(rb"\[T[CDHS]\]", terminal.buffer.getvalue())


@posix_only
@pytest.mark.parametrize(
    ("is_tty", "environment", "expects_color"),
    [
        (True, {}, True),
        (False, {}, False),
        (True, {"NO_COLOR": "1"}, False),
        (True, {"TERM": "dumb"}, False),
        (False, {"FORCE_COLOR": "1", "TERM": "dumb"}, True),
        (False, {"FORCE_COLOR": ""}, False),
        (True, {"FORCE_COLOR": "1", "NO_COLOR": "1"}, False),
    ],
)
def test_color_depends_on_tty_and_environment(
    run_cli, monkeypatch, is_tty, environment, expects_color
):
    plain_output = run_cli(PLAY_ARGS)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_tty)
    for name, value in {"NO_COLOR": "", "TERM": "xterm", "COLUMNS": "200", **environment}.items():
        monkeypatch.setenv(name, value)
    output = run_cli(PLAY_ARGS)
    assert ("\x1b[" in output) == expects_color
    assert bool(re.search(r"\[10[♣♦♥♠]", remove_colors(output))) == is_tty
    assert convert_to_plain_text(output) == plain_output
    heart_color_codes = set(re.findall(r"(\d+)m(?:\w{1,2}[H♥]|hearts)", output))
    assert heart_color_codes == ({"31"} if expects_color else set())


@pytest.mark.parametrize(("is_console", "supports_ansi"), [(1, 1), (1, 0), (0, 0)])
def test_windows_color_requires_virtual_terminal_mode(
    run_cli, monkeypatch, is_console, supports_ansi
):
    requested_modes = []

    def get_console_mode(handle, mode_pointer):
        ctypes.memset(mode_pointer, 3, 1)
        return is_console

    def set_console_mode(handle, mode):
        requested_modes.append(mode)
        return supports_ansi

    kernel32 = SimpleNamespace(
        GetStdHandle=abs, GetConsoleMode=get_console_mode, SetConsoleMode=set_console_mode
    )
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", "")
    monkeypatch.setenv("TERM", "")
    assert ("\x1b[" in run_cli(["demo"])) == supports_ansi
    assert set(requested_modes) == ({7} if is_console else set())


def test_narrow_terminal_wraps_at_word_boundaries(run_cli, monkeypatch):
    unwrapped_output = run_cli(PLAY_ARGS, ["help"])
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "60")
    output = run_cli(PLAY_ARGS, ["help"]).replace("Your card: ", "")
    assert max(map(len, output.splitlines())) <= 60
    assert (
        convert_to_plain_text(output).split() == unwrapped_output.replace("Your card: ", "").split()
    )


@pytest.mark.parametrize("args", [["demo"], PLAY_ARGS, ["tournament", "--games=4"], ["--help"]])
@pytest.mark.parametrize(
    ("error_number", "expected_status", "expected_output"),
    [
        (errno.ENOSPC, 2, "knockout-whist: Cannot print: Full.\n"),
        (errno.EINVAL if sys.platform == "win32" else errno.EPIPE, 0, ""),
        (None, 2, "knockout-whist: Cannot print: the standard output is closed.\n"),
    ],
)
def test_unwritable_stdout_sets_the_exit_status(
    run_cli, monkeypatch, args, error_number, expected_status, expected_output
):
    class FailingStream(io.StringIO):
        def flush(self):
            if self.getvalue():
                raise OSError(error_number, "Full")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None if error_number is None else FailingStream())
        assert run_cli(args, expected_status=expected_status) == expected_output


def test_closed_pipe_exits_without_an_error():
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    result = subprocess.run([*CLI_COMMAND, "demo"], stdout=write_descriptor, stderr=subprocess.PIPE)
    os.close(write_descriptor)
    assert (result.returncode, result.stderr) == (0, b"")
