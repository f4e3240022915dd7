"""The solo table in an installed Firefox. Playwright needs its own build, so this uses BiDi."""

import contextlib
import itertools
import json
import shutil
import subprocess
import time

import pytest
from layout_checks import FIND_LAYOUT_ERRORS_SCRIPT
from page_helpers import LEGAL_ACTION_SELECTOR, PHONE_VIEWPORT, STORAGE_KEY, TIMEOUT_MS
from server_fixtures import import_example
from websockets.sync.client import connect

import knockout_whist as kw
from knockout_whist import serialization

FIREFOX_PATH = shutil.which("firefox-esr") or shutil.which("firefox")
ARROW_RIGHT, ENTER = "\ue014", "\ue007"


class BidiTab:
    def __init__(self, socket):
        self.socket = socket
        self.command_ids = itertools.count()
        self.send_command("session.new", capabilities={})
        self.context_id = self.send_command("browsingContext.create", type="tab")["context"]
        self.send_command(
            "browsingContext.setViewport", context=self.context_id, viewport=PHONE_VIEWPORT
        )

    def send_command(self, method, **params):
        self.socket.send(
            json.dumps({"id": next(self.command_ids), "method": method, "params": params})
        )
        reply = json.loads(self.socket.recv(TIMEOUT_MS / 1000))
        assert reply["type"] == "success", reply
        return reply["result"]

    def navigate(self, url):
        self.send_command(
            "browsingContext.navigate", context=self.context_id, url=url, wait="complete"
        )

    def press_key(self, key):
        actions = [{"type": action_type, "value": key} for action_type in ["keyDown", "keyUp"]]
        keyboard = {"type": "key", "id": "keyboard", "actions": actions}
        self.send_command("input.performActions", context=self.context_id, actions=[keyboard])

    def evaluate(self, expression):
        options = {"target": {"context": self.context_id}, "awaitPromise": False}
        reply = self.send_command(
            "script.evaluate", expression=f"JSON.stringify({expression})", **options
        )
        return json.loads(reply["result"]["value"])

    def wait_for_turn(self, card_count):
        hand_size_expression = "document.querySelectorAll('.hand .card').length"
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        has_legal_action = f"!!document.querySelector('{LEGAL_ACTION_SELECTOR}')"
        while not self.evaluate(f"{hand_size_expression} == {card_count} && {has_legal_action}"):
            assert time.monotonic() < deadline, self.evaluate("document.body.innerText")
            time.sleep(0.1)


@contextlib.contextmanager
def launch_firefox(profile_directory):
    command = [
        FIREFOX_PATH,
        "--headless",
        "--profile",
        profile_directory,
        "--remote-debugging-port",
        "0",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{url}/session", proxy=None, open_timeout=TIMEOUT_MS / 1000) as socket:
                yield BidiTab(socket)
        finally:
            process.terminate()


@pytest.mark.skipif(not FIREFOX_PATH, reason="This needs Firefox.")
def test_solo_page_resumes_plays_and_saves(solo_url, tmp_path):
    storage_expression = f"localStorage['{STORAGE_KEY}']"
    initial_state = kw.new_game(4, seed=1)
    saved = f"1 {serialization.to_json(initial_state)}"
    with launch_firefox(tmp_path) as tab:
        tab.navigate(solo_url.replace("solo.html", "page/page.css"))  # It has the same origin.
        tab.evaluate(f"{storage_expression} = {json.dumps(saved)}")
        tab.navigate(solo_url + "?pace=0")
        tab.wait_for_turn(card_count=7)
        tab.press_key(ARROW_RIGHT)
        tab.press_key(ENTER)
        tab.wait_for_turn(card_count=6)
        _, saved_state = import_example("solo").load_game(tab.evaluate(storage_expression))
        assert saved_state.rewind_to(0) == initial_state != saved_state
        assert not tab.evaluate(f"({FIND_LAYOUT_ERRORS_SCRIPT})()")
