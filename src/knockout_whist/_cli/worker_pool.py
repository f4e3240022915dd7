"""The process pool for `tournament --workers`."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Final

import knockout_whist as kw

from .bot_loader import load_bots

_MAX_WINDOWS_WORKERS: Final = 61  # The limit that ProcessPoolExecutor enforces on Windows.


@contextmanager
def open_worker_pool(worker_count: int, bot_specs: list[str]) -> Iterator[Executor | None]:
    """Yield a pool of `worker_count` processes that have loaded `bot_specs`, or `None` for one.

    The workers are terminated on Ctrl-C or any exception, and never outlive this process.

    Raises:
        SetupError: `worker_count` is less than 1.
        KnockoutWhistError: A worker terminated unexpectedly.
    """
    if worker_count < 1:
        raise kw.SetupError(f"--workers must be at least 1, got {worker_count}.")
    if sys.platform == "win32":
        worker_count = min(worker_count, _MAX_WINDOWS_WORKERS)
    if worker_count == 1:
        yield None
        return
    with ProcessPoolExecutor(
        worker_count, initializer=_initialize_worker, initargs=(bot_specs,)
    ) as executor:
        try:
            yield executor
        except BaseException as error:
            for worker in multiprocessing.active_children():
                worker.terminate()
            # An exception with notes was raised by a bot, not by this pool.
            if isinstance(error, BrokenExecutor) and not hasattr(error, "__notes__"):
                raise kw.KnockoutWhistError(
                    "A worker process terminated unexpectedly. "
                    "A bot may have crashed it or run out of memory."
                ) from None
            raise


def _initialize_worker(bot_specs: list[str]) -> None:
    """Prepare a worker process, and import `bot_specs` so that it can unpickle the bots."""
    # Ctrl-C signals the whole process group. Only the parent should handle it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    load_bots(bot_specs)


def _exit_with_parent() -> None:
    """Block until the parent process exits, even by SIGKILL, and then exit this process."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
