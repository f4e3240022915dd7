"""The argument parser: the subcommands and their options."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Final

import knockout_whist as kw

from . import commands
from .bot_loader import BUILTIN_BOTS
from .game_options import add_game_options, to_kebab_case

_DEFAULT_VALUE_HELP: Final = "default: %(default)s"


def build_parser() -> ArgumentParser:
    """Return the parser. Each subcommand sets `handler` to the function that runs it."""
    parser = ArgumentParser(prog="knockout-whist", description="Play Knockout Whist.")
    parser.add_argument("--version", action="version", version=kw.__version__)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    play_parser = subparsers.add_parser("play", help="play against bots")
    play_parser.set_defaults(handler=commands.run_play)
    opponent_options = play_parser.add_mutually_exclusive_group()
    opponent_options.add_argument(
        "--level", type=int, metavar="N", help="the bots' difficulty, from 1 (easiest) to 8"
    )
    opponent_options.add_argument(
        "--opponents",
        type=to_kebab_case,
        choices=BUILTIN_BOTS,
        help="another kind of bot (default: advice, which is level 7)",
    )
    play_parser.add_argument(
        "--save", type=Path, metavar="FILE", help="save after each move, and resume if it exists"
    )

    demo_parser = subparsers.add_parser("demo", help="narrate a game between bots")
    demo_parser.set_defaults(handler=commands.run_demo)

    replay_parser = subparsers.add_parser("replay", help="narrate a saved game, view or tracker")
    replay_parser.set_defaults(handler=commands.run_replay)
    replay_parser.add_argument("file", type=Path, metavar="FILE")

    review_parser = subparsers.add_parser("review", help="list the mistakes in a saved game")
    review_parser.set_defaults(handler=commands.run_review)
    review_parser.add_argument("file", type=Path, metavar="FILE")
    review_parser.add_argument(
        "--seat", type=int, metavar="N", help="default: 0, or a view's own seat"
    )

    tournament_parser = subparsers.add_parser("tournament", help="measure bots against each other")
    tournament_parser.set_defaults(handler=commands.run_tournament)
    tournament_parser.add_argument(
        "bots",
        nargs="*",
        default=["advice", "random"],
        metavar="BOT",
        help="advice, random, search, file.py:name or module:name; the last fills any seats left",
    )
    tournament_parser.add_argument(
        "--games", type=int, default=1000, metavar="N", help=_DEFAULT_VALUE_HELP
    )
    tournament_parser.add_argument(
        "--workers", type=int, default=1, metavar="N", help=_DEFAULT_VALUE_HELP
    )

    for subparser in (play_parser, demo_parser, tournament_parser):
        add_game_options(subparser)
    return parser
