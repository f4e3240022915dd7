"""One person against bots. page/worker.js runs this in the browser, with JSON in and JSON out.

The module is stateless: each request includes the saved game, and each move returns the next one.
"""

import json

import house_rules
import messages
import review
from house_rules import DEFAULT_LEVEL, LEVEL_LABELS

import knockout_whist as kw
from knockout_whist import bots, text
from knockout_whist.serialization import from_dict, from_json, to_dict, to_json

HUMAN_SEAT = 0
SEAT_NAMES = ["You", "Ada", "Ben", "Cleo", "Dev", "Esme", "Finn"]
DEFAULT_OPTIONS = {"players": 4, "level": DEFAULT_LEVEL}
# A saved game starts with its level. One saved by 0.3.0 or earlier starts with a bot's name.
LEVEL_BY_PREFIX = {str(level): level for level in LEVEL_LABELS}
LEVEL_BY_PREFIX |= {"random": 2, "advice": 7, "search": 8}


def handle_request(request_json):
    """Return the JSON reply to `request_json`. A library error becomes an error reply."""
    try:
        return json.dumps(dispatch_request(json.loads(request_json)))
    except kw.KnockoutWhistError as error:
        return json.dumps({"error": text.describe(error)})


def dispatch_request(request):
    """Execute the decoded `request`, and return the reply."""
    match request:
        case {"check": options}:
            create_game(**options)
            return {}
        case {"start": options}:
            return build_initial_reply(*create_game(**DEFAULT_OPTIONS | options))
        case {"form": True, "saved": saved}:
            try:
                return {"form": build_form(*load_game(saved or ""))}
            except kw.ParseError:
                return {"form": build_form(*create_game(**DEFAULT_OPTIONS))}
    level, state = load_game(request["saved"])
    match request:
        case {"game": game_id} if game_id != str(state.seed):
            return {"error": messages.WRONG_GAME_MESSAGE}
        case {"resume": True}:
            return build_initial_reply(level, state)
        case {"again": True} if state.is_over:
            return build_initial_reply(level, kw.new_game(state.players, rules=state.rules))
        case {"move": move_number, "action": action} if move_number == state.move_number:
            next_state = state.apply(from_dict(action, kw.Action), by=HUMAN_SEAT)
            return build_move_reply(level, next_state)
        case {"move": move_number, "resign": True} if move_number <= state.move_number:
            # The bots run ahead of the display, so undo their moves that were not yet shown.
            next_state = state.rewind_to(move_number).apply(kw.Resign(HUMAN_SEAT))
            return build_move_reply(level, next_state)
        case {"bot": True} if is_bot_turn(state):
            return build_move_reply(level, apply_bot_move(bots.LevelBot(level), state))
        case {"hint": True}:
            hint = bots.hint(state.view(HUMAN_SEAT))
            return {"hint": text.describe(hint, SEAT_NAMES), "action": to_dict(hint.action)}
        case {"review": True}:
            return review.build_review(state, HUMAN_SEAT, SEAT_NAMES)
    return {"error": messages.STALE_MOVE_MESSAGE}


def create_game(players, level, **rules):
    """Return `level` and a new game with `players` seats and the given `rules`."""
    return level, kw.new_game(players, rules=kw.Rules(**rules))


def load_game(saved):
    """Return the bots' level and the state in `saved`. Raises ParseError if it is invalid."""
    prefix, _, state_json = saved.partition(" ")
    if prefix not in LEVEL_BY_PREFIX:
        raise kw.ParseError(f"saved must start with one of {list(LEVEL_BY_PREFIX)}.")
    return LEVEL_BY_PREFIX[prefix], from_json(state_json, kw.GameState)


def build_save_fields(level, state):
    """Return the reply fields with which the page saves `level` and `state`, and continues."""
    return {"saved": f"{level} {to_json(state)}", "bot_is_next": is_bot_turn(state)}


def is_bot_turn(state):
    """Return whether a bot is to act in `state`."""
    return state.to_act not in (HUMAN_SEAT, None)


def apply_bot_move(bot, state):
    """Return `state` after the move that `bot` chooses."""
    return state.apply(bot(state.view(state.to_act)))


def build_initial_reply(level, state):
    """Return the reply that initializes the page from `state`."""
    initial_message = messages.build_initial_message(state.view(HUMAN_SEAT), SEAT_NAMES)
    return {"game": str(state.seed)} | initial_message | build_save_fields(level, state)


def build_move_reply(level, state):
    """Return the reply to the last move in `state`. If the human is out, AdviceBot finishes."""
    scenes = messages.build_move_message(state.view(HUMAN_SEAT), SEAT_NAMES)["scenes"]
    while state.statuses[HUMAN_SEAT] is kw.Status.OUT and not state.is_over:
        state = apply_bot_move(bots.AdviceBot(), state)
        scenes += messages.build_move_message(state.view(HUMAN_SEAT), SEAT_NAMES)["scenes"]
    return {"scenes": scenes} | build_save_fields(level, state)


def build_form(level, state):
    """Return the new-game form's fields, with `level` and the options of `state` selected."""
    choices = [{"value": n, "label": f"Level {n}: {label}"} for n, label in LEVEL_LABELS.items()]
    players_field = house_rules.build_field("players", house_rules.PLAYERS_SCHEMA, state.players)
    return [
        players_field | {"about": ""},
        {"name": "level", "label": "Opponents", "choices": choices, "value": level},
        *house_rules.build_fields(state.rules),
    ]
