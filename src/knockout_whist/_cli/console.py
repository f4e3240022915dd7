"""Console input and output."""

import errno
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Final

import attrs

import knockout_whist as kw
from knockout_whist import text

from .colors import colorize_cards, is_color_enabled

SEAT_NAMES: Final = ("Ada", "Ben", "Cleo", "Dev", "Esme", "Finn", "Gita")


class StdoutClosedError(Exception):
    """The reader of stdout, such as `head`, closed the pipe.

    This is a separate type so that a `BrokenPipeError` from a bot is still reported.
    """


def print_plain(message: str, end: str = "\n") -> None:
    """Print `message` and `end` unmodified, and flush. Use this for text such as a file name.

    Raises:
        StdoutClosedError: The reader closed the pipe.
        KnockoutWhistError: Stdout is unwritable for any other reason.
    """
    if sys.stdout is None:
        raise kw.KnockoutWhistError("Cannot print: the standard output is closed.")
    try:
        print(message, end=end, flush=True)
    except OSError as error:
        # Python flushes stdout again at exit. Redirect it, or the error would be reported twice.
        with suppress(OSError), open(os.devnull, "wb") as null_device:
            os.dup2(null_device.fileno(), sys.stdout.fileno())
        if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
            raise StdoutClosedError from None
        raise kw.KnockoutWhistError(f"Cannot print: {error.strerror or error}.") from None


def print_styled(message: str) -> None:
    """Print `message`, word-wrapped to the terminal's width and with cards and suits in color."""
    if sys.stdout.isatty():
        wrapper = textwrap.TextWrapper(shutil.get_terminal_size().columns, subsequent_indent="  ")
        message = "\n".join(map(wrapper.fill, message.split("\n")))
    print_plain(colorize_cards(message) if is_color_enabled() else message)


def flush_stdout() -> None:
    """Flush stdout, raising the same errors as `print_plain`."""
    print_plain("", end="")


def read_line(prompt: str) -> str | None:
    """Show `prompt` and return a line of input, or `None` if stdin is exhausted or unreadable."""
    try:
        return input(prompt)
    except EOFError, OSError:
        print_plain("")  # If the error came from writing `prompt`, this call reports it.
        return None


def print_error(*lines: str) -> None:
    """Print `lines` to stderr, ignoring write errors."""
    if sys.stderr:
        with suppress(OSError):
            print(*lines, sep="\n", file=sys.stderr)


def print_events(events: Iterable[kw.Event], seat_names: Sequence[str]) -> None:
    """Print a sentence for each of `events`, calling the seats by `seat_names`."""
    for event in events:
        separator = "\n" if isinstance(event, kw.RoundDealt) else ""
        indent = "  " if isinstance(event, kw.CardPlayed | kw.Passed | kw.CardCut) else ""
        print_styled(separator + indent + text.describe(event, seat_names))


def print_game_log(game: kw.GameState | kw.PlayerView | kw.Tracker) -> None:
    """Print every event of `game`, and then its latest position without any hand."""
    print_events(game.events, SEAT_NAMES)
    if isinstance(game, kw.GameState):
        print_table(game.view(None), SEAT_NAMES)
    elif frames := game.frames(since=game.move_number - 1):
        print_table(attrs.evolve(frames[-1], seat=None, hand=(), legal_actions=()), SEAT_NAMES)
    else:
        print_plain("Nothing has been entered yet.")


def print_table(view: kw.PlayerView | kw.Frame, seat_names: Sequence[str]) -> None:
    """Print the position in `view`, after a blank line."""
    print_styled("\n" + text.render(view, seat_names, symbols=_can_show_symbols()))


def format_cards(cards: Iterable[kw.Card]) -> str:
    """Return `cards` in the style that `print_table` uses."""
    if _can_show_symbols():
        return " ".join(card.rank.symbol + card.suit.symbol for card in cards)
    return " ".join(map(str, cards))


def _can_show_symbols() -> bool:
    """Return whether stdout is a terminal whose encoding has the suit symbols."""
    symbols = "".join(suit.symbol for suit in kw.Suit)
    return sys.stdout.isatty() and bool(symbols.encode(sys.stdout.encoding, "ignore"))


def print_progress(completed_games: int, total_games: int) -> None:
    """Update the progress line if stderr is a terminal, and erase it at `total_games`."""
    if sys.stderr and sys.stderr.isatty():
        line = f"{completed_games} of {total_games} games"
        if completed_games >= total_games:
            line = " " * len(line)
        print(line, end="\r", file=sys.stderr, flush=True)
