"""Tournaments: standings, confidence intervals and exception propagation."""

import _thread
import dataclasses
import functools
import json
import pickle
import random
import signal
import statistics
import subprocess
import sys
import threading
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import attrs
import pytest
import tournament_fixtures
from tournament_fixtures import (
    SHORT_GAME_RULES,
    choose_action_by_index,
    choose_first_action,
    run_tournament,
)

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist._engine import public_state
from knockout_whist.bots import AdviceBot, RandomBot, Standing
from knockout_whist.bots._tournament.standings import ResultAccumulator

executor = tournament_fixtures.executor
process_pool = tournament_fixtures.process_pool

TWO_BOTS = [choose_first_action] * 2
ONE_CARD_RULES = kw.Rules(first_hand_size=1)


# Standings


def test_seats_rotate_over_the_same_deals():
    standings = bots.tournament([AdviceBot()] * 3, games=20)
    assert standings == tuple(Standing(f"AdviceBot #{number}", 7, 21) for number in (1, 2, 3))


def test_duplicate_names_are_numbered_by_index():
    def get_standing_names(*entrants):
        standings = bots.tournament(entrants, games=1, rules=SHORT_GAME_RULES)
        return [standing.name for standing in standings]

    names = get_standing_names(RandomBot(), choose_first_action, RandomBot)
    assert names == ["RandomBot #1", "choose_first_action", "RandomBot #3"]
    colliding_bot = functools.partial(choose_first_action)
    colliding_bot.__name__ = "choose_first_action #1"
    assert len(set(get_standing_names(*TWO_BOTS, colliding_bot))) == 3


def test_wins_and_places_match_the_games_played():
    def resign_at_hand_size(hand_size, view):
        assert view.rules == SHORT_GAME_RULES
        return kw.Resign(view.seat) if len(view.hand) == hand_size else choose_first_action(view)

    entrants = [functools.partial(resign_at_hand_size, hand_size) for hand_size in (2, None, 3)]
    standings = bots.tournament(entrants, games=30, rules=SHORT_GAME_RULES)
    results = [(standing.wins, standing.mean_place) for standing in standings]
    assert results == [(0, 2), (30, 1), (0, 3)]
    assert standings[1].compared_with(standings[0]).win_rate == 1


def test_progress_increases_to_the_total(executor):
    reports = []
    entrants = [choose_first_action] * 3
    bots.tournament(
        entrants, games=29, executor=executor, progress=lambda *args: reports.append(args)
    )
    assert (reports[0], reports[-1]) == ((0, 30), (30, 30))
    assert reports == sorted(set(reports))


def test_long_tournament_plays_every_game_and_reports_periodically():
    reports = []
    standings = bots.tournament(
        TWO_BOTS, rules=ONE_CARD_RULES, progress=lambda *args: reports.append(args)
    )
    assert (standings[0].games, reports[-1]) == (1000, (1000, 1000))
    assert 10 < len(reports) < 500


def test_wilson_interval():
    assert Standing("a", 81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert str(Standing("a", 0, 20)) == "a: 0.0% (0.0% to 16.1%) of 20 games"
    assert str(Standing("a", 20, 20, mean_place=1)).endswith("100.0%) of 20 games, mean place 1.00")


def build_standings(outcomes):
    """Return the standings for `outcomes`, a list of win tuples or a dict of their counts."""
    player_count = len(next(iter(outcomes)))
    bot_names = [f"bot {index}" for index in range(player_count)]
    return ResultAccumulator(Counter(outcomes)).build_standings(bot_names)


def test_paired_interval_matches_a_direct_calculation():
    first, second = build_standings({(2, 0): 7, (0, 2): 2, (1, 1): 89})
    # With the two pseudo-observations, there are 8 differences of 1, 3 of -1 and 89 of 0.
    margin = 1.96 * statistics.stdev([1] * 8 + [-1] * 3 + [0] * 89) / 10
    difference = first.compared_with(second)
    assert difference.interval == pytest.approx((0.05 - margin, 0.05 + margin), abs=1e-5)
    assert str(difference) == "+5.1 points (-1.5 to +11.5)"
    assert str(second.compared_with(first)) == "-5.1 points (-11.5 to +1.5)"


@pytest.mark.parametrize("player_count", [2, 7])
@pytest.mark.parametrize("deal_count", [1, 50])
def test_interval_contains_the_maximum_difference(player_count, deal_count):
    outcome = (player_count, *[0] * (player_count - 1))
    winner, loser, *_ = build_standings({outcome: deal_count})
    assert winner.compared_with(loser).interval[1] == 1
    assert loser.compared_with(winner).interval[0] == -1


@pytest.mark.parametrize(
    ("probabilities", "deal_count"),
    [
        ({(1, 1): 0.97, (2, 0): 0.025, (0, 2): 0.005}, 500),
        ({(1, 1): 0.26, (2, 0): 0.72, (0, 2): 0.02}, 100),
        ({(1, 1, 1, 1): 0.7, (2, 0, 1, 1): 0.1, (0, 1, 3, 0): 0.1, (3, 1, 0, 0): 0.1}, 50),
    ],
)
def test_paired_intervals_have_95_percent_coverage(probabilities, deal_count):
    rng = random.Random(0)
    true_difference = sum(
        probability * (outcome[0] - outcome[1]) / len(outcome)
        for outcome, probability in probabilities.items()
    )
    covered_count = 0
    for _ in range(1000):
        outcomes = rng.choices(list(probabilities), list(probabilities.values()), k=deal_count)
        first, second, *_ = build_standings(outcomes)
        lower, upper = first.compared_with(second).interval
        covered_count += lower <= true_difference <= upper
    assert 935 <= covered_count <= 980


def test_pairing_narrows_the_interval_between_similar_bots():
    def deviate_in_round_6(view):
        return choose_action_by_index(view, 1 if view.round_number == 6 else 0)

    first, second = bots.tournament([choose_first_action, deviate_in_round_6], games=400)
    lower, upper = first.compared_with(second).interval
    # An unpaired interval would be twice as wide as `first.interval`.
    assert upper - lower < first.interval[1] - first.interval[0]


def test_comparison_requires_standings_from_the_same_tournament():
    first, second = bots.tournament([AdviceBot(), choose_first_action], games=4)
    assert pickle.loads(pickle.dumps(first)).compared_with(second) == first.compared_with(second)
    assert attrs.evolve(second, name="renamed").compared_with(first) == second.compared_with(first)
    unrelated = bots.tournament(TWO_BOTS, games=6)[0]
    synthetic = Standing("c", 1, 4)
    for standing, other in [(first, unrelated), (synthetic, synthetic)]:
        with pytest.raises(kw.SetupError, match="same tournament"):
            standing.compared_with(other)


def test_standing_repr_has_only_public_fields():
    standing = bots.tournament(TWO_BOTS, games=2)[0]
    expected = "Standing(name='choose_first_action #1', wins=1, games=2, mean_place=1.5)"
    assert repr(standing) == expected


# Errors


class TwoArgumentError(Exception):
    def __init__(self, subject, reason):
        super().__init__(f"{subject} {reason}")
        self.reason = reason
        self.lock = threading.Lock()


class PrefixedError(Exception):
    def __init__(self, message):
        super().__init__(f"Prefix: {message}")


@dataclasses.dataclass(frozen=True)
class FrozenError(Exception):
    code: int


def create_local_error():
    class LocalError(KeyError):
        pass

    return LocalError("missing")


PICKLABLE_ERROR_FACTORIES = {
    "stop": StopIteration,
    "pipe": lambda: BrokenPipeError(32, "Broken pipe"),
    "exit": lambda: SystemExit(0),
    "interrupt": KeyboardInterrupt,
}
ERROR_FACTORIES = PICKLABLE_ERROR_FACTORIES | {
    "two arguments": lambda: TwoArgumentError("a", "b"),
    "prefixed": lambda: PrefixedError("message"),
    "frozen": lambda: FrozenError(3),
    "local": create_local_error,
    "json": lambda: json.JSONDecodeError("Bad", "x", 0),
    "group": lambda: ExceptionGroup("all", [create_local_error()]),
}


def raise_in_round_2(error_name, view):
    if view.round_number == 2:
        raise ERROR_FACTORIES[error_name]()
    return choose_first_action(view)


@pytest.mark.parametrize("error_name", ERROR_FACTORIES)
def test_every_exception_propagates_with_its_notes(error_name, executor):
    expected = ERROR_FACTORIES[error_name]()
    if isinstance(executor, ProcessPoolExecutor) and error_name not in PICKLABLE_ERROR_FACTORIES:
        expected = RuntimeError(f"{type(expected).__qualname__}: {expected}")
    with pytest.raises(BaseException, match="seed") as exc_info:
        run_tournament(functools.partial(raise_in_round_2, error_name), executor=executor)
    assert (exc_info.typename, str(exc_info.value)) == (type(expected).__name__, str(expected))
    bot_note, seed_note = exc_info.value.__notes__
    assert bot_note.startswith(
        "The bot raise_in_round_2 was to move in <GameState: 2 players, round 2"
    )
    assert seed_note.startswith("That game's seed was ")
    assert ", in raise_in_round_2" in "".join(traceback.format_exception(exc_info.value))


def test_illegal_action_notes_name_the_action_and_a_seed_that_reproduces_it():
    views = []

    def choose_pass(view):
        views.append(view)
        return kw.Pass()

    with pytest.raises(kw.IllegalActionError) as exc_info:
        run_tournament(choose_pass)
    bot_note, seed_note = exc_info.value.__notes__
    assert bot_note.startswith("The bot choose_pass chose Pass() in <GameState: 2 players, round 1")
    seed = int(seed_note.split()[-1].removesuffix("."))
    assert views == [kw.new_game(2, seed=seed).view(0)]


def test_bot_can_resign_only_its_own_seat():
    state = kw.new_game(2, seed=0)
    assert bots.play_out(state, [lambda view: kw.Resign(0), choose_first_action]).winner == 1
    with pytest.raises(kw.IllegalActionError) as exc_info:
        bots.play_out(state, [lambda view: kw.Resign(1), choose_first_action])
    assert exc_info.value.code == "not_your_seat"


def test_ctrl_c_interrupts_the_wait_for_a_worker():
    interrupt_handled = threading.Event()
    wait_results = []

    def interrupt_main_thread(view):
        if not wait_results:
            interrupt_handled.wait(0.05)
            _thread.interrupt_main()  # Like Ctrl-C on Windows, this does not wake a blocked thread.
            wait_results.append(interrupt_handled.wait(10))
        return choose_first_action(view)

    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(KeyboardInterrupt):
            run_tournament(interrupt_main_thread, games=2, executor=pool)
        interrupt_handled.set()
    signal.signal(signal.SIGINT, previous_handler)
    assert wait_results == [True]


def test_progress_callback_error_cancels_the_pending_tasks():
    views = []
    resume_event = threading.Event()

    def block_after_first_deal(view):
        views.append(view)
        if len(views) > 2:  # This bot makes two moves in the first duplicate deal.
            resume_event.wait(30)
        return choose_first_action(view)

    def raise_on_progress(completed_games, total_games):
        if completed_games:
            raise StopIteration

    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(StopIteration):
            run_tournament(
                block_after_first_deal,
                games=100,
                rules=ONE_CARD_RULES,
                executor=pool,
                progress=raise_on_progress,
            )
        resume_event.set()
    assert len(views) <= 4


@pytest.mark.parametrize(
    ("entrants", "kwargs", "error_type"),
    [
        ([choose_first_action], {}, kw.SetupError),
        ([choose_first_action, dict], {}, TypeError),
        ([choose_first_action, 3], {}, TypeError),
        (TWO_BOTS, {"games": 0}, kw.SetupError),
        (TWO_BOTS, {"seed": -1}, kw.SetupError),
        (TWO_BOTS, {"executor": 4}, TypeError),
        (TWO_BOTS, {"progress": 0}, TypeError),
    ],
)
def test_invalid_arguments_are_rejected(entrants, kwargs, error_type):
    with pytest.raises(error_type):
        bots.tournament(entrants, **kwargs)


def test_unpicklable_bot_is_never_submitted_to_a_process_pool():
    # A pool that fails to pickle many tasks can deadlock during shutdown.
    class NoSubmitExecutor(ProcessPoolExecutor):
        def submit(self, *args, **kwargs):
            pytest.fail("A task was submitted.")

    with NoSubmitExecutor(1) as pool, pytest.raises(kw.SetupError, match="another process"):
        bots.tournament([lambda view: view.legal_actions()[0], bots.AdviceBot()], executor=pool)


MAIN_MODULE_BOT_SOURCE = """
import concurrent.futures, multiprocessing
from knockout_whist import SetupError, bots
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    def local_bot(view):
        return view.legal_actions()[0]
    with concurrent.futures.{pool_class}(1) as pool:
        try:
            bots.tournament([bots.AdviceBot(), local_bot], games=2, executor=pool)
        except SetupError as error:
            print(error)
        print("The pool returned", pool.submit(abs, -1).result())
"""


@pytest.mark.parametrize("pool_class", ["ProcessPoolExecutor", "InterpreterPoolExecutor"])
def test_bot_that_a_worker_cannot_import_is_rejected_and_the_pool_survives(pool_class):
    source = MAIN_MODULE_BOT_SOURCE.format(pool_class=pool_class)
    output = subprocess.check_output([sys.executable, "-c", source], text=True, timeout=60)
    is_compiled = not public_state.__file__.endswith(".py")
    if is_compiled and pool_class == "InterpreterPoolExecutor":
        assert "install the pure one" in output
    else:
        assert output.startswith("Bot local_bot cannot be loaded in a ")
        assert "Define it at the top level of a .py file" in output
    assert output.endswith("The pool returned 1\n")


def test_worker_that_cannot_import_the_main_module_is_explained():
    source = MAIN_MODULE_BOT_SOURCE.format(pool_class="ProcessPoolExecutor")
    result = subprocess.run(
        [sys.executable, "-"], input=source, capture_output=True, text=True, timeout=60, check=False
    )
    assert "Run the program from a .py file" in result.stdout
