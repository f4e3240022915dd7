"""Helpers that start the example server, connect to it and check its messages."""

import contextlib
import importlib
import json
import re
import sqlite3
import subprocess
import sys
from unittest import mock

from support import ROOT, replay_states
from websockets.sync.client import connect

import knockout_whist as kw
from knockout_whist import serialization

TABLE_DIRECTORY = ROOT / "docs" / "examples" / "table"


def import_example(name):
    """Import and return the table's Python module called `name`."""
    with mock.patch.object(sys, "path", [str(TABLE_DIRECTORY), *sys.path]):
        return importlib.import_module(name)


class ServerLinks(list):
    """The links that a server printed, in seat order, with the spectators' link last."""

    output = ""
    process = None


@contextlib.contextmanager
def run_server(database_path, *arguments, port=0, directory=TABLE_DIRECTORY, **popen_options):
    """Run server.py with `arguments`, and yield its links. Kill it on exit, to simulate a crash."""
    command = [sys.executable, directory / "server.py", *arguments, "--port", str(port)]
    command += ["--db", database_path] if database_path else []
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        command, text=True, errors="replace", **pipes, **popen_options
    ) as process:
        try:
            links = ServerLinks()
            links.process = process
            for line in process.stdout:
                links.output += line
                links += re.findall(r"http\S+#\S+$", line)
                if "Ctrl-C" in line:
                    break
            yield links
        finally:
            process.kill()


class Client:
    """A WebSocket client that records every message and the latest frame."""

    def __init__(self, socket):
        self.socket = socket
        self.messages = []
        self.frame = None

    def receive_message(self):
        self.messages.append(self.socket.recv(timeout=60))
        message = json.loads(self.messages[-1])
        if "scenes" in message:
            self.frame = message["scenes"][-1]["frame"]
        return message

    def wait_for_frame(self, move_number):
        """Receive messages until the latest frame reaches `move_number`, and return that frame."""
        while self.frame is None or self.frame["move_number"] < move_number:
            self.receive_message()
        return self.frame

    def send_request(self, message):
        """Send `message`, and return the next message that has no scenes."""
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
        while "scenes" in (reply := self.receive_message()):
            pass
        return reply


@contextlib.contextmanager
def connect_client(link):
    """Yield a Client that has sent the token in `link`."""
    base_url, token = link.split("#")
    with connect(base_url.replace("http", "ws") + "ws", proxy=None, max_queue=None) as socket:
        socket.send(token)
        yield Client(socket)


def insert_game(database_path, people, state, level=7):
    """Store a game. The default `level` is deterministic."""
    with contextlib.closing(import_example("store").Store(database_path)) as store:
        store.set_level(store.create_game(people, state), level)


def load_stored_game(database_path, game_id=1):
    with contextlib.closing(sqlite3.connect(database_path)) as connection:
        (state_json,) = connection.execute(
            "SELECT state FROM games WHERE id = ?", (game_id,)
        ).fetchone()
    return serialization.from_json(state_json, kw.GameState)


def strip_trick_fields(frame):
    """Return the JSON `frame` with None in the fields that vary between a won trick's scenes."""
    trick_fields = ["trick", "winning_seat", "to_act", "legal_actions"]
    return frame | dict.fromkeys(trick_fields) if frame["event"]["type"] == "trick_won" else frame


def assert_no_leak(messages, final_state, seat):
    """Assert that `messages` contain only frames of `seat`, and no card hidden from that seat."""
    expected_frames = [
        strip_trick_fields(serialization.to_dict(frame))
        for frame in final_state.view(seat).frames()
    ]
    states = list(replay_states(final_state))
    move_number = None
    for message in messages:
        assert str(final_state.seed) not in message
        reply = json.loads(message)
        # The names of all 52 cards are the same in every game.
        assert len(reply.get("setting", {}).pop("cards", kw.DECK)) == len(kw.DECK)
        for scene in reply.get("scenes", []):
            assert strip_trick_fields(scene["frame"]) in expected_frames
            move_number = scene["frame"]["move_number"]
        known_cards = {getattr(event, "card", None) for event in states[move_number].events}
        known_cards |= {getattr(event, "turn_up", None) for event in states[move_number].events}
        if seat is not None:
            known_cards |= {
                *states[move_number].hands[seat],
                *states[max(move_number - 1, 0)].hands[seat],
            }
        reply_json = json.dumps(reply)
        mentioned_cards = {
            card for card in kw.DECK if f'"{card}"' in reply_json or card.name in reply_json
        }
        assert mentioned_cards <= known_cards
    assert move_number is not None
