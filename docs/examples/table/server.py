"""Host Knockout Whist for people in their browsers. Bots fill the empty seats.

Run `pip install websockets`, then `python server.py Ann Bo --players 4`.
"""

import argparse
import asyncio
import contextlib
import signal
import socket
import sqlite3
import sys
from pathlib import Path

import attrs
import house_rules
import names
import web
from store import Store

import knockout_whist as kw
from knockout_whist import text
from knockout_whist.serialization import from_json

DEFAULT_DATABASE_PATH = Path("~/.knockout-whist/tables.sqlite")


def build_parser():
    """Return the argument parser, with an option for each house rule."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "people", nargs="*", help="the people in a game; with none, the saved games resume"
    )
    parser.add_argument(
        "--players", type=int, help="seats (default: 4, or one for each person if that is more)"
    )
    parser.add_argument(
        "--level",
        type=int,
        choices=house_rules.LEVEL_LABELS,
        help=f"the bots' difficulty (default: as before, or {house_rules.DEFAULT_LEVEL} at first)",
    )
    parser.add_argument("--rules", help="all the house rules at once, as JSON")
    for field in house_rules.build_fields(kw.Rules()):
        flag = "--" + field["name"].replace("_", "-")
        value_type = type(field["value"])
        if value_type is bool:
            parser.add_argument(flag, action="store_true", default=None, help=field["about"])
        else:
            values = [choice["value"] for choice in field["choices"]]
            parser.add_argument(flag, type=value_type, choices=values, help=field["about"])
    parser.add_argument(
        "--db",
        type=Path,
        default=DEFAULT_DATABASE_PATH,
        help="the SQLite database file (default: %(default)s)",
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: this machine only)"
    )
    parser.add_argument(
        "--port", type=int, default=8765, help="the port to listen on (default: %(default)s)"
    )
    parser.add_argument(
        "--url", help="the address to print in links, when the server is behind a proxy"
    )
    return parser


def build_requested_game(args):
    """Return the people and initial state that `args` specifies, or None if it names nobody.

    Raises ValueError if the arguments are invalid or inconsistent.
    """
    rule_overrides = {
        name: value
        for name in house_rules.OPTION_SCHEMAS
        if (value := vars(args)[name]) is not None
    }
    if not args.people:
        if rule_overrides or {args.players, args.level, args.rules} != {None}:
            raise ValueError("--players, --level and the house rules require at least one name.")
        return None
    people = [names.normalize_name(person) for person in args.people]
    players = max(4, len(people)) if args.players is None else args.players
    try:
        rules = from_json(args.rules or "{}", kw.Rules)
    except ValueError as error:
        raise ValueError(f"--rules: {error}") from None
    # The default seed is cryptographically random, so the deals are unpredictable.
    state = kw.new_game(players, rules=attrs.evolve(rules, **rule_overrides))
    if len(people) > players:
        raise ValueError(
            f"--players must be at least the number of names ({len(people)}), got {players}."
        )
    return people, state


def find_or_create_game(store, games, people, state):
    """Return the ID of a game for `people` that has the same configuration as `state`.

    Reuses one of `games` if possible, and otherwise adds `state` to `store`. Any tokens that
    `people` already have are transferred to the returned game.
    """
    people_keys = sorted(map(names.get_comparison_key, people))
    same_people_ids = [
        game_id
        for game_id in games
        if sorted(map(names.get_comparison_key, games[game_id].people)) == people_keys
    ]
    same_config_ids = [
        game_id
        for game_id in same_people_ids
        if games[game_id].state.players == state.players
        and games[game_id].state.rules == state.rules
    ]
    ids_with_tokens = [game_id for game_id in same_people_ids if store.list_tokens(game_id)]
    if not ids_with_tokens:
        return store.create_game(people, state)
    seated_people = games[ids_with_tokens[-1]].people  # A token is bound to one seat.
    if active_ids := set(same_config_ids) & set(ids_with_tokens):
        return max(active_ids)
    for game_id in reversed(same_config_ids):
        if games[game_id].people == seated_people:
            store.transfer_tokens(ids_with_tokens[-1], game_id)
            return game_id
    return store.replace_game(ids_with_tokens[-1], seated_people, state)


def format_base_url(host, port):
    """Return the URL at which a browser reaches a server bound to `host` and `port`."""
    if host in ("", "0.0.0.0", "::"):  # A wildcard address is not valid in a link.
        host = socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def print_links(store, requested_game, level, base_url):
    """Print the links, under `base_url`, to `requested_game` and each unfinished game.

    If `requested_game` is None, prints the links to every game in `store`, and raises ValueError if
    there are none. Unless `level` is None, it becomes the level of `requested_game`.
    """
    games = store.load_current_games(on_corrupt_game=lambda error: print(error, file=sys.stderr))
    selected_id = find_or_create_game(store, games, *requested_game) if requested_game else None
    if level is not None:
        store.set_level(selected_id, level)
    if not games and not requested_game:
        raise ValueError("The database has no games. Pass at least one name to create one.")
    for game_id in sorted({*games, selected_id} - {None}):
        people, state = store.load_game(game_id)
        if state.is_over and selected_id not in (game_id, None):
            continue
        if game_id not in games:
            print(f"Game {game_id} is new. Each person keeps their link for later games:")
        elif state.is_over:
            print(f"Game {game_id} is over. Play again deals the next, on the same links:")
        elif store.list_tokens(game_id):
            print(f"Game {game_id} carries on, as before:")
        else:
            print(f"Game {game_id} is set aside. The command that began it brings it back.")
        seat_names = names.assign_seat_names(people, state.players)
        for token, seat in store.list_tokens(game_id):
            print(f"  {'(spectators)' if seat is None else seat_names[seat]}: {base_url}/#{token}")
        if len(people) < state.players:
            print(f"  The bots play at level {store.get_level(game_id)}.")


async def run_server(args):
    """Open the database, print the links and serve forever, as configured by `args`."""
    requested_game = build_requested_game(args)
    host = args.host.strip("[]")
    with contextlib.closing(Store(args.db.expanduser())) as store:
        # Bind the port first, so that a failed start does not create a game.
        async with web.create_server(store, host, args.port) as server:
            base_url = format_base_url(host, server.sockets[0].getsockname()[1])
            print_links(store, requested_game, args.level, (args.url or base_url).rstrip("/"))
            print(f"Games are kept in {args.db}. Ctrl-C stops the server.", flush=True)
            await server.serve_forever()


def main():
    """Run the server from the command line, and report any startup error as a usage error."""
    sys.stdout.reconfigure(errors="backslashreplace")  # The console may not encode every name.
    # Every move is already saved, so Ctrl-C exits at once. A graceful shutdown would hold the
    # database lock while it waited for unresponsive clients.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    parser = build_parser()
    args = parser.parse_args()
    try:
        asyncio.run(run_server(args))
    except kw.KnockoutWhistError as error:
        parser.error(text.describe(error))
    except sqlite3.Error as error:
        parser.error(f"{args.db}: {error}. Each server needs a --db of its own.")
    except (ValueError, OSError, OverflowError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
