"""The handler for each subcommand. Each takes the parsed arguments."""

from argparse import Namespace

import knockout_whist as kw
from knockout_whist import bots

from . import console
from .bot_loader import BUILTIN_BOTS, load_bots
from .game_options import DEFAULT_PLAYER_COUNT, check_options_match_game, create_game
from .interactive import play_game
from .review import print_review
from .save_file import SavedGame, SaveFile, load_document
from .worker_pool import open_worker_pool


def run_demo(args: Namespace) -> None:
    """Play the game that `args` configures with `AdviceBot` in every seat, and print its log."""
    state = create_game(args)
    console.print_game_log(bots.play_out(state, [bots.AdviceBot()] * state.players))


def run_replay(args: Namespace) -> None:
    """Print the log of the game, view or tracker saved in `args.file`."""
    console.print_game_log(load_document(args.file, SavedGame))


def run_review(args: Namespace) -> None:
    """Print the mistakes of `args.seat` in the game, view or tracker saved in `args.file`."""
    print_review(load_document(args.file, SavedGame), args.seat)


def run_play(args: Namespace) -> None:
    """Play interactively against bots, resuming from and saving to any `args.save`."""
    opponent, opponent_description = _create_opponent(args)
    is_seeded = args.seed is not None
    if args.save is None:
        play_game(create_game(args), opponent, lambda state: None, is_seeded=is_seeded)
        return
    save_file = SaveFile(args.save)
    state = save_file.initial_state
    if state is None:
        state = create_game(args)
    else:
        check_options_match_game(args, state)
    if state.is_over:
        console.print_plain("That game is over. Save to another file to start a new one.")
    else:
        save_file.write(state)  # Report an unwritable file before the first move.
        if save_file.initial_state:
            console.print_plain(f"Resuming {args.save}, against {opponent_description}.")
    play_game(state, opponent, save_file.write, is_seeded=is_seeded)


def _create_opponent(args: Namespace) -> tuple[bots.Bot, str]:
    """Return the bot that `args.level` or `args.opponents` selects, and a description of it."""
    if args.level is not None:
        return bots.LevelBot(args.level, args.seed), f"level {args.level} bots"
    if args.opponents is None:
        # A save doesn't record its opponents, so the default may not be what the player had.
        return bots.AdviceBot(), "level 7 bots (the default; --level N chooses others)"
    bot_class = BUILTIN_BOTS[args.opponents]
    bot = bot_class() if bot_class is bots.AdviceBot else bot_class(seed=args.seed)
    return bot, f"{args.opponents} bots"


def run_tournament(args: Namespace) -> None:
    """Run a tournament between `args.bots`, and print the standings and paired differences.

    Raises:
        SetupError: An option is invalid, or a bot cannot be loaded.
        RuntimeError: A bot raised `SystemExit`.
    """
    bot_count = len(args.bots)
    state = create_game(args, default_player_count=max(bot_count, DEFAULT_PLAYER_COUNT))
    if bot_count > state.players:
        raise kw.SetupError(
            f"--players must be at least the number of bots ({bot_count}), got {state.players}."
        )
    bot_specs = args.bots + args.bots[-1:] * (state.players - bot_count)
    try:
        with open_worker_pool(args.workers, bot_specs) as executor:
            standings = bots.tournament(
                load_bots(bot_specs),
                games=args.games,
                rules=state.rules,
                seed=args.seed or 0,
                executor=executor,
                progress=console.print_progress,
            )
    except SystemExit as error:  # If it propagated, the exit status could indicate success.
        raise RuntimeError("A bot raised SystemExit.") from error
    console.print_plain("\n".join(map(str, standings)))
    console.print_plain("\nDifference in win rate, on the same deals:")
    first, *others = standings
    for other in others:
        console.print_plain(f"{first.name} minus {other.name}: {first.compared_with(other)}")
