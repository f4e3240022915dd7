"""A reference game and helpers for the command-line tests."""

import sys

import pytest

import knockout_whist as kw
from knockout_whist import bots, serialization
from knockout_whist._cli.save_file import SaveFile

CLI_COMMAND = [sys.executable, "-m", "knockout_whist"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Requires POSIX files or signals")

# Running PLAY_ARGS with SEAT_0_INPUTS plays from INITIAL_STATE to FINAL_STATE.
PLAY_ARGS = ["play", "--players", "3", "--seed", "3"]
INITIAL_STATE = kw.new_game(3, seed=3)
FINAL_STATE = bots.play_out(INITIAL_STATE, [bots.AdviceBot()] * 3)
SEAT_0_INPUTS = [
    str(event.card if isinstance(event, kw.CardPlayed) else event.suit)
    for event in FINAL_STATE.events
    if isinstance(event, kw.CardPlayed | kw.TrumpChosen) and event.seat == 0
]


def load_saved_game(path):
    return serialization.from_json(path.read_bytes(), kw.GameState)


def save_game(path, state):
    SaveFile(path).write(state)
