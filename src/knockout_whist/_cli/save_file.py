"""Reading saved games, and writing them with optimistic concurrency control."""

import os
import stat
from pathlib import Path
from typing import TYPE_CHECKING

import knockout_whist as kw
from knockout_whist import serialization

from .file_io import lock_file, open_for_reading, wrap_os_errors, write_atomically

if TYPE_CHECKING:
    from typing_extensions import TypeForm

# A plain union, because it is also passed to `from_json` as the expected type.
SavedGame = kw.GameState | kw.PlayerView | kw.Tracker


def load_document[T](path: Path, expected_type: TypeForm[T]) -> T:
    """Return the value of `expected_type` that is saved as JSON at `path`.

    Raises:
        ParseError: The file does not contain a valid document of that type.
        KnockoutWhistError: The file cannot be read.
    """
    with wrap_os_errors(f"Cannot read {path}"):
        return _parse_document(path, _read_limited_bytes(path), expected_type)


class SaveFile:
    """A game's save file. A write replaces only the content that this object last read or wrote.

    Attributes:
        initial_state: The game that the file contained when this object was created, if any.
    """

    def __init__(self, path: Path) -> None:
        """Read `path`. Raise `KnockoutWhistError` unless it is a game, blank or missing."""
        self._path = path
        self._resolved_path = Path(os.path.realpath(path))  # A write must not replace a symlink.
        with wrap_os_errors(f"Cannot read {path}"):
            self._expected_content = self._read_content()
        self.initial_state: kw.GameState | None = None
        if self._expected_content:
            self.initial_state = _parse_document(path, self._expected_content, kw.GameState)

    def write(self, state: kw.GameState) -> None:
        """Save `state` atomically.

        Raises:
            KnockoutWhistError: The file is unwritable, or another writer has modified it.
        """
        content = serialization.to_json(state).encode() + b"\n"
        with wrap_os_errors(f"Cannot save to {self._path}"):
            if _is_read_only(self._resolved_path):  # On POSIX, a rename would replace it anyway.
                raise PermissionError(None, "It is read-only")
            with lock_file(self._resolved_path):
                if self._read_content() not in (self._expected_content, b""):
                    raise kw.KnockoutWhistError(
                        f"{self._path} has changed, perhaps from play in another terminal, so it "
                        "was not overwritten. Run the command again to resume from that file."
                    )
                write_atomically(self._resolved_path, content)
        self._expected_content = content

    def _read_content(self) -> bytes:
        """Return the file's bytes, or `b""` if it is blank or missing and so safe to overwrite."""
        try:
            if not stat.S_ISREG(self._resolved_path.stat().st_mode):
                raise OSError(None, "It is not a regular file")
            content = _read_limited_bytes(self._resolved_path)
        except FileNotFoundError:
            return b""
        is_blank = content.isspace() and len(content) <= serialization.MAX_BYTES
        return b"" if is_blank else content


def _is_read_only(path: Path) -> bool:
    return path.exists() and not path.stat().st_mode & stat.S_IWUSR


def _read_limited_bytes(path: Path) -> bytes:
    """Return at most `MAX_BYTES + 1` bytes of `path`, enough to detect an oversized file."""
    with open_for_reading(path) as file:
        return file.read(serialization.MAX_BYTES + 1)


def _parse_document[T](path: Path, content: bytes, expected_type: TypeForm[T]) -> T:
    """Return `content` decoded as `expected_type`, or raise a `ParseError` that names `path`."""
    try:
        return serialization.from_json(content, expected_type)
    except kw.ParseError as error:
        raise kw.ParseError(f"Cannot read {path} as a saved game. {error}") from None
