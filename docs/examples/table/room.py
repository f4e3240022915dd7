"""One online game, and the pages that are connected to it."""

import asyncio
import json
import logging
import sqlite3

import messages
import names
from websockets.asyncio.server import broadcast

import knockout_whist as kw
from knockout_whist import text
from knockout_whist.bots import LevelBot
from knockout_whist.serialization import from_dict

RETRY_DELAY_SECONDS = 1
NEW_GAME_NOTICE = {"note": "A new game has begun."}


def build_error_reply(code, message):
    """Return the reply to a rejected request, with its `code` and `message`."""
    return {"code": code, "error": message}


def send_json(connection, message):
    """Send `message` to `connection` as JSON, without blocking."""
    broadcast([connection], json.dumps(message))  # `connection.send` would have to be awaited.


class Room:
    """One game and its connections. Each move is validated and committed without awaiting."""

    def __init__(self, store, game_id):
        self.store = store
        self.game_id = game_id
        self.people, self.state = store.load_game(game_id)
        self.names = names.assign_seat_names(self.people, self.state.players)
        self.seat_by_connection = {}  # A spectator's seat is None.
        self.bot = LevelBot(store.get_level(game_id))
        self.bot_task = None
        self.start_bot_task()

    def add_connection(self, connection, seat, page_version):
        """Register `connection` for `seat`, and send it `page_version` and the current position."""
        self.seat_by_connection[connection] = seat
        initial_message = messages.build_initial_message(self.state.view(seat), self.names)
        send_json(connection, {"game": self.game_id, "version": page_version, **initial_message})
        if self.has_next_game():
            send_json(connection, NEW_GAME_NOTICE)

    def has_next_game(self):
        """Return whether this game's tokens have been transferred to another game."""
        return not self.store.list_tokens(self.game_id)

    def handle_request(self, seat, message):
        """Execute the JSON request `message` on behalf of `seat`, and return the reply."""
        try:
            match json.loads(message):
                case {"ping": True}:
                    return {"pong": True}
                case {"game": game_id} if game_id != self.game_id:
                    return build_error_reply("stale_move", messages.WRONG_GAME_MESSAGE)
                case {"move": move_number, "action": action} if (
                    type(move_number) is int and move_number >= 0
                ):
                    action = from_dict(action, kw.Action)
                    if move_number == self.state.move_number:
                        self.commit_state(self.state.apply(action, by=seat))
                    elif not self.is_duplicate_move(seat, move_number, action):
                        return build_error_reply("stale_move", messages.STALE_MOVE_MESSAGE)
                case {"resign": True} if seat is not None:
                    # A resignation is idempotent, and valid at any move number.
                    if kw.Resign(seat) not in self.state.history:
                        self.commit_state(self.state.apply(kw.Resign(seat), by=seat))
                case {"again": True} if self.has_next_game():
                    return {"rejoin": True}
                case {"again": True} if seat is not None and self.state.is_over:
                    self.start_next_game()
                    return {"rejoin": True}
                case _:
                    return build_error_reply("bad_message", "This seat cannot make that request.")
        except kw.IllegalActionError as error:
            return build_error_reply(error.code, text.describe(error))
        except ValueError as error:
            return build_error_reply("bad_message", str(error))
        except sqlite3.Error as error:
            logging.error("Game %s could not be saved: %s", self.game_id, error)
            return build_error_reply("not_saved", "That could not be saved. Please try again.")
        self.start_bot_task()
        return {"accepted": True}

    def is_duplicate_move(self, seat, move_number, action):
        """Return whether `seat` already played `action` at `move_number`.

        A page resends any move whose reply it did not receive.
        """
        is_in_history = self.state.history[move_number : move_number + 1] == (action,)
        return is_in_history and self.state.rewind_to(move_number).to_act == seat

    def commit_state(self, state):
        """Save `state` and broadcast its last move. Raises sqlite3.Error if the save fails."""
        # Save before broadcasting, so that no client sees a move that a crash could lose.
        self.store.save_game(self.game_id, state)
        self.state = state
        for connection, seat in self.seat_by_connection.items():
            send_json(connection, messages.build_move_message(state.view(seat), self.names))

    def is_bot_turn(self):
        """Return whether a bot is to act."""
        return not self.state.is_over and self.state.to_act >= len(self.people)

    def start_bot_task(self):
        """Run `play_bot_moves` in the background if a bot is to act, unless it is running."""
        if self.is_bot_turn() and (self.bot_task is None or self.bot_task.done()):
            self.bot_task = asyncio.create_task(self.play_bot_moves())

    async def play_bot_moves(self):
        """Play bot moves until a person is to act. If a save fails, wait and retry."""
        while self.is_bot_turn():
            state = self.state
            # Level 8 searches, which would block every connection.
            action = await asyncio.to_thread(self.bot, state.view(state.to_act))
            try:
                if self.state is state:  # Someone may have resigned during the search.
                    self.commit_state(state.apply(action))
            except sqlite3.Error as error:
                logging.error("Game %s could not be saved, retrying: %s", self.game_id, error)
                await asyncio.sleep(RETRY_DELAY_SECONDS)

    def start_next_game(self):
        """Create a game with the same people, options and tokens, and notify every page."""
        state = kw.new_game(self.state.players, rules=self.state.rules)
        self.store.replace_game(self.game_id, self.people, state)
        # Each page chooses when to rejoin.
        broadcast(self.seat_by_connection, json.dumps(NEW_GAME_NOTICE))
