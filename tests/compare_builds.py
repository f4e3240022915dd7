"""Check that two builds behave identically: `python tests/compare_builds.py PURE COMPILED`.

Each argument is the Python executable of an environment in which that wheel is installed.
"""

import inspect
import pickle
import random
import re
import subprocess
import sys
import typing
from pathlib import Path


def generate_records():
    """Yield `(objects, serialized_outputs)` for positions sampled from seeded games."""
    # The parent process only starts the two interpreters, and may not have the package installed.
    from support import generate_sample_games

    from knockout_whist import bots, serialization

    for seed, states in enumerate(generate_sample_games(48)):
        rng = random.Random(seed)
        search_bot = bots.SearchBot(iterations=30, seed=seed)
        for state in states[::-17]:
            view = state.view(state.to_act)
            objects = [state, view, view.sample(rng), *view.frames(view.move_number - 1)]
            bot_decisions = () if state.is_over else (bots.hint(view), search_bot(view))
            other_results = state.hands, bots.random_winner(state, rng), bot_decisions
            yield objects, [*map(serialization.to_json, objects), repr(other_results)]


def describe_api():
    """Yield each public signature, type hint and docstring, and the invalid calls' errors."""
    from invalid_calls import INVALID_CALLS
    from public_api import get_exports, get_public_methods

    for module_path in ("knockout_whist", "knockout_whist.bots"):
        for path, value in get_exports(module_path).items():
            functions = {"": value} if inspect.isroutine(value) else {}
            if inspect.isclass(value):
                yield f"{path}{value.__bases__} {value.__doc__!r}"
                functions = get_public_methods(value)
            for name, function in functions.items():
                signature, hints = inspect.signature(function), typing.get_type_hints(function)
                yield f"{path} {name}{signature} {hints} {function.__doc__!r}"
    for name, (error_type, call) in INVALID_CALLS.items():
        try:
            call()
        except error_type as error:
            yield f"{name} {error!r}"


def check_pickles(stream):
    """Assert that the two pickles in `stream` have equal records, and return the record count."""
    from knockout_whist import serialization

    pure_records = pickle.load(stream)
    compiled_records = pickle.load(stream)
    assert pure_records == compiled_records
    for objects, serialized_outputs in pure_records + compiled_records:
        assert [*map(serialization.to_json, objects)] == serialized_outputs[:-1]
    return len(pure_records)


def run_subcommand(python, subcommand, stdin=b""):
    """Run this script's `subcommand` under the executable `python`, and return its stdout."""
    return subprocess.check_output([python, __file__, subcommand], input=stdin)


def compare_builds(pure_python, compiled_python):
    """Assert that both builds have the same API and records, and that each loads both pickles."""
    assert run_subcommand(pure_python, "--build-type") == b"pure"
    assert run_subcommand(compiled_python, "--build-type") == b"compiled"
    pythons = [pure_python, compiled_python]
    # Python versions format annotations differently, so one interpreter describes both APIs.
    pure_api = run_subcommand(compiled_python, "--source-api").splitlines()
    compiled_api = run_subcommand(compiled_python, "--api").splitlines()
    assert pure_api == compiled_api, set(pure_api) ^ set(compiled_api)
    both_pickles = b"".join(run_subcommand(python, "--write") for python in pythons)
    for python in pythons:
        record_count = run_subcommand(python, "--check", both_pickles).decode()
    print(f"Both builds agree at {record_count} positions, and load each other's pickles.")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--build-type"]:
            from knockout_whist._engine import public_state

            print("pure" if public_state.__file__.endswith(".py") else "compiled", end="")
        case ["--api" | "--source-api" as subcommand]:
            if subcommand == "--source-api":
                sys.path.insert(0, str(Path(__file__).parents[1] / "src"))
            for line in describe_api():
                print(ascii(re.sub(r" at 0x\w+", "", line)))
        case ["--write"]:
            pickle.dump(list(generate_records()), sys.stdout.buffer)
        case ["--check"]:
            print(check_pickles(sys.stdin.buffer), end="")
        case [pure_python, compiled_python]:
            compare_builds(pure_python, compiled_python)
        case _:
            sys.exit(__doc__)
