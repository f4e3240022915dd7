"""ANSI colors for cards and suits, and detection of terminal support for them."""

import os
import re
import sys
from typing import Final

import knockout_whist as kw

# Black is invisible on a dark background, so clubs and spades use other colors.
_ANSI_CODE_BY_SUIT: Final = {
    kw.Suit.CLUBS: 32,  # Green
    kw.Suit.DIAMONDS: 33,  # Yellow
    kw.Suit.HEARTS: 31,  # Red
    kw.Suit.SPADES: 36,  # Cyan
}
_CARD_OR_SUIT_PATTERN: Final = re.compile(
    r"\b(?:(?P<card>[2-9TJQKA][CDHS]|(?:10|[2-9JQKA])[♣♦♥♠])|clubs|diamonds|hearts|spades)(?!\w)"
)

# Constants of the Windows console API.
_STD_OUTPUT_HANDLE: Final = -11
_ENABLE_VIRTUAL_TERMINAL_PROCESSING: Final = 4


def colorize_cards(text: str) -> str:
    """Return `text` with each card and suit name in its suit's color, and tens written as 10."""
    return _CARD_OR_SUIT_PATTERN.sub(_colorize_match, text)


def is_color_enabled() -> bool:
    """Return whether to color stdout. `NO_COLOR` overrides `FORCE_COLOR`, and both the terminal."""
    if os.environ.get("NO_COLOR"):
        return False
    is_supported = _try_enable_ansi_codes() and os.environ.get("TERM") != "dumb"
    return is_supported or bool(os.environ.get("FORCE_COLOR"))


def _colorize_match(match: re.Match[str]) -> str:
    suit = kw.Card.parse(match["card"]).suit if match["card"] else kw.Suit.parse(match[0])
    return f"\x1b[1;{_ANSI_CODE_BY_SUIT[suit]}m{match[0].replace('T', '10')}\x1b[0m"


def _try_enable_ansi_codes() -> bool:
    """Return whether stdout interprets ANSI escape codes, after enabling them on Windows."""
    if sys.platform == "win32":
        import ctypes

        # A Windows console prints escape codes literally unless it is in virtual-terminal mode.
        kernel32 = ctypes.windll.kernel32
        handle = kernel32.GetStdHandle(_STD_OUTPUT_HANDLE)
        mode = ctypes.c_ulong()
        if not kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
            return False  # Stdout is not a console.
        new_mode = mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING
        return bool(kernel32.SetConsoleMode(handle, new_mode))
    return sys.stdout.isatty()
