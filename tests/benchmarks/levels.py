"""Measure the strength and speed of `LevelBot`, as the tables of docs/how-to/levels.md."""

import argparse
import statistics
import time

import knockout_whist as kw
from knockout_whist import bots


def print_row(cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_header(column_names):
    print_row(["Level", *column_names])
    print("|---" * (len(column_names) + 1) + "|")


def measure_standing(bot, opponent, player_count, options):
    """Return the standing of `bot`, in a tournament with `opponent` in every other seat."""
    entrants = [bot] + [opponent] * (player_count - 1)
    return bots.tournament(entrants, games=options.games, rules=options.rules, seed=options.seed)[0]


def print_win_rates(options):
    """Print how often one `RandomBot`, and one `AdviceBot`, wins against a table of each level."""
    columns = [
        (bot, player_count)
        for bot in (bots.RandomBot, bots.AdviceBot)
        for player_count in options.players
    ]
    print_header([f"`{bot.__name__}`, {player_count}" for bot, player_count in columns])
    for level in options.levels:
        standings = [
            measure_standing(bot, bots.LevelBot(level), player_count, options)
            for bot, player_count in columns
        ]
        print_row([level, *(f"{standing.win_rate:.0%}" for standing in standings)])


def format_standing(standing):
    lower, upper = standing.interval
    return f"{standing.win_rate:.1%} ± {50 * (upper - lower):.1f}"


def print_steps(options):
    """Print how often one bot of each level wins against a table of the level below."""
    print_header([f"{player_count} players" for player_count in options.players])
    for level in options.levels:
        if level > 1:
            standings = [
                measure_standing(bots.LevelBot(level), bots.LevelBot(level - 1), count, options)
                for count in options.players
            ]
            print_row([level, *map(format_standing, standings)])


def measure_move_times(bot, state):
    """Yield the microseconds of CPU time for each move, as `bot` plays `state` for every seat."""
    while not state.is_over:
        view = state.view(state.to_act)
        start_time = time.process_time()
        action = bot(view)
        yield 1e6 * (time.process_time() - start_time)
        state = state.apply(action)


def print_move_times(options):
    """Print the CPU time of a move at each level, over every table size."""
    print_header(["Mean, µs", "99.9th percentile, µs"])
    for level in options.levels:
        bot = bots.LevelBot(level, options.seed)
        move_times = []
        for index in range(options.games):
            player_count = options.players[index % len(options.players)]
            state = kw.new_game(player_count, rules=options.rules, seed=options.seed + index)
            move_times.extend(measure_move_times(bot, state))
        percentile = statistics.quantiles(move_times, n=1000, method="inclusive")[-1]
        print_row([level, f"{statistics.fmean(move_times):.1f}", f"{percentile:.0f}"])


TABLE_PRINTERS = {"wins": print_win_rates, "steps": print_steps, "time": print_move_times}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=TABLE_PRINTERS)
    parser.add_argument("--levels", type=int, nargs="+", default=range(1, 8), help="default: 1-7")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4, 7], help="table sizes")
    parser.add_argument("--games", type=int, default=7000, help="games for each figure")
    parser.add_argument("--seed", type=int, default=2000)
    parser.add_argument(
        "--dogs",
        dest="rules",
        action="store_const",
        const=kw.Rules(dogs_life="once_each"),
        default=kw.Rules(),
        help="give each seat a dog's life",
    )
    options = parser.parse_args()
    TABLE_PRINTERS[options.table](options)


if __name__ == "__main__":
    main()
