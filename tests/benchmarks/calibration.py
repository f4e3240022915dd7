"""Measure the calibration and speed of the coach. docs/how-to/coach.md gives the method."""

import argparse
import random
import statistics
import time
from collections import defaultdict
from functools import partial
from math import sqrt

from simulation import finish_game, generate_random_game

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist._engine.shuffle import DealGenerator

ADVICE_BOT = bots.AdviceBot()


def is_simulated_win(action, state, rng):
    """Return whether the seat to act wins after `action`, with new later deals and AdviceBots."""
    public_state = state._core.public_state.copy_for_rollout()
    public_state.apply_move(kw.action_index(action))
    deal_generator = DealGenerator(rng.getrandbits(64), (), 1)
    return finish_game(public_state, state._core.dealt_hands, deal_generator)[1] == state.to_act


def print_bias_by_decile(residuals_by_decile):
    print("Predicted, points above the real rate, and the 95% sampling noise:")
    for decile, residuals in sorted(residuals_by_decile.items()):
        if len(residuals) > 1:
            bias = 100 * statistics.mean(residuals)
            noise = 100 * 1.96 * statistics.stdev(residuals) / sqrt(len(residuals))
            print(f"    from {10 * decile}%: {bias:+.1f} ± {noise:.1f} ({len(residuals)})")


def get_decile(probability):
    return min(9, int(10 * probability))


def measure_first_moves(rng, count, game_count=4000):
    """Compare each first move's value with its win rate over uniform determinizations."""
    residuals_by_decile, margins, errors, excesses = defaultdict(list), [], [], []
    for _ in range(count or 300):
        start = generate_random_game(rng)
        view = start.view(start.to_act)
        determinizations = [view.sample(rng) for _ in range(game_count)]
        for evaluation in bots.evaluate(view):
            win_rate = (
                sum(
                    is_simulated_win(evaluation.action, determinization, rng)
                    for determinization in determinizations
                )
                / game_count
            )
            residual = evaluation.win_chance - win_rate
            noise = 1.96 * sqrt(win_rate * (1 - win_rate) / game_count)
            residuals_by_decile[get_decile(evaluation.win_chance)].append(residual)
            margins.append(evaluation.margin)
            errors.append(abs(residual))
            excesses.append(abs(residual) - evaluation.margin - noise)
            if excesses[-1] > 0:
                setup = start.players, start.rules, start.start
                print(f"{evaluation}, not {win_rate:.3f}:", *setup)
    covered_count = sum(error <= margin for error, margin in zip(errors, margins, strict=True))
    print(f"The margin covered {covered_count} of {len(errors)} win rates.")
    print(f"Median margin {statistics.median(margins):.1%}, error {statistics.median(errors):.1%}.")
    print(f"The worst was {100 * max(excesses):+.1f} points beyond its margin and the noise.")
    print_bias_by_decile(residuals_by_decile)


def sample_position(rng, create_game=generate_random_game):
    """Return a position from a new game made by `create_game`, so that samples are independent.

    The move number is picked before the game is played. Picking among a game's own moves would
    favour games that are about to end, which is correlated with the hidden hands.
    """
    while True:
        state = create_game(rng)
        hand_size = state.hand_size
        move_count = rng.randrange(state.players * hand_size * (hand_size + 1) // 2 + hand_size)
        while move_count and not state.is_over:
            state, move_count = state.apply(ADVICE_BOT(state.view(state.to_act))), move_count - 1
        if not state.is_over:
            return state


def measure_calibration(rng, count, game_count=20):
    """Compare values from anywhere in a game with win rates from the real hands."""
    residuals_by_decile = defaultdict(list)
    for _ in range(count or 20_000):
        state = sample_position(rng)
        evaluations = bots.evaluate(state.view(state.to_act))
        # The maximum of noisy estimates is biased upwards, so half the samples test it.
        evaluation = evaluations[0] if rng.random() < 0.5 else rng.choice(evaluations)
        win_rate = (
            sum(is_simulated_win(evaluation.action, state, rng) for _ in range(game_count))
            / game_count
        )
        residuals_by_decile[get_decile(evaluation.win_chance)].append(
            evaluation.win_chance - win_rate
        )
    print_bias_by_decile(residuals_by_decile)


def measure_win_probabilities(rng, count, game_count=20):
    """Compare every seat's estimate with its win rate, for each kind of position."""
    residuals_by_kind = defaultdict(lambda: defaultdict(list))
    for _ in range(count or 6000):
        state = sample_position(rng)
        core, winners = state._core, []
        for _ in range(game_count):
            deal_generator = DealGenerator(rng.getrandbits(64), (), 1)
            public_state = core.public_state.copy_for_rollout()
            winners.append(finish_game(public_state, core.dealt_hands, deal_generator)[1])
        positions = {
            "A game state": state,
            "A spectator's view": state.view(None),
            "A seat's view": state.view(rng.randrange(state.players)),
        }
        for kind, position in positions.items():
            for seat, probability in enumerate(bots.estimate_win_probabilities(position)):
                if state.statuses[seat] is not kw.Status.OUT:
                    residual = probability - winners.count(seat) / game_count
                    residuals_by_kind[kind][get_decile(probability)].append(residual)
    for kind, residuals_by_decile in residuals_by_kind.items():
        print(kind)
        print_bias_by_decile(residuals_by_decile)


def make_noisy_bot(rng, rate):
    """Return a bot that plays at random with probability `rate`, and otherwise as AdviceBot."""
    return lambda view: (
        rng.choice(view.legal_actions()) if rng.random() < rate else ADVICE_BOT(view)
    )


def measure_agreement(rng, count):
    """Count the mistakes on which two reviews with different seeds agree."""
    for rate in (1, 0.3, 0):
        both_count = either_count = 0
        for _ in range(count or 120):
            start = generate_random_game(rng)
            seat_bots = [make_noisy_bot(rng, rate), *[ADVICE_BOT] * (start.players - 1)]
            final = bots.play_out(start, seat_bots)
            first, second = (
                {mistake.move_number for mistake in bots.review(final, 0, seed=seed)}
                for seed in (rng.getrandbits(64), rng.getrandbits(64))
            )
            both_count += len(first & second)
            either_count += len(first | second)
        print(f"With {rate:.0%} random moves, both seeds flag {both_count} of {either_count}.")


def measure_cpu_seconds(function, *args, **kwargs):
    start_time = time.process_time()
    function(*args, **kwargs)
    return time.process_time() - start_time


def create_game_with_options(players, options, rng):
    hand_size = min(options.get("first_hand_size", 7), 51 // players)
    rules = kw.Rules(**{**options, "first_hand_size": hand_size})
    return kw.new_game(players, rules=rules, seed=rng.getrandbits(64))


def measure_times(rng, count):
    """Time `evaluate` and `review`. A review is of the winner, who made the most moves."""
    long_game = {"first_hand_size": 13, "spare_lives": 3}
    for players, options in [
        (2, {}),
        (4, {}),
        (7, {}),
        (2, long_game),
        (4, long_game),
        (7, long_game),
    ]:
        evaluation_times, review_times = [], []
        create_game = partial(create_game_with_options, players, options)
        for _ in range(count or 5):
            start = create_game(rng)
            final = bots.play_out(start, [make_noisy_bot(rng, 0.3)] * players)
            review_times.append(measure_cpu_seconds(bots.review, final, final.winner, seed=0))
            for state in [start, *[sample_position(rng, create_game) for _ in range(5)]]:
                evaluation_times.append(
                    measure_cpu_seconds(bots.evaluate, state.view(state.to_act), seed=0)
                )
        print(players, options)
        for name, durations in [("evaluate", evaluation_times), ("review", review_times)]:
            median = statistics.median(durations)
            print(f"    {name}: median {median:.3f} s, max {max(durations):.3f} s")


if __name__ == "__main__":
    measures = {
        "first_moves": measure_first_moves,
        "action_values": measure_calibration,
        "win_probabilities": measure_win_probabilities,
        "agreement": measure_agreement,
        "times": measure_times,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--count", type=int, help="set-ups, positions or games")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    measures[args.measure](random.Random(args.seed), args.count)
