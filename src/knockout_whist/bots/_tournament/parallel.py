"""Distributing a tournament's deals over an executor, and propagating the workers' exceptions."""

import pickle
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import suppress
from typing import Any, Final

from .entrants import BotOrClass
from .standings import ResultAccumulator

_PICKLE_BUDGET_BYTES: Final = 2_000_000  # The target size of the pickled bots, over all tasks.
_ASSUMED_WORKER_COUNT: Final = 32  # For an executor that does not expose its own.
_POLL_INTERVAL_SECONDS: Final = 0.1

type ProgressCallback = Callable[[int], None]
"""Takes the number of completed deals."""
type _DealRunner = Callable[[range, ProgressCallback], ResultAccumulator]
"""Plays the deals with the given indices, and returns their results."""


def choose_task_count(executor: Executor, bots: Sequence[BotOrClass], max_tasks: int) -> int:
    """Return how many tasks to submit: up to `max_tasks`, but at least one for each worker.

    Each task pickles `bots`, so larger bots get fewer tasks.
    """
    bytes_per_task = 1  # Never zero, because it is a divisor.
    for bot in bots:
        with suppress(Exception):  # A thread pool accepts a bot that cannot be pickled.
            bytes_per_task += len(pickle.dumps(bot))
    worker_count: int = getattr(executor, "_max_workers", _ASSUMED_WORKER_COUNT)
    return max(worker_count, min(max_tasks, _PICKLE_BUDGET_BYTES // bytes_per_task))


def run_in_executor(
    executor: Executor,
    play_deals: _DealRunner,
    chunks: list[range],
    report_progress: ProgressCallback,
) -> ResultAccumulator:
    """Run `play_deals` on each of `chunks` in `executor`, and return the merged results.

    If a task or `report_progress` raises, cancel the pending tasks and propagate the exception.
    """
    results = ResultAccumulator()
    futures = [executor.submit(_run_task, play_deals, chunk) for chunk in chunks]
    try:
        for chunk, future in zip(chunks, futures, strict=True):
            task_result = wait_for_result(future)
            if isinstance(task_result, _WorkerException):
                raise task_result.error
            results.merge(task_result)
            report_progress(chunk.stop)
    finally:
        for future in futures:
            future.cancel()
    return results


def wait_for_result[T](future: Future[T]) -> T:
    """Return `future.result()`, in a wait that Ctrl-C can interrupt."""
    while not future.done():
        # Without a timeout, Ctrl-C does not interrupt the wait on Windows.
        wait([future], timeout=_POLL_INTERVAL_SECONDS)
    return future.result()


def _run_task(play_deals: _DealRunner, deal_indices: range) -> ResultAccumulator | _WorkerException:
    """Return the results of `play_deals` on `deal_indices`, or its exception in a wrapper."""
    try:
        return play_deals(deal_indices, lambda completed_deals: None)
    except BaseException as error:
        return _WorkerException(error)


class _WorkerException:
    """A picklable wrapper for any exception. One that failed to unpickle would break the pool."""

    def __init__(self, error: BaseException, remote_traceback: str = "") -> None:
        self.error = error
        if remote_traceback:
            # The exception may be a frozen dataclass, so bypass its `__setattr__`.
            object.__setattr__(error, "__cause__", Exception(f"In a worker:\n{remote_traceback}"))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the exception if it survives a round trip, or else a `RuntimeError` about it."""
        error = self.error
        remote_traceback = "".join(traceback.format_exception(error))
        notes = getattr(error, "__notes__", [])
        with suppress(Exception):
            unpickled = pickle.loads(pickle.dumps(error))
            if str(unpickled) == str(error) and getattr(unpickled, "__notes__", []) == notes:
                return _WorkerException, (error, remote_traceback)
        fallback_error = RuntimeError(f"{type(error).__qualname__}: {error}")
        fallback_error.__notes__ = notes
        return _WorkerException, (fallback_error, remote_traceback)
