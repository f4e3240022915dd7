"""Running a duplicate tournament.

A duplicate deal is one game's deals, played once for each rotation of the bots around the seats.
Every bot gets the same cards, which reduces the variance (common random numbers).
"""

import functools
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from random import Random
from typing import Final, SupportsIndex, cast

from ..._game.state import new_game, validate_seed
from ..._values.rules import Rules
from ..._values.start import build_initial_round
from ..._values.validation import check_int_range, check_type
from .._playing import add_note, get_bot_name, play_out
from .entrants import BotFactory, BotOrClass
from .parallel import ProgressCallback, choose_task_count, run_in_executor
from .standings import ResultAccumulator, Standing
from .worker_checks import check_workers_can_load

_MAX_GAMES: Final = 10**9
_MAX_CHUNKS: Final = 200  # Enough for load balancing and for progress reports.


def tournament(
    bots: Sequence[BotOrClass],
    *,
    games: SupportsIndex = 1000,
    rules: Rules = Rules(),
    seed: SupportsIndex = 0,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> tuple[Standing, ...]:
    """Play the bots on the same deals from each seat, and return their standings.

    Args:
        bots: Between 2 and 7 bots. A class is instantiated for each game, and an object's
            `spawn(seed)` returns each game's bot. Any other object must not mutate during play.
            A bot that uses random numbers should seed them in `spawn`.
        games: The number of games, rounded up to a multiple of `len(bots)`.
        rules: The house rules.
        seed: Determines the deals, and the seeds passed to `spawn`.
        executor: Runs games in parallel. A process or interpreter pool must be able to import
            the bots.
        progress: Called periodically with the number of completed games and the total.

    Returns:
        One `Standing` for each bot, in the order of `bots`.

    Raises:
        SetupError: An argument is out of range, a shared bot mutates, a bot replays the same
            random numbers in every game, or the workers cannot load a bot.
        TypeError: An argument has the wrong type.
        IllegalActionError: A bot chose an illegal action. A bot's own exceptions also propagate.
    """
    bots = tuple(check_type(bots, Sequence, "bots", "a sequence with a bot for each seat"))
    player_count = build_initial_round(len(bots), rules, None, None).config.player_count
    check_type(executor, Executor | None, "executor", "a concurrent.futures.Executor")
    check_type(progress, Callable | None, "progress", "a function")
    deal_count = math.ceil(check_int_range(games, "games", 1, _MAX_GAMES) / player_count)
    deal_indices = range(deal_count)
    play_deals = functools.partial(_play_deals, bots, rules, validate_seed(seed))

    def report_progress(completed_deals: int) -> None:
        if progress:
            progress(completed_deals * player_count, deal_count * player_count)

    report_progress(0)
    if executor:
        check_workers_can_load(executor, bots)
        chunks = _split_range(deal_indices, choose_task_count(executor, bots, _MAX_CHUNKS))
        results = run_in_executor(executor, play_deals, chunks, report_progress)
    else:
        results = play_deals(deal_indices, report_progress)
    return results.build_standings([get_bot_name(bot) for bot in bots])


def _play_deals(
    bots: Sequence[BotOrClass],
    rules: Rules,
    seed: int,
    deal_indices: range,
    report_progress: ProgressCallback,
) -> ResultAccumulator:
    """Play the duplicate deals in `deal_indices`, and return their results."""
    factories = [BotFactory(bot) for bot in bots]
    results = ResultAccumulator()
    for chunk in _split_range(deal_indices, _MAX_CHUNKS):
        for deal_index in chunk:
            # Each deal has its own generator, so the result does not depend on the worker.
            rng = Random(seed * _MAX_GAMES + deal_index)
            _play_duplicate_deal(factories, rules, rng, results)
        report_progress(chunk.stop)
    for factory in factories:
        factory.check_not_mutated()
    return results


def _play_duplicate_deal(
    factories: list[BotFactory], rules: Rules, rng: Random, results: ResultAccumulator
) -> None:
    """Play a game seeded from `rng` in each rotation of `factories`, and update `results`."""
    player_count = len(factories)
    initial_state = new_game(player_count, rules=rules, seed=rng.getrandbits(128))
    win_counts = [0] * player_count
    for rotation in range(player_count):
        bot_index_by_seat = [(seat + rotation) % player_count for seat in range(player_count)]
        bots = [factories[index].create_bot(rng.getrandbits(64)) for index in bot_index_by_seat]
        try:
            final_state = play_out(initial_state, bots)
        except BaseException as error:
            add_note(error, f"That game's seed was {initial_state.seed}.")
            raise
        win_counts[bot_index_by_seat[cast(int, final_state.winner)]] += 1
        for bot_index, place in zip(bot_index_by_seat, final_state.places, strict=True):
            results.place_totals[bot_index] += cast(int, place)
    results.outcome_counts[tuple(win_counts)] += 1


def _split_range(indices: range, max_chunks: int) -> list[range]:
    """Return `indices` as at most `max_chunks` consecutive ranges."""
    chunk_size = math.ceil(len(indices) / max_chunks)
    return [indices[start : start + chunk_size] for start in range(0, len(indices), chunk_size)]
