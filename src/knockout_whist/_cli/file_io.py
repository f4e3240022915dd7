"""Atomic writes and exclusive file locks, for POSIX and Windows."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Final

import knockout_whist as kw

_MAX_RETRIES: Final = 100
_RETRY_DELAY_SECONDS: Final = 0.05


@contextmanager
def wrap_os_errors(message_prefix: str) -> Iterator[None]:
    """Convert an `OSError` to a `KnockoutWhistError` whose message starts with `message_prefix`."""
    try:
        yield
    except OSError as error:
        reason = "It is locked" if type(error) is BlockingIOError else error.strerror
        raise kw.KnockoutWhistError(f"{message_prefix}: {reason or error}.") from None


def open_for_reading(path: Path) -> BinaryIO:
    """Return `path` opened in binary mode."""
    if sys.platform == "win32":  # Opening fails there while another process replaces the file.
        return _retry_until_timeout(lambda: path.open("rb"))
    return path.open("rb")


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` with `content` by a rename, so that a crash never leaves a partial file."""
    temporary_path = path.with_name(f".{path.name}.saving")
    temporary_path.unlink(missing_ok=True)  # A process killed during a write leaves this file.
    try:
        with open(temporary_path, "xb", opener=_open_owner_only) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _retry_until_timeout(lambda: os.replace(temporary_path, path))
    finally:
        with suppress(OSError):
            temporary_path.unlink()


def _open_owner_only(path: str, flags: int) -> int:
    """Return a descriptor for `path`. A new file gets mode 0600, because a game has its seed."""
    return os.open(path, flags, 0o600)


def _retry_until_timeout[T](operation: Callable[[], T]) -> T:
    """Return the result of `operation`, retrying while another process has the file in use.

    That may be another terminal, or a file indexer on Windows. The last attempt's error propagates.
    """
    for _ in range(_MAX_RETRIES):
        with suppress(PermissionError, BlockingIOError, FileExistsError):
            return operation()
        time.sleep(_RETRY_DELAY_SECONDS)
    return operation()


if sys.platform == "win32":

    @contextmanager
    def lock_file(path: Path) -> Iterator[None]:
        """Hold an exclusive lock on `path`, or raise `KnockoutWhistError` after a timeout."""
        # Windows cannot replace an open file, so the lock is a separate file. It cannot be deleted
        # while it is open either, so a lock file that can be deleted is stale.
        lock_path = path.with_name(f".{path.name}.lock")

        def acquire_lock() -> BinaryIO:
            lock_path.unlink(missing_ok=True)
            return lock_path.open("xb")

        with wrap_os_errors(f"Cannot save without the lock {lock_path}"):
            file = _retry_until_timeout(acquire_lock)
        try:
            yield
        finally:
            file.close()
            with suppress(OSError):
                lock_path.unlink()

else:
    import fcntl

    @contextmanager
    def lock_file(path: Path) -> Iterator[None]:
        """Hold an exclusive lock on `path`, or raise `BlockingIOError` after a timeout."""
        while True:
            with open(path, "ab", opener=_open_owner_only) as file:
                _retry_until_timeout(lambda: fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB))
                # If `path` was replaced during the wait, the lock is on the old inode, so retry.
                if os.path.samestat(os.fstat(file.fileno()), path.stat()):
                    yield
                    return
