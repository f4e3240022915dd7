"""Both tables in WebKitGTK, which shares its engine with Safari, driven over W3C WebDriver."""

import contextlib
import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time

import pytest
from layout_checks import FIND_LAYOUT_ERRORS_SCRIPT
from page_helpers import (
    GAME_OVER_SELECTOR,
    LEGAL_ACTION_SELECTOR,
    PHONE_VIEWPORT,
    STORAGE_KEY,
    TIMEOUT_MS,
)
from server_fixtures import import_example, insert_game, load_stored_game, run_server

import knockout_whist as kw
from knockout_whist import bots, serialization

pytestmark = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")),
    reason="This needs Debian's webkit2gtk-driver, xvfb and xauth.",
)
DOUBLE_TAP_SECONDS = 0.4
BOT_LEVEL = 7  # It is deterministic, so native Python can predict the game.


def wait_until(predicate, describe_failure=str):
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not predicate():
        assert time.monotonic() < deadline, describe_failure()
        time.sleep(0.05)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class WebDriverSession:
    def __init__(self, port):
        self.port = port
        self.path = "/session"
        self.path += "/" + self.send_command("", capabilities={})["sessionId"]
        # The browser's toolbar is 38 pixels high, and limits how narrow the window can be.
        self.send_command("/window/rect", width=PHONE_VIEWPORT["width"], height=678)

    def send_command(self, command, method="POST", **parameters):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, TIMEOUT_MS / 1000)
        with contextlib.closing(connection):
            body = json.dumps(parameters) if method == "POST" else None
            connection.request(method, self.path + command, body)
            response = connection.getresponse()
            reply = json.load(response)
        assert response.status == 200, reply
        return reply["value"]

    def evaluate(self, expression, *arguments):
        return self.send_command("/execute/sync", script=f"return {expression}", args=arguments)

    def wait_for_element(self, selector):
        wait_until(
            lambda: self.evaluate("!!document.querySelector(arguments[0])", selector),
            describe_failure=lambda: self.evaluate("document.body.innerText"),
        )

    def click(self, selector):
        self.wait_for_element(selector)
        time.sleep(DOUBLE_TAP_SECONDS)
        [element_id] = self.send_command("/element", using="css selector", value=selector).values()
        self.send_command(f"/element/{element_id}/click")

    def find_layout_errors(self):
        return self.evaluate(f"({FIND_LAYOUT_ERRORS_SCRIPT})()")


@pytest.fixture(scope="module")
def session():
    with socket.create_server(("127.0.0.1", 0)) as port_probe:
        port = port_probe.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    # Software compositing and optimizing Pyodide's WebAssembly would double the CPU time.
    environment = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "JSC_useOMGJIT": "false"}
    with subprocess.Popen(command, env=environment, process_group=0) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_listening(port))
            yield WebDriverSession(port)
        finally:
            os.killpg(process.pid, signal.SIGTERM)  # This includes Xvfb and the browser.


@pytest.fixture(scope="module")
def final_state():
    """Return a finished game in which seat 0 plays a card, names trumps and passes."""
    rules = kw.Rules(first_hand_size=4, dogs_life="once_each")
    for seed in range(1000):
        state = bots.play_out(
            kw.new_game(4, rules=rules, seed=seed), [bots.LevelBot(BOT_LEVEL)] * 4
        )
        action_types = {type(action) for action in list_first_seat_actions(state)}
        if action_types == {kw.Play, kw.ChooseTrump, kw.Pass}:
            return state
    raise AssertionError("No game in 1000 has every type of action for seat 0.")


def list_first_seat_actions(state):
    history = enumerate(state.history)
    return [action for number, action in history if state.rewind_to(number).to_act == 0]


def play_game(session, final_state):
    """Click each action of seat 0 in `final_state`, and check the layout and the result."""
    for action in list_first_seat_actions(final_state):
        selector = f'{LEGAL_ACTION_SELECTOR}[data-action="{action}"]'
        session.wait_for_element(selector)
        assert not session.find_layout_errors()
        session.click(selector)
    session.wait_for_element(GAME_OVER_SELECTOR)
    assert not session.find_layout_errors()
    assert session.evaluate("document.querySelectorAll('.log p').length") == len(final_state.events)


def test_whole_solo_game(session, solo_url, final_state):
    storage_expression = f"localStorage['{STORAGE_KEY}']"
    session.send_command("/url", url=solo_url.replace("solo.html", "page/page.css"))
    saved = f"{BOT_LEVEL} {serialization.to_json(final_state.rewind_to(0))}"
    session.evaluate(f"{storage_expression} = arguments[0]", saved)
    session.send_command("/url", url=f"{solo_url}?pace=0")
    session.click("#hint:enabled")
    session.wait_for_element(".hinted")
    play_game(session, final_state)
    _, saved_state = import_example("solo").load_game(session.evaluate(storage_expression))
    assert saved_state == final_state


def test_whole_online_game(session, tmp_path, final_state):
    database_path = tmp_path / "db"
    insert_game(database_path, ["Ann"], final_state.rewind_to(0), BOT_LEVEL)
    with run_server(database_path) as links:
        session.send_command("/url", url=links[0].replace("#", "?pace=0#"))
        play_game(session, final_state)
        session.click("#again")
        session.wait_for_element(LEGAL_ACTION_SELECTOR)
    assert load_stored_game(database_path) == final_state
