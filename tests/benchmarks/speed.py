"""Time the installed build beside OpenSpiel: `python tests/benchmarks/speed.py`.

Needs `pip install open_spiel pettingzoo`. The two libraries are interleaved in one process, so that
background load affects both equally. Games are timed in CPU time, and each ratio is the median over
the repetitions. Run it once with each wheel installed.
"""

import argparse
import collections
import copy
import functools
import gc
import inspect
import itertools
import json
import math
import os
import pickle
import platform
import random
import statistics
import subprocess
import sys
import tracemalloc
from pathlib import Path
from subprocess import PIPE
from time import perf_counter, process_time

import pyspiel

import knockout_whist as kw
from knockout_whist import bots, pettingzoo, serialization, text
from knockout_whist._engine import public_state as engine

REPETITION_COUNT = 101
GAME_COUNT = 200
PEER_GAME = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 7})
PEER_DECISION_COUNT = 32  # Four bids and 28 cards.
ROUND_ONE_DECISION_COUNT = 27  # The 28th card would trigger the next deal.
BASELINE_SCRIPT = """
import random, sys
from time import process_time
import knockout_whist as kw
from knockout_whist import bots
{source}
for seed in sys.stdin:
    print(time_search_moves(int(seed)), flush=True)
"""
RNG = random.Random(1)
choice = RNG.choice


def time_games():
    """Return the mean seconds per decision in random games, dealing included."""
    decision_count, start_time = 0, process_time()
    for _ in range(GAME_COUNT):
        state = kw.new_game(4, seed=RNG.getrandbits(64))
        while not state.is_over:
            state = state.apply(choice(state.legal_actions()))
            decision_count += 1
    return (process_time() - start_time) / decision_count


def time_games_without_dealing():
    """Return the mean seconds per decision in round one, excluding both its deal and the next."""
    initial_states = [kw.new_game(4, seed=RNG.getrandbits(64)) for _ in range(GAME_COUNT)]
    start_time = process_time()
    for state in initial_states:
        for _ in range(ROUND_ONE_DECISION_COUNT):
            if not state.is_over:
                state = state.apply(choice(state.legal_actions()))
    return (process_time() - start_time) / (ROUND_ONE_DECISION_COUNT * GAME_COUNT)


def build_peer_state(decision_count):
    """Return a dealt OpenSpiel state after `decision_count` random actions."""
    state = PEER_GAME.new_initial_state()
    while state.is_chance_node():
        state.apply_action(choice(state.legal_actions()))
    for _ in range(decision_count):
        state.apply_action(choice(state.legal_actions()))
    return state


def time_peer_games(in_place, include_dealing):
    """Return OpenSpiel's mean seconds per decision, mutating the state if `in_place` is true."""
    dealt_states = [None if include_dealing else build_peer_state(0) for _ in range(GAME_COUNT)]
    start_time = process_time()
    for state in dealt_states:
        state = PEER_GAME.new_initial_state() if include_dealing else state
        if in_place:
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
        else:
            while not state.is_terminal():
                state = state.child(choice(state.legal_actions()))
    return (process_time() - start_time) / (PEER_DECISION_COUNT * GAME_COUNT)


def generate_random_states(players, rules=kw.Rules()):
    state = kw.new_game(players, rules=rules, seed=RNG.getrandbits(64))
    yield state
    while not state.is_over:
        state = state.apply(choice(state.legal_actions()))
        yield state


@functools.cache
def estimate_mean_game_length():
    return statistics.mean(len(list(generate_random_states(4))) - 1 for _ in range(20_000))


def time_rollouts():
    # More games than the other loops play, so that a repetition lasts about as long as the peer's.
    initial_states = [kw.new_game(4, seed=RNG.getrandbits(64)) for _ in range(3 * GAME_COUNT)]
    length, start_time = estimate_mean_game_length(), process_time()
    for state in initial_states:
        bots.random_winner(state, RNG)
    return (process_time() - start_time) / (length * len(initial_states))


def time_per_call(function, call_count):
    """Return the mean seconds per call over `call_count` calls of `function`."""
    start_time = perf_counter()
    for _ in range(call_count):
        function()
    return (perf_counter() - start_time) / call_count


def time_samples():
    state = list(generate_random_states(4))[10]
    return time_per_call(functools.partial(state.view(state.to_act).sample, RNG), 500)


def time_peer_samples():
    state, sampler = build_peer_state(4 + 10), pyspiel.UniformProbabilitySampler(0.0, 1.0)
    sample = functools.partial(state.resample_from_infostate, state.current_player(), sampler)
    return time_per_call(sample, 500)


def time_search_moves(seed):
    """Return the mean CPU seconds of the default `SearchBot` at a sample of one game's choices.

    Another interpreter runs this function's source, so it must use only the released API.
    """
    rng, state, views = random.Random(seed), kw.new_game(4, seed=seed), []
    while not state.is_over:
        if len(state.legal_actions()) > 1:
            views.append(state.view(state.to_act))
        state = state.apply(rng.choice(state.legal_actions()))
    views, bot = rng.sample(views, 3), bots.SearchBot(seed=seed)
    start_time = process_time()
    for view in views:
        bot(view)
    return (process_time() - start_time) / len(views)


def report_search_time(baseline_python):
    """Print the time of a `SearchBot` move, beside that in `baseline_python` if it is given."""
    if baseline_python is None:
        seconds = statistics.median(map(time_search_moves, range(REPETITION_COUNT)))
        print(f"{'SearchBot move':48}{1e9 * seconds:11.0f}")
        return
    script = BASELINE_SCRIPT.format(source=inspect.getsource(time_search_moves))
    command = [baseline_python, "-c", script]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as baseline:
        our_seeds, baseline_seeds = itertools.count(), itertools.count()

        def measure_baseline():
            print(next(baseline_seeds), file=baseline.stdin, flush=True)
            return float(baseline.stdout.readline())

        print_comparison(
            "SearchBot move v --baseline",
            lambda: time_search_moves(next(our_seeds)),
            measure_baseline,
        )


def time_import(module):
    """Return the seconds that importing `module` takes in a new process."""
    code = f"from time import perf_counter as now; t = now(); import {module}; print(now() - t)"
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output([sys.executable, "-c", code], env=environment))


def print_comparison(label, measure_ours, measure_peer):
    """Print the median results of `measure_ours` and `measure_peer`, and their ratio."""
    # Warm up the caches.
    measure_ours()
    measure_peer()
    timings = [(measure_ours(), measure_peer()) for _ in range(REPETITION_COUNT)]
    our_median, peer_median = (
        1e9 * statistics.median(column) for column in zip(*timings, strict=True)
    )
    ratio = statistics.median(peer_time / our_time for our_time, peer_time in timings)
    print(f"{label:48}{our_median:11.0f}{peer_median:11.0f}{ratio:8.2f}x")


def report_peer_comparison(baseline_python):
    print(f"{'ns for each decision or sample':48}{'ours':>11}{'peer':>11}{'speed':>9}")
    for measure_ours, include_dealing, label_suffix in [
        (time_games, True, ""),
        (time_games_without_dealing, False, ", no dealing"),
    ]:
        for in_place, name in [(False, "child()"), (True, "in-place")]:
            measure_peer = functools.partial(time_peer_games, in_place, include_dealing)
            print_comparison(
                f"legal_actions + apply v {name}{label_suffix}", measure_ours, measure_peer
            )
    print_comparison(
        "random_winner v in-place", time_rollouts, functools.partial(time_peer_games, True, True)
    )
    print_comparison("sample v resample_from_infostate", time_samples, time_peer_samples)
    report_search_time(baseline_python)
    # Each import is a new process, which may run on a busier core, so compare the minimum times.
    timings = [
        (time_import("knockout_whist"), time_import("attrs")) for _ in range(REPETITION_COUNT)
    ]
    our_time, attrs_time = map(min, zip(*timings, strict=True))
    print(f"\nimport takes {our_time / attrs_time:.2f} times as long as attrs")


def report_json_overhead():
    """Print how many times longer the library takes than `json` alone does on the same data."""
    print()
    for players in (2, 4, 7):
        games = [list(generate_random_states(players)) for _ in range(10)]
        views = [state.view(0) for states in games for state in states]
        frames_by_move = [view.frames(view.move_number - 1) for view in views]
        frame_dicts = [
            serialization.to_dict(frame) for frames in frames_by_move for frame in frames
        ]
        saves = [serialization.to_json(states[-1]) for states in games] * 10

        def encode_frames(views=views):
            for view in views:
                for frame in view.frames(view.move_number - 1):
                    serialization.to_json(frame)

        def load_games(saves=saves):
            for saved in saves:
                serialization.from_json(saved, kw.GameState)

        bytes_per_move = sum(
            len(serialization.to_json(frame)) for frames in frames_by_move for frame in frames
        ) / len(views)
        encode_ratio = measure_slowdown(encode_frames, json.dumps, frame_dicts)
        decode_ratio = measure_slowdown(load_games, json.loads, saves)
        print(
            f"{players} players: frames and their JSON take {encode_ratio:.1f}x json.dumps and "
            f"{bytes_per_move:.0f} bytes a move; loading takes {decode_ratio:.1f}x json.loads"
        )
        ratios = []
        for move_index in (0, 10, 40, -1):
            view_documents = [
                serialization.to_json(states[min(move_index, len(states) - 1)].view(0))
                for states in games
            ] * 5

            def load_views(view_documents=view_documents):
                for document in view_documents:
                    serialization.from_json(document, kw.PlayerView)

            ratios.append(f"{measure_slowdown(load_views, json.loads, view_documents):.1f}x")
        print("  loading a view at moves 0, 10, 40 and the last:", *ratios)


def measure_slowdown(function, baseline, items):
    """Return the median time of `function()` divided by that of `baseline` over all `items`."""

    def run_baseline():
        for item in items:
            baseline(item)

    return statistics.median(
        time_per_call(function, 1) / time_per_call(run_baseline, 1) for _ in range(21)
    )


def report_memory():
    list(generate_random_states(4))
    for label, select in [("every state of a game", list), ("one state of a game", choice)]:
        tracemalloc.start()
        retained = [select(list(generate_random_states(4))) for _ in range(500)]
        state_count = sum(map(len, retained)) if select is list else len(retained)
        # Freeing the states, rather than counting from zero, leaves the shared caches out.
        gc.collect()
        bytes_before = tracemalloc.get_traced_memory()[0]
        del retained
        gc.collect()
        bytes_per_state = (bytes_before - tracemalloc.get_traced_memory()[0]) / state_count
        print(f"{bytes_per_state:.0f} bytes a state, keeping {label}")
        tracemalloc.stop()


def score_whole_game(tracker):
    """Return `tracker` after scores that keep as many seats in as each round allows."""
    while not tracker.is_over:
        seats = [seat for seat, count in enumerate(tracker.card_counts) if count]
        score = [0] * tracker.players
        for trick_index in range(tracker.hand_size):
            score[seats[trick_index % len(seats)]] += 1
        tracker = tracker.score_round(score)
    return tracker


def build_operations(state):
    """Return the functions to time at `state`, by name. Those that make a view start uncached."""
    seat, action = state.to_act, state.legal_actions()[0]
    view, pickled = state.view(seat), pickle.dumps(state)
    state_json, view_json = serialization.to_json(state), serialization.to_json(view)
    random_bot, advice_bot, search_bot = bots.RandomBot(0), bots.AdviceBot(), bots.SearchBot(seed=0)
    environment = pettingzoo.env(state.players, state.rules)
    environment.reset(seed=state.seed)
    for earlier_action in state.history:
        environment.step(kw.action_index(earlier_action))
    environment_snapshot = copy.copy(vars(environment.unwrapped))

    tracker = kw.Tracker(state.players, seat=None, rules=state.rules)
    actions = iter(state.history)
    for frame in state.view(None).frames():
        if isinstance(frame.event, kw.RoundDealt):
            tracker = tracker.deal(turn_up=frame.turn_up, chooser=frame.chooser)
        elif isinstance(frame.event, kw.CardPlayed | kw.TrumpChosen | kw.Passed):
            tracker = tracker.apply(next(actions))

    tracker_json = serialization.to_json(tracker)
    score = [state.hand_size * (other_seat == seat) for other_seat in range(state.players)]

    first_score = [state.rules.first_hand_size - state.players + 1] + [1] * (state.players - 1)
    score_tracker = kw.Tracker(state.players, seat=None, rules=state.rules)
    scored_game = score_whole_game(score_tracker)
    level_bots = {level: bots.LevelBot(level, seed=0) for level in (1, 5, 8)}
    last_event = state.events[-1]

    def run_step():
        vars(environment.unwrapped).update(environment_snapshot)
        environment.last()
        environment.step(kw.action_index(action))

    return {
        "new_game": lambda: kw.new_game(state.players, rules=state.rules),
        "apply": lambda: state.apply(action),
        "view": lambda: state.view(seat),
        "events": lambda: state.events,
        "one move's frames": lambda: view.frames(state.move_number - 1),
        "Tracker.apply": lambda: tracker.apply(action),
        "Tracker.end_round": lambda: tracker.end_round(score),
        "Tracker.replace": lambda: tracker.replace(0, state.history[0]),
        "Tracker.score_round": lambda: score_tracker.score_round(first_score),
        "Tracker.replace_score": lambda: scored_game.replace_score(1, first_score[::-1]),
        "Tracker.frames": lambda: tracker.frames(since=tracker.previous),
        "tracker to_json": lambda: serialization.to_json(tracker),
        "tracker from_json": lambda: serialization.from_json(tracker_json, kw.Tracker),
        "text.record": lambda: text.record(tracker),
        "describe(rules)": lambda: text.describe(state.rules),
        "describe(event)": lambda: text.describe(last_event),
        "describe(event), pl": lambda: text.describe(last_event, language="pl"),
        "describe(view), pl": lambda: text.describe(view, language="pl"),
        "describe(rules), pl": lambda: text.describe(state.rules, language="pl"),
        "text.record, pl": lambda: text.record(tracker, language="pl"),
        "Start.at": lambda: kw.Start.at(state),
        "previous": lambda: state.previous,
        "rewind_to(middle)": lambda: state.rewind_to(state.move_number // 2),
        "undo_move": lambda: state.undo_move(seat),
        "reseed": lambda: state.reseed(1),
        "hash(view)": lambda: hash(view),
        "hash(state)": lambda: hash(state),
        "pickle.dumps": lambda: pickle.dumps(state),
        "pickle.loads": lambda: pickle.loads(pickled),
        "first sample": lambda: state.view(seat).sample(RNG),
        "later sample": lambda: view.sample(RNG),
        "state to_json": lambda: serialization.to_json(state),
        "state from_json": lambda: serialization.from_json(state_json, kw.GameState),
        "view to_json": lambda: serialization.to_json(view),
        "view from_json": lambda: serialization.from_json(view_json, kw.PlayerView),
        "RandomBot": lambda: random_bot(view),
        "AdviceBot": lambda: advice_bot(view),
        "SearchBot": lambda: search_bot(view),
        **{f"LevelBot({level})": functools.partial(bot, view) for level, bot in level_bots.items()},
        "win probabilities, view": lambda: bots.estimate_win_probabilities(state.view(seat)),
        "win probabilities, state": lambda: bots.estimate_win_probabilities(state),
        "evaluate": lambda: bots.evaluate(view),
        "hint": lambda: bots.hint(view),
        "judge": lambda: bots.judge(view, action),
        "PettingZoo step": run_step,
    }


def has_card_choice(state):
    """Return whether `state` offers a choice of cards, so that its move cannot end the round."""
    return (
        len(state.legal_actions()) > 1
        and state.trump is not None
        and kw.Status.DOG not in state.statuses
    )


def find_last_card_choice(state):
    """Return the latest state up to `state` that offers a choice of cards."""
    while not has_card_choice(state):
        state = state.previous
    return state


def generate_positions():
    for players in (2, 7):
        states = max((list(generate_random_states(players)) for _ in range(20)), key=len)
        # Search forwards, because timing `Tracker.replace` needs at least one earlier move.
        yield f"{players}p early", next(filter(has_card_choice, states[2:]))
        yield f"{players}p late", find_last_card_choice(states[-1])
    path = Path(__file__).parents[1] / "saved" / "format-1" / "longest.game.json"
    yield "longest", find_last_card_choice(serialization.from_json(path.read_bytes(), kw.GameState))


def report_operation_times():
    columns = {label: build_operations(state) for label, state in generate_positions()}
    print(f"\n{'microseconds':25}" + "".join(f"{label:>11}" for label in columns))
    # Take the minimum over several passes, so that a burst of load distorts no single result.
    min_seconds = collections.defaultdict(lambda: math.inf)
    for _ in range(12):
        for label, column in columns.items():
            for name, function in column.items():
                call_count = max(1, int(0.005 / time_per_call(function, 1)))
                min_seconds[name, label] = min(
                    min_seconds[name, label], time_per_call(function, call_count)
                )
    for name in columns["longest"]:
        print(
            f"{name:25}" + "".join(f"{1e6 * min_seconds[name, label]:11.1f}" for label in columns)
        )


def report_worst_case_times(players, hand_size):
    """Print the maximum time of a first sample, search and hint in round one, and of a review."""
    max_seconds = collections.defaultdict(float)

    def record_time(name, function, *arguments):
        seconds = min(time_per_call(lambda: function(*arguments), 1) for _ in range(2))
        max_seconds[name] = max(max_seconds[name], seconds)

    for game_index in range(100):
        states = list(generate_random_states(players, kw.Rules(first_hand_size=hand_size)))
        if game_index < 8:
            record_time("review", bots.review, states[-1], 0)
        for state in states[: players * hand_size]:
            record_time("sample", lambda state: state.view(None).sample(RNG), state)
            if game_index < 2:
                record_time("search", bots.SearchBot(seed=0), state.view(state.to_act))
                record_time("hint", bots.hint, state.view(state.to_act))
    summary = ", ".join(f"{name} {1e3 * seconds:.0f} ms" for name, seconds in max_seconds.items())
    print(f"slowest with {players} hands of {hand_size}: {summary}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--baseline",
        metavar="PYTHON",
        help="an interpreter with the same kind of wheel of another release, to compare SearchBot",
    )
    arguments = parser.parse_args()
    build = "pure" if engine.__file__.endswith(".py") else "compiled"
    print(f"{build} build, Python {platform.python_version()}, OpenSpiel {pyspiel.__version__}\n")
    report_peer_comparison(arguments.baseline)
    report_json_overhead()
    report_memory()
    report_operation_times()
    print()
    for players, hand_size in [(7, 7), (6, 8), (5, 10), (4, 12)]:
        report_worst_case_times(players, hand_size)
