"""The server's network layer: static files over HTTP, and the game over a WebSocket at /ws."""

import asyncio
import contextlib
import hashlib
import json
import re
from http import HTTPStatus
from pathlib import Path

from room import Room
from store import CorruptGameError
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

MAX_MESSAGE_BYTES = 512
TOKEN_TIMEOUT_SECONDS = 10
NO_GAME_CLOSE_CODE = 4001
TABLE_DIRECTORY = Path(__file__).parent
CONTENT_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
STATIC_FILES = {
    f"/page/{path.name}": path
    for path in TABLE_DIRECTORY.glob("page/*")
    if path.suffix in CONTENT_TYPES
}
STATIC_FILES["/"] = STATIC_FILES["/online.html"] = TABLE_DIRECTORY / "online.html"
# A page reports that it is outdated if this changes while it is open.
PAGE_VERSION = hashlib.sha256(
    b"".join(map(Path.read_bytes, sorted(STATIC_FILES.values())))
).hexdigest()


def serve_file(connection, request):
    """Return the HTTP response to `request`, or None to continue the WebSocket handshake."""
    path = request.path.partition("?")[0]
    if path == "/ws":
        return None
    if path not in STATIC_FILES:
        return connection.respond(HTTPStatus.NOT_FOUND, "Not found\n")
    response = connection.respond(HTTPStatus.OK, STATIC_FILES[path].read_text("utf-8"))
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = f"{CONTENT_TYPES[STATIC_FILES[path].suffix]}; charset=utf-8"
    return response


def create_server(store, host, port):
    """Return a server for the games in `store`, which binds `host` and `port` when entered."""
    rooms = {}  # By game ID. A game is loaded on its first connection.

    async def handle_connection(connection):
        """Authenticate `connection` by its first message, then reply to each of its requests."""
        with contextlib.suppress(ConnectionClosed, TimeoutError):
            token = await asyncio.wait_for(connection.recv(), TOKEN_TIMEOUT_SECONDS)
            game_and_seat = store.find_seat(token)
            if not game_and_seat:
                await connection.close(NO_GAME_CLOSE_CODE, "This link is not a seat at any table.")
                return
            game_id, seat = game_and_seat
            # A page that was disconnected when its game ended reconnects to that game's result.
            last_game_match = re.search(r"\?game=([0-9]{1,9})$", connection.request.path)
            if last_game_match and store.is_finished_predecessor(int(last_game_match[1]), game_id):
                game_id = int(last_game_match[1])
            try:
                if game_id not in rooms:
                    rooms[game_id] = Room(store, game_id)
            except CorruptGameError:
                reason = f"Game {game_id} is damaged. Please tell its host."
                await connection.close(NO_GAME_CLOSE_CODE, reason)
                return
            room = rooms[game_id]
            room.add_connection(connection, seat, PAGE_VERSION)
            try:
                async for message in connection:
                    await connection.send(json.dumps(room.handle_request(seat, message)))
            finally:
                del room.seat_by_connection[connection]

    return serve(
        handle_connection, host, port, process_request=serve_file, max_size=MAX_MESSAGE_BYTES
    )
