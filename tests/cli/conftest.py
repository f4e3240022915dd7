"""Fixtures for the command-line tests."""

import io
import sys

import pytest
from cli_fixtures import PLAY_ARGS

from knockout_whist._cli import file_io, main


@pytest.fixture
def run_cli(monkeypatch, capsys):
    """Return a function that runs the command in this process and returns its stdout and stderr."""
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr(file_io, "_RETRY_DELAY_SECONDS", 0.001)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run_cli(args, input_lines=(), expected_status=0):
        stdin = io.StringIO("".join(f"{line}\n" for line in input_lines))
        monkeypatch.setattr(sys, "stdin", stdin)
        assert main([str(arg) for arg in args]) == expected_status
        return "".join(capsys.readouterr())

    return run_cli


@pytest.fixture
def save_path(run_cli, tmp_path):
    """Return the path of a save file that contains `INITIAL_STATE`."""
    path = tmp_path / "game.json"
    run_cli([*PLAY_ARGS, "--save", path])
    return path
