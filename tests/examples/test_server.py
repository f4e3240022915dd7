"""The example server's protocol and command line. tests/browser/ plays on it in a real browser."""

import asyncio
import contextlib
import json
import os
import re
import signal
import socket
import sqlite3
import stat
import threading
import time
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import pytest
from server_fixtures import (
    assert_no_leak,
    connect_client,
    import_example,
    insert_game,
    load_stored_game,
    run_server,
)
from support import FORMAT_1_DIRECTORY, generate_random_states, load_format_1_game
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.uri import parse_uri

import knockout_whist as kw
from knockout_whist import serialization


def extract_tokens(links):
    return [link.split("#")[1] for link in links]


@pytest.fixture
def database_path(tmp_path):
    return tmp_path / "db"


@pytest.fixture
def store(database_path):
    with contextlib.closing(import_example("store").Store(database_path)) as store:
        yield store


def test_invalid_messages_return_errors_and_the_game_continues(database_path):
    with (
        run_server(database_path, "Ann", "Bo") as links,
        connect_client(links[0]) as ann,
        connect_client(links[1]) as bo,
        connect_client(links[2]) as spectator,
    ):
        move = {"move": 0, "action": ann.wait_for_frame(0)["legal_actions"][0]}
        for invalid_message in [
            "{",
            "[]",
            b"\xff",
            "[" * 500,
            {"move": 0, "action": 1},
            {"move": 0, "action": serialization.to_dict(kw.Resign(1))},
            {"again": True},
            move | {"move": False},
        ]:
            assert ann.send_request(invalid_message)["code"] == "bad_message"
        assert spectator.send_request({"resign": True})["code"] == "bad_message"
        assert (
            bo.send_request(move)["code"] == spectator.send_request(move)["code"] == "not_your_turn"
        )
        assert ann.send_request(move | {"action": {"type": "pass"}})["code"] == "cannot_pass"
        assert ann.send_request(move | {"move": 1})["code"] == "stale_move"
        with (
            connect_client(links[0]) as oversized_client,
            pytest.raises(ConnectionClosed, match="1009"),
        ):
            oversized_client.send_request(" " * 600)
        assert ann.send_request(move) == {"accepted": True}
        assert ann.send_request({"resign": True, "game": 2})["code"] == "stale_move"
        assert ann.send_request({"resign": True}) == {"accepted": True}
        bo.wait_for_frame(2)
        spectator.wait_for_frame(2)
    final_state = load_stored_game(database_path)
    assert final_state.history == (serialization.from_dict(move["action"], kw.Action), kw.Resign(0))
    for seat, client in [(0, ann), (1, bo), (None, spectator)]:
        assert_no_leak(client.messages, final_state, seat)


def test_duplicate_requests_are_idempotent_and_stale_moves_are_rejected(store):
    initial_state = kw.new_game(3, seed=1)
    room = import_example("room").Room(store, store.create_game(["Ann", "Bo", "Cy"], initial_state))
    played_action, other_action = (
        serialization.to_dict(action) for action in initial_state.legal_actions()[:2]
    )

    def send_request(seat, **request):
        return room.handle_request(seat, json.dumps({"game": room.game_id, "move": 0} | request))

    assert (
        send_request(0, action=played_action)
        == send_request(0, action=played_action)
        == {"accepted": True}
    )
    assert "not played" in send_request(0, action=other_action)["error"]
    assert "not played" in send_request(1, action=played_action)["error"]
    # Cy resigned before receiving Ann's move.
    assert send_request(2, resign=True) == send_request(2, resign=True) == {"accepted": True}
    assert room.state.history == (initial_state.legal_actions()[0], kw.Resign(2))


def test_second_server_on_the_same_database_or_port_creates_no_game(database_path, tmp_path):
    other_database_path = tmp_path / "other"
    with run_server(database_path, "Ann") as links:
        with run_server(database_path, "Bo") as second_links:
            assert "Each server needs a --db of its own" in second_links.output
        with run_server(other_database_path, "Cy", port=urlsplit(links[0]).port) as second_links:
            assert not second_links
    for path, expected_ids in [(database_path, [1]), (other_database_path, [])]:
        with contextlib.closing(import_example("store").Store(path)) as store:
            assert list(store.load_current_games(pytest.fail)) == expected_ids


def test_restart_after_a_crash_resumes_with_the_same_tokens(database_path):
    with (
        run_server(database_path, "Ann", "--players", "3") as links,
        connect_client(links[0]) as ann,
    ):
        assert "Game 1 is new" in links.output
        ann.send_request({"move": 0, "action": ann.wait_for_frame(0)["legal_actions"][0]})
        while ann.frame["to_act"] != 0:
            ann.receive_message()
    with (
        run_server(database_path, " ann", "--players", "3") as restart_links,
        connect_client(restart_links[0]) as reconnected,
    ):
        assert extract_tokens(restart_links) == extract_tokens(links)
        assert "is new" not in restart_links.output
        assert reconnected.wait_for_frame(0) == ann.frame


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot send SIGINT to one process.")
def test_ctrl_c_releases_the_database_while_an_unresponsive_client_is_connected(database_path):
    with (
        run_server(database_path, "Ann") as links,
        socket.create_connection(("127.0.0.1", urlsplit(links[0]).port)) as client_socket,
    ):
        protocol = ClientProtocol(parse_uri(links[0].split("#")[0].replace("http", "ws") + "ws"))
        protocol.send_request(protocol.connect())
        client_socket.sendall(b"".join(protocol.data_to_send()))
        assert b" 101 " in client_socket.recv(4096)
        for _ in range(2):
            links.process.send_signal(signal.SIGINT)
            time.sleep(0.2)
        links.process.wait(timeout=5)
        assert "Traceback" not in links.process.stdout.read()
        assert load_stored_game(database_path).move_number == 0


def run_startup(store, capsys, command=""):
    """Return the server's startup output for `command`, and the (name, token) pairs in it."""
    server_module = import_example("server")
    args = server_module.build_parser().parse_args(command.split())
    server_module.print_links(
        store, server_module.build_requested_game(args), args.level, base_url=""
    )
    output = capsys.readouterr().out
    return output, re.findall(r"  (.*): /#(.*)", output)


def test_the_same_people_keep_the_same_links(store, capsys):
    _, links = run_startup(store, capsys, "Ann Bo")
    *_, final_state = generate_random_states(store.load_game(1).state)
    store.save_game(1, final_state)
    for command, expected_text, game_id in [
        ("", "Game 1 is over", 1),
        ("Ann Bo", "Game 1 is over", 1),
        ("bo ann --players 3", "Game 2 is new", 2),
        ("Ann Bo --dogs-life once_each --break-trumps", "Game 2 is set aside", 3),
        ("Ann Bo --players 3", "Game 2 carries on", 2),
        ('Ann Bo --rules {"break_trumps":true} --dogs-life once_each', "Game 3 carries on", 3),
    ]:
        output, restart_links = run_startup(store, capsys, command)
        assert expected_text in output
        assert restart_links == links
        assert [store.find_seat(token) for _, token in links] == [
            (game_id, seat) for seat in (0, 1, None)
        ]
    assert store.load_game(3).state.rules == kw.Rules(dogs_life="once_each", break_trumps=True)
    _, all_links = run_startup(store, capsys, "Ann Cy")
    assert len({token for _, token in all_links}) == 6


def test_level_persists_until_another_is_given(store, capsys):
    for command, game_id, expected_level in [
        ("Ann", 1, 2),
        ("Ann --level 5", 1, 5),
        ("Ann", 1, 5),
        ("", 1, 5),
        ("Ann --players 3", 2, 5),
        ("Ann --players 3 --level 8", 2, 8),
        ("Ann", 1, 5),
        ("Bo --level 1", 3, 1),
    ]:
        output, _ = run_startup(store, capsys, command)
        assert f"level {expected_level}." in output.split(f"Game {game_id} ")[1].split("Game")[0]
        assert import_example("room").Room(store, game_id).bot.level == expected_level


def test_resignation_is_accepted_while_a_bot_is_searching(store):
    search_started, search_released = threading.Event(), threading.Event()

    def search_slowly(view):
        search_started.set()
        assert search_released.wait(10)
        return view.legal_actions()[0]

    async def play_moves():
        game_id = store.create_game(["Ann", "Bo"], kw.new_game(3, dealer=1, seed=1))
        room = import_example("room").Room(store, game_id)
        room.bot = search_slowly
        await asyncio.to_thread(search_started.wait, 10)
        assert room.handle_request(1, '{"resign": true}') == {"accepted": True}
        search_released.set()
        await room.bot_task
        assert [type(move) for move in room.state.history] == [kw.Resign, kw.Play]

    asyncio.run(play_moves())


def test_only_a_finished_game_of_the_same_people_is_a_predecessor(store):
    initial_state, *_, final_state = generate_random_states(kw.new_game(2, seed=1))
    for people in [["Ann"], ["Bo"], ["Ann"]]:
        store.save_game(store.create_game(people, initial_state), final_state)
    store.replace_game(2, ["Bo"], initial_state)
    suspended_id = store.replace_game(1, ["Ann"], initial_state)
    latest_id = store.replace_game(suspended_id, ["Ann"], initial_state)
    assert [
        game_id for game_id in range(9) if store.is_finished_predecessor(game_id, latest_id)
    ] == [1]


def test_server_binds_loopback_and_rejects_unknown_tokens_and_paths(database_path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with run_server(database_path, "Ann") as links:
        base_url = links[0].split("#")[0]
        assert base_url.startswith("http://127.0.0.1:")
        with (
            connect_client(base_url + "#unknown-token") as unauthorized_client,
            pytest.raises(ConnectionClosed, match="4001"),
        ):
            unauthorized_client.receive_message()
        for path in ["server.py", "page/../server.py"]:
            with pytest.raises(urllib.error.HTTPError, match="404") as raised:
                opener.open(base_url + path)
            raised.value.close()


def test_an_ipv6_link_works(database_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("There is no IPv6 loopback.")
    with (
        run_server(database_path, "Ann", "--host", "::1") as links,
        connect_client(links[0]) as ann,
    ):
        assert ann.wait_for_frame(0)["seat"] == 0


@pytest.mark.parametrize(
    ("host", "expected_host"),
    [("::1", "[::1]"), ("127.0.0.1", "127.0.0.1"), ("::", socket.gethostname())],
)
def test_base_url_is_valid_for_ipv4_ipv6_and_wildcard_hosts(host, expected_host):
    assert import_example("server").format_base_url(host, 80) == f"http://{expected_host}:80"


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["--rules", "{}"], "require at least one name"),
        (["Ann", "--rules", "{dogs_life: off}"], "--rules: .* JSON"),
        (["--level", "3"], "require at least one name"),
        (["--players", "3"], "require at least one name"),
        (["Ann", "Bo", "Cy", "--players", "2"], r"number of names \(3\), got 2"),
        (["Ann", " "], "1 to 20 printable"),
        (["A" * 21], "1 to 20 printable"),
        (["Ann\x1b[2J"], "1 to 20 printable"),
        (["\u200d\u3164"], "1 to 20 printable"),
        (["--spare-lives", "0"], "require at least one name"),
    ],
)
def test_invalid_arguments_are_rejected(arguments, expected_message):
    server_module = import_example("server")
    with pytest.raises(ValueError, match=expected_message):
        server_module.build_requested_game(server_module.build_parser().parse_args(arguments))


@pytest.mark.parametrize(
    ("people", "expected_names"),
    [
        ("Sam,sam,Sam 2,You,Bot 1", "Sam,sam 3,Sam 2,You 2,Bot 1,Bot 2,Bot 3"),
        ("Sam 2,Sam 2,Bot 2", "Sam 2,Sam 2 2,Bot 2,Bot 1,Bot 3"),
        ("Agent 007,Agent 007", "Agent 007,Agent 007 2,Bot 1,Bot 2"),
        ("\u200fSam\u202c,S\u200bam,Sa\u00adm", "Sam,Sam 2,Sam 3,Bot 1,Bot 2"),
        (
            "Sam,Sam\u200d,Sam\ufe0f,Sam \u3164",
            "Sam,Sam\u200d 2,Sam\ufe0f 3,Sam \u3164 4,Bot 1,Bot 2",
        ),
    ],
)
def test_visually_identical_names_get_numeric_suffixes(people, expected_names):
    names = import_example("names")
    normalized_names = [names.normalize_name(name) for name in people.split(",")]
    assert names.assign_seat_names(
        normalized_names, len(normalized_names) + 2
    ) == expected_names.split(",")


def test_default_database_is_private_and_output_tolerates_cp1252(tmp_path):
    home, working_directory = tmp_path / "home", tmp_path / "working_directory"
    home.mkdir()
    working_directory.mkdir()
    env = os.environ | {"HOME": str(home), "USERPROFILE": str(home), "PYTHONIOENCODING": "cp1252"}
    with (
        run_server(None, "Łucja", env=env, cwd=working_directory) as links,
        connect_client(links[0]) as lucja,
    ):
        assert lucja.receive_message()["scenes"][0]["seats"][0]["name"] == "\u2068Łucja\u2069 (you)"
        lucja.send_request({"move": 0, "action": lucja.frame["legal_actions"][0]})
        while lucja.frame["to_act"] != 0:  # Killing the server during a save leaves its journal.
            lucja.receive_message()
    assert not list(working_directory.iterdir())
    created_paths = list(home.rglob("*"))
    seed = str(load_stored_game(home / ".knockout-whist/tables.sqlite").seed).encode()
    assert [
        path.name for path in created_paths if path.is_file() and seed in path.read_bytes()
    ] == ["tables.sqlite"]
    if os.name == "posix":
        assert not any(
            path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) for path in home.rglob("*")
        )


def test_database_from_the_first_release_resumes(tmp_path):
    state_json = (FORMAT_1_DIRECTORY / "presets-unfinished.game.json").read_text("utf-8")
    with contextlib.closing(sqlite3.connect(tmp_path / "tables.sqlite")) as connection, connection:
        connection.execute("CREATE TABLE games (id INTEGER PRIMARY KEY, people TEXT, state TEXT)")
        connection.execute(
            "CREATE TABLE tokens (token TEXT PRIMARY KEY, game INTEGER, seat INTEGER)"
        )
        connection.execute("INSERT INTO games VALUES (1, ?, ?)", (json.dumps(["Ann"]), state_json))
        connection.execute("INSERT INTO tokens VALUES ('anns', 1, 0)")
    with run_server(tmp_path / "tables.sqlite") as links, connect_client(links[0]) as ann:
        assert extract_tokens(links) == ["anns"]
        assert "level 7" in links.output
        assert (
            ann.wait_for_frame(0)["move_number"]
            >= load_format_1_game("presets-unfinished").move_number
        )


@pytest.mark.skipif(os.name != "posix", reason="File modes are POSIX's.")
def test_world_readable_database_is_made_private(database_path):
    database_path.touch()
    database_path.chmod(0o644)
    insert_game(database_path, ["Ann"], kw.new_game(2))
    assert {stat.S_IMODE(path.stat().st_mode) for path in database_path.parent.iterdir()} == {0o600}


def test_corrupt_game_is_reported_and_other_games_load(database_path):
    for name in ["Ann", "Bo"]:
        insert_game(database_path, [name], kw.new_game(2))
    with contextlib.closing(sqlite3.connect(database_path)) as connection, connection:
        connection.execute("UPDATE games SET state = substr(state, 9) WHERE id = 1")
        (token,) = connection.execute("SELECT token FROM tokens WHERE game = 1").fetchone()
    with run_server(database_path) as links, connect_client(links[0]) as bo:
        assert "Game 1 is corrupt" in links.output
        assert bo.wait_for_frame(0)["legal_actions"]
        link = f"{links[0].split('#')[0]}#{token}"
        with (
            connect_client(link) as ann,
            pytest.raises(ConnectionClosed, match="Game 1 is damaged"),
        ):
            ann.receive_message()


@pytest.mark.parametrize(
    "corruption_sql",
    [
        "people = '{'",
        "people = '3'",
        "people = '[1]'",
        "state = NULL",
        "state = CAST(x'ff' AS TEXT)",
    ],
)
def test_every_kind_of_corruption_is_reported(store, corruption_sql):
    store.create_game(["Ann"], kw.new_game(2))
    store.connection.execute(f"UPDATE games SET {corruption_sql}")
    errors = []
    assert store.load_current_games(errors.append) == {}
    assert "Game 1 is corrupt" in str(*errors)


def test_startup_does_not_load_finished_games(store, monkeypatch):
    initial_state, *_, final_state = generate_random_states(kw.new_game(2, seed=1))
    store.save_game(store.create_game(["Ann"], initial_state), final_state)
    active_id = store.replace_game(1, ["Ann"], initial_state)
    loaded_ids, load_game = [], store.load_game
    monkeypatch.setattr(
        store, "load_game", lambda game_id: loaded_ids.append(game_id) or load_game(game_id)
    )
    assert list(store.load_current_games(pytest.fail)) == loaded_ids == [active_id]


def test_failed_save_rejects_a_human_move_and_retries_a_bot_move(store, monkeypatch):
    room_module, initial_state = import_example("room"), kw.new_game(2, seed=1)
    failures, save_game = iter([True, False, True]), store.save_game

    def save_with_failures(game_id, state):
        if next(failures, False):
            raise sqlite3.OperationalError("database or disk is full")
        save_game(game_id, state)

    async def play_moves():
        room = room_module.Room(store, store.create_game(["Ann"], initial_state))
        move = json.dumps(
            {"move": 0, "action": serialization.to_dict(initial_state.legal_actions()[0])}
        )
        assert room.handle_request(0, move)["code"] == "not_saved"
        assert room.state == initial_state
        assert room.handle_request(0, move) == {"accepted": True}
        assert room.state.to_act == 1
        await room.bot_task
        assert room.state.to_act == 0
        assert store.load_game(room.game_id)[1] == room.state

    monkeypatch.setattr(store, "save_game", save_with_failures)
    monkeypatch.setattr(room_module, "RETRY_DELAY_SECONDS", 0)
    asyncio.run(play_moves())


def test_playing_again_starts_one_game_on_the_same_links(store):
    *_, final_state = generate_random_states(
        kw.new_game(3, rules=kw.Rules(first_hand_size=2), seed=1)
    )
    game_id = store.create_game(["Ann", "Bo"], final_state)
    store.save_game(game_id, final_state)
    store.set_level(game_id, 6)
    room, original_tokens = import_example("room").Room(store, game_id), store.list_tokens(game_id)
    assert room.handle_request(None, '{"again": true}')["code"] == "bad_message"
    for seat in [1, 0, None]:
        assert room.handle_request(seat, '{"again": true}') == {"rejoin": True}
    [(new_game_id, (people, state))] = store.load_current_games(pytest.fail).items()
    assert (people, state.rules, state.players) == (["Ann", "Bo"], final_state.rules, 3)
    assert store.get_level(new_game_id) == 6
    assert state.seed != final_state.seed
    assert store.list_tokens(new_game_id) == original_tokens
    assert store.load_game(game_id)[1] == final_state
