"""The server's games and tokens, in SQLite. It holds every seed and token, so keep it private."""

import json
import secrets
import sqlite3
from collections import namedtuple

from house_rules import DEFAULT_LEVEL

import knockout_whist as kw
from knockout_whist.serialization import from_json, to_json

# The lock is held until the server stops, as a second server would overwrite this one's moves.
# The journal also contains seeds, so it is truncated after each transaction.
SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = TRUNCATE;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, people TEXT, state TEXT);
CREATE TABLE IF NOT EXISTS tokens (token TEXT PRIMARY KEY, game INTEGER, seat INTEGER);
CREATE TABLE IF NOT EXISTS finished (game INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS levels (game INTEGER PRIMARY KEY, level INTEGER);
CREATE INDEX IF NOT EXISTS tokens_by_game ON tokens (game);
COMMIT;
"""
UNRECORDED_LEVEL = 7  # Games stored by 0.3.0 or earlier have no level, and had AdviceBots.
StoredGame = namedtuple("StoredGame", ["people", "state"])


class CorruptGameError(Exception):
    """A row of the games table cannot be decoded."""


class Store:
    """An exclusive connection to the database at `path`, which only its owner can read."""

    def __init__(self, path):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(0o600)
        self.connection = sqlite3.connect(path, timeout=1)
        self.connection.executescript(SCHEMA)
        for file_path in [path, path.with_name(f"{path.name}-journal")]:
            if file_path.exists():
                file_path.chmod(0o600)  # A copied or restored file may be world-readable.

    def close(self):
        self.connection.close()

    def create_game(self, people, state):
        """Insert a game with a token for each of `people` and for spectators. Return its ID."""
        with self.connection:
            game_id = self._insert_game(people, state, DEFAULT_LEVEL)
            rows = [
                (secrets.token_urlsafe(), game_id, seat) for seat in [*range(len(people)), None]
            ]
            self.connection.executemany("INSERT INTO tokens VALUES (?, ?, ?)", rows)
        return game_id

    def replace_game(self, old_game_id, people, state):
        """Insert a game that takes the tokens and level of `old_game_id`. Return its ID."""
        with self.connection:
            game_id = self._insert_game(people, state, self.get_level(old_game_id))
            self.transfer_tokens(old_game_id, game_id)
        return game_id

    def transfer_tokens(self, old_game_id, game_id):
        """Reassign the tokens of `old_game_id` to `game_id`."""
        with self.connection:
            self.connection.execute(
                "UPDATE tokens SET game = ? WHERE game = ?", (game_id, old_game_id)
            )

    def _insert_game(self, people, state, level):
        query = "INSERT INTO games (people, state) VALUES (?, ?)"
        game_id = self.connection.execute(query, (json.dumps(people), to_json(state))).lastrowid
        self.connection.execute("REPLACE INTO levels VALUES (?, ?)", (game_id, level))
        return game_id

    def get_level(self, game_id):
        """Return the level of the bots in `game_id`."""
        query = "SELECT coalesce(max(level), ?) FROM levels WHERE game = ?"
        return self.connection.execute(query, (UNRECORDED_LEVEL, game_id)).fetchone()[0]

    def set_level(self, game_id, level):
        """Store `level` for the bots in `game_id`."""
        with self.connection:
            self.connection.execute("REPLACE INTO levels VALUES (?, ?)", (game_id, level))

    def save_game(self, game_id, state):
        """Store `state` as the current state of `game_id`."""
        with self.connection:
            self.connection.execute(
                "UPDATE games SET state = ? WHERE id = ?", (to_json(state), game_id)
            )
            if state.is_over:
                self.connection.execute("INSERT OR IGNORE INTO finished VALUES (?)", (game_id,))

    def load_game(self, game_id):
        """Return the StoredGame for `game_id`. Raises CorruptGameError if it cannot be decoded."""
        # Select bytes, so that invalid UTF-8 is reported like any other corruption.
        query = "SELECT CAST(people AS BLOB), CAST(state AS BLOB) FROM games WHERE id = ?"
        try:
            people_json, state_json = self.connection.execute(query, (game_id,)).fetchone()
            people = json.loads(people_json)
            state = from_json(state_json, kw.GameState)
            are_strings = all(type(name) is str for name in people)
            if not are_strings or not 0 < len(people) <= state.players:
                raise ValueError(f"people must be a list of 1 to {state.players} strings.")
        except (TypeError, ValueError) as error:
            raise CorruptGameError(f"Game {game_id} is corrupt. {error}") from None
        return StoredGame(people, state)

    def load_current_games(self, on_corrupt_game):
        """Return a StoredGame, by ID, for each game that has tokens or is unfinished.

        A game that cannot be decoded is omitted, and its error is passed to `on_corrupt_game`.
        """
        games = {}
        query = """SELECT id FROM games
            WHERE id IN (SELECT game FROM tokens) OR id NOT IN (SELECT game FROM finished)"""
        for (game_id,) in self.connection.execute(query).fetchall():
            try:
                games[game_id] = self.load_game(game_id)
            except CorruptGameError as error:
                on_corrupt_game(error)
        return games

    def list_tokens(self, game_id):
        """Return the (token, seat) pairs of `game_id`. The spectators' is last, with seat None."""
        query = "SELECT token, seat FROM tokens WHERE game = ? ORDER BY seat IS NULL, seat"
        return self.connection.execute(query, (game_id,)).fetchall()

    def find_seat(self, token):
        """Return the (game ID, seat) pair for `token`, or None if it is unknown."""
        query = "SELECT game, seat FROM tokens WHERE token = ?"
        return self.connection.execute(query, (token,)).fetchone()

    def is_finished_predecessor(self, old_game_id, game_id):
        """Return whether `old_game_id` is finished, has no tokens and has `game_id`'s people."""
        query = """SELECT 1 FROM games JOIN finished ON game = id
            WHERE id = ? AND people = (SELECT people FROM games WHERE id = ?)"""
        row = self.connection.execute(query, (old_game_id, game_id)).fetchone()
        return row is not None and not self.list_tokens(old_game_id)
