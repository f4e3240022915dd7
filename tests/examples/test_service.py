"""The example HTTP service."""

import contextlib
import os
import random
import re
import runpy
import threading
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest
from fastapi.testclient import TestClient
from support import ROOT

import knockout_whist as kw
from knockout_whist.serialization import to_dict

SERVICE = runpy.run_path(str(ROOT / "docs" / "examples" / "service" / "service.py"))


class GameClient:
    def __init__(self, client, players=3, **rules):
        created_game = client.post("/games", json={"players": players, "rules": rules}).json()
        self.client = client
        self.game_id = created_game["game"]
        self.tokens = created_game["tokens"]

    def build_headers(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}

    def get_frames(self, seat, **query):
        url = f"/games/{self.game_id}/frames"
        return self.client.get(url, params=query, headers=self.build_headers(seat))

    def submit_move(self, seat, move_number, action):
        body = {"move_number": move_number, "action": action}
        return self.client.post(
            f"/games/{self.game_id}/moves", json=body, headers=self.build_headers(seat)
        )

    def load_state(self):
        with SERVICE["open_transaction"]() as db:
            return SERVICE["load_state"](db, self.game_id)


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("WHIST_DATABASE", str(tmp_path / "games.sqlite"))
    with TestClient(SERVICE["app"]) as client:
        yield client


def assert_documented(client, response):
    """Assert that the OpenAPI document declares the status and the body of `response`."""
    document = client.get("/openapi.json").json()
    path = re.sub(r"^/games/[^/]+", "/games/{game}", response.request.url.path)
    operation = document["paths"][path][response.request.method.lower()]
    content = operation["responses"][str(response.status_code)]["content"]
    schema = content["application/json"]["schema"] | {"components": document["components"]}
    jsonschema.Draft202012Validator(schema).validate(response.json())


def test_a_game_can_be_played_from_frames_alone(client):
    game, rng = GameClient(client, first_hand_size=3), random.Random(0)
    frames_by_seat = {seat: game.get_frames(seat).json() for seat in (0, 1, 2, None)}
    while (seat := frames_by_seat[None][-1]["to_act"]) is not None:
        frame = frames_by_seat[seat][-1]
        action = rng.choice(frame["legal_actions"])
        frames_by_seat[seat] += game.submit_move(seat, frame["move_number"], action).json()
        for viewer, frames in frames_by_seat.items():
            frames += game.get_frames(viewer, since=frames[-1]["move_number"]).json()
    state = game.load_state()
    assert state.is_over
    for seat, frames in frames_by_seat.items():
        assert frames == [to_dict(frame) for frame in state.view(seat).frames()]
        assert game.get_frames(seat).json()[-1] == frames[-1]


def test_rejected_requests_return_the_reason_and_leave_the_state_unchanged(client):
    game, other_game = GameClient(client), GameClient(client)
    initial_state = game.load_state()
    legal_action = to_dict(initial_state.legal_actions()[0])
    other_game.game_id = game.game_id
    for response, expected_status, expected_text in [
        (game.submit_move(1, 0, legal_action), 400, "not_your_turn"),
        (game.submit_move(None, 0, legal_action), 401, "Not authenticated"),
        (game.submit_move(0, 0, {"type": "resign", "seat": 1}), 400, "not_your_seat"),
        (game.submit_move(0, 0, {"type": "resign", "seat": 6}), 400, "seat"),
        (game.submit_move(0, 0, {"type": "play", "card": "1H"}), 422, "is not a card"),
        (game.submit_move(0, 1, legal_action), 409, "moved on"),
        (other_game.submit_move(0, 0, legal_action), 401, "no seat"),
        (other_game.get_frames(0), 401, "no seat"),
        (game.get_frames(0, since=5), 400, "since"),
        (client.get("/games/none/frames"), 404, "no such game"),
        (client.post("/games", json={"players": 9}), 400, "wrong_player_count"),
        (client.post("/games", json={"players": 2, "seed": 1}), 422, "seed"),
    ]:
        assert (response.status_code, expected_text in response.text) == (expected_status, True), (
            response.text
        )
        assert response.headers.get("WWW-Authenticate", "").startswith("Bearer") == (
            expected_status == 401
        )
        assert_documented(client, response)
    assert game.load_state() == initial_state


def test_a_player_can_resign_out_of_turn(client):
    frames = GameClient(client, players=2).submit_move(1, 0, to_dict(kw.Resign(1))).json()
    assert frames[0]["event"] == {"type": "resigned", "seat": 1}
    assert frames[-1]["winner"] == 0


def test_resignation_concurrent_with_a_move_is_accepted_once(client):
    game, resignation = GameClient(client), to_dict(kw.Resign(2))
    game.submit_move(0, 0, to_dict(game.load_state().legal_actions()[0]))
    assert [
        game.submit_move(2, move_number, resignation).status_code for move_number in (-2, 2)
    ] == [409, 409]
    frames = game.submit_move(2, 0, resignation).json()
    assert [frame["event"]["type"] for frame in frames] == ["card_played", "resigned"]
    assert game.submit_move(2, 0, resignation).json()["code"] == "already_out"


@pytest.mark.parametrize(
    "body",
    [
        b'{"players": NaN}',
        b'{"players": 2, "rules": {"spare_lives": -Infinity}}',
        rb'{"players": "\ud800"}',
        rb'{"players": 2, "rules": {"\ud800": 1}}',
        b"{",
    ],
)
def test_body_that_cannot_be_echoed_as_json_returns_422(client, body):
    response = client.post("/games", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422
    assert response.json()["detail"][0]["loc"][0] == "body"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions.")
def test_database_directory_is_created_and_the_file_is_private(client, tmp_path, monkeypatch):
    path = tmp_path / "new" / "directory" / "games.sqlite"
    monkeypatch.setenv("WHIST_DATABASE", str(path))
    for _ in range(2):
        GameClient(client)
        assert path.stat().st_mode & 0o777 == 0o600
        path.chmod(0o644)


def test_one_of_two_concurrent_writers_succeeds_and_the_other_gets_409(client, monkeypatch):
    game = GameClient(client)
    actions = game.load_state().legal_actions()[:2]
    read_barrier, original_apply = threading.Barrier(2), kw.GameState.apply

    def apply_after_barrier(state, action, by):
        # If the lock works, the second writer never reaches the barrier, which times out.
        with contextlib.suppress(threading.BrokenBarrierError):
            read_barrier.wait(0.3)
        return original_apply(state, action, by=by)

    with monkeypatch.context() as patch, ThreadPoolExecutor(2) as pool:
        patch.setattr(kw.GameState, "apply", apply_after_barrier)
        status_codes = list(
            pool.map(lambda action: game.submit_move(0, 0, to_dict(action)).status_code, actions)
        )
    assert sorted(status_codes) == [200, 409]
    assert game.load_state().history == (actions[status_codes.index(200)],)


def test_the_openapi_document_requires_a_token_only_for_moves(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert paths["/games/{game}/frames"]["get"]["security"] == [{"HTTPBearer": []}, {}]
    assert paths["/games/{game}/moves"]["post"]["security"] == [{"HTTPBearer": []}]


def test_the_openapi_document_describes_frames_and_no_state(client):
    components = client.get("/openapi.json").json()["components"]["schemas"]
    assert {"Frame", "Resign", "Rules"} <= components.keys()
    assert not any("seed" in schema.get("properties", ()) for schema in components.values())
