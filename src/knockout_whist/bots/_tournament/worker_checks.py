"""Checking, before a tournament starts, that the workers of its executor can load each bot.

Without this, a process pool deadlocks or breaks, and an interpreter pool raises an error that
names neither the bot nor the cause.
"""

import concurrent.futures
import pickle
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Executor
from typing import Final

from ..._values.errors import SetupError
from .._playing import get_bot_name
from .entrants import BotOrClass
from .parallel import wait_for_result

_IMPORT_REMEDY: Final = (
    "Define it at the top level of a .py file and import it from there, or omit executor. A worker "
    "cannot import a bot that is defined at a prompt, in a notebook or under `if __name__ == "
    '"__main__":`.'
)


def check_workers_can_load(executor: Executor, bots: Sequence[BotOrClass]) -> None:
    """Raise `SetupError` if `executor` is a process or interpreter pool that cannot load a bot."""
    # These attributes are imported on first use. A build without subinterpreters lacks the second.
    if isinstance(executor, concurrent.futures.ProcessPoolExecutor):
        _check_process_pool(executor, bots)
    elif isinstance(executor, getattr(concurrent.futures, "InterpreterPoolExecutor", ())):
        _check_interpreter_pool(executor, bots)


def _check_process_pool(executor: Executor, bots: Sequence[BotOrClass]) -> None:
    for bot in bots:
        name = get_bot_name(bot)
        try:
            pickled_bot = pickle.dumps(bot)
            pickle.loads(pickled_bot)
        except Exception as error:
            raise SetupError(
                f"Bot {name} cannot be pickled for another process: {error}. "
                "Pass a module-level function or class, or run in one process."
            ) from error
        # The bot is sent as bytes, because a task that fails to unpickle breaks the pool.
        future = executor.submit(_find_unpickling_error, pickled_bot)
        try:
            reason = wait_for_result(future)
        except BrokenExecutor as error:
            raise SetupError(
                f"A worker process exited before it had loaded the bot {name}. Run the program "
                'from a .py file, and create the pool under `if __name__ == "__main__":`, or omit '
                "executor. The worker's own error is on standard error."
            ) from error
        if reason:
            raise SetupError(
                f"Bot {name} cannot be loaded in a worker process ({reason}). {_IMPORT_REMEDY}"
            )


def _find_unpickling_error(pickled_bot: bytes) -> str | None:
    """Return the text of the error that unpickling `pickled_bot` raises, or `None`."""
    try:
        pickle.loads(pickled_bot)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return None


def _check_interpreter_pool(executor: Executor, bots: Sequence[BotOrClass]) -> None:
    from concurrent.interpreters import NotShareableError

    def check_shareable(value: object, message: str) -> None:
        try:
            wait_for_result(executor.submit(callable, value))
        except NotShareableError as error:
            raise SetupError(message) from error

    check_shareable(
        SetupError,  # Loading any of the library's classes imports the engine.
        "A subinterpreter cannot import knockout_whist. Use a ProcessPoolExecutor or, if this is "
        "the compiled wheel, install the pure one.",
    )
    for bot in bots:
        check_shareable(
            [bot],  # In a list it is pickled, as in a task. Alone, a function is sent as code.
            f"Bot {get_bot_name(bot)} cannot be loaded in a subinterpreter. {_IMPORT_REMEDY} If it "
            "uses an extension module, such as NumPy, use a ProcessPoolExecutor.",
        )
