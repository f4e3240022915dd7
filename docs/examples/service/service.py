"""A stateless HTTP service: each request loads a game from SQLite, and responds with frames.

In a checkout:

    python -m pip install . fastapi platformdirs uvicorn
    uvicorn service:app --app-dir docs/examples/service
"""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from platformdirs import user_data_path
from pydantic import BaseModel, StrictInt

import knockout_whist as kw
from knockout_whist import text
from knockout_whist.serialization import from_json, to_json

app = FastAPI(title="Knockout Whist")


class NewGameRequest(BaseModel, extra="forbid"):
    players: StrictInt
    rules: kw.Rules = kw.Rules()


class CreatedGame(BaseModel):
    game: str
    tokens: list[str]


class MoveRequest(BaseModel, extra="forbid"):
    move_number: StrictInt
    action: kw.Action | kw.Resign


class ErrorResponse(BaseModel):
    detail: str
    code: str | None = None


def declare_errors(*status_codes: int) -> dict[int | str, dict[str, Any]]:
    """Return the OpenAPI `responses` of an operation that can fail with `status_codes`."""
    return {status_code: {"model": ErrorResponse} for status_code in status_codes}


@contextmanager
def open_transaction() -> Iterator[sqlite3.Connection]:
    """Yield a connection, and commit on success or roll back on an exception."""
    # A saved game reveals every hand, so store it privately, outside any served directory.
    default_path = user_data_path() / "knockout-whist-service.sqlite"
    path = Path(os.environ.get("WHIST_DATABASE") or default_path)
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    path.touch(0o600)
    path.chmod(0o600)  # A copied or restored file may be world-readable.
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE IF NOT EXISTS games (game TEXT PRIMARY KEY, saved TEXT)")
        connection.execute(
            "CREATE TABLE IF NOT EXISTS seats (token TEXT PRIMARY KEY, game TEXT, seat INT)"
        )
        yield connection


def load_state(connection: sqlite3.Connection, game: str) -> kw.GameState:
    """Return the state of the game whose ID is `game`. Raises a 404 error if there is none."""
    row = connection.execute("SELECT saved FROM games WHERE game = ?", [game]).fetchone()
    if row is None:
        raise HTTPException(404, "There is no such game.")
    return from_json(row[0], kw.GameState)


def authenticate_seat(
    game: str,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> int | None:
    """Return the seat in `game` for the `bearer` token, or None for a spectator, who has none.

    Raises a 401 error if the token does not belong to `game`.
    """
    if bearer is None:
        return None
    with open_transaction() as connection:
        query = "SELECT seat FROM seats WHERE token = ? AND game = ?"
        row = connection.execute(query, [bearer.credentials, game]).fetchone()
    if row is None:
        challenge = {"WWW-Authenticate": 'Bearer error="invalid_token"'}
        raise HTTPException(401, "That token has no seat in this game.", challenge)
    return int(row[0])


type Seat = Annotated[int | None, Depends(authenticate_seat)]


@app.exception_handler(kw.KnockoutWhistError)
def handle_library_error(request: Request, error: kw.KnockoutWhistError) -> JSONResponse:
    """Return a 400 response with the message and code of `error`."""
    return JSONResponse({"detail": text.describe(error), "code": error.code}, 400)


@app.exception_handler(RequestValidationError)
def handle_validation_error(request: Request, error: RequestValidationError) -> Response:
    """Return a 422 response that describes `error` without echoing the input."""
    # FastAPI's default handler echoes the input, and fails on values that JSON lacks, such as NaN.
    details = [{key: detail[key] for key in ("type", "loc", "msg")} for detail in error.errors()]
    return Response(json.dumps({"detail": details}), 422, media_type="application/json")


@app.post("/games", status_code=201, responses=declare_errors(400))
def create_game(body: NewGameRequest) -> CreatedGame:
    """Create a game, and return its ID and a secret token for each seat."""
    state = kw.new_game(body.players, rules=body.rules)
    game = secrets.token_urlsafe()
    tokens = [secrets.token_urlsafe() for _ in range(state.players)]
    with open_transaction() as connection:
        connection.execute("INSERT INTO games VALUES (?, ?)", [game, to_json(state)])
        for seat, token in enumerate(tokens):
            connection.execute("INSERT INTO seats VALUES (?, ?, ?)", [token, game, seat])
    return CreatedGame(game=game, tokens=tokens)


# In OpenAPI, an empty security requirement makes the token optional.
@app.get(
    "/games/{game}/frames",
    responses=declare_errors(400, 401, 404),
    openapi_extra={"security": [{}]},
)
def get_frames(game: str, seat: Seat, since: int | None = None) -> list[kw.Frame]:
    """Return the frames after move `since`, or by default the frames of the latest move."""
    with open_transaction() as connection:
        view = load_state(connection, game).view(seat)
    return list(view.frames(since=view.move_number - 1 if since is None else since))


@app.post(
    "/games/{game}/moves",
    responses=declare_errors(400, 401, 409),
    dependencies=[Depends(HTTPBearer())],  # A spectator cannot move, so the token is required.
)
def submit_move(game: str, seat: Seat, body: MoveRequest) -> list[kw.Frame]:
    """Apply `action` at `move_number`, and return the frames since that move.

    Responds with 409 if `move_number` is stale, unless `action` is a resignation.
    """
    with open_transaction() as connection:
        # Taking the write lock before reading makes a second writer wait, and then see this move.
        connection.execute("BEGIN IMMEDIATE")
        state = load_state(connection, game)
        # A resignation is valid regardless of any moves made since `move_number`.
        is_late_resignation = (
            isinstance(body.action, kw.Resign) and 0 <= body.move_number < state.move_number
        )
        if body.move_number != state.move_number and not is_late_resignation:
            raise HTTPException(409, "The game has moved on.")
        state = state.apply(body.action, by=seat)
        connection.execute("UPDATE games SET saved = ? WHERE game = ?", [to_json(state), game])
    return list(state.view(seat).frames(since=body.move_number))
