"""Sanitizing, measuring and wrapping text in any script.

`wcwidth` is slow to import, so it is imported only for text that needs it.
"""

import re
import unicodedata
from typing import Final

_LEFT_TO_RIGHT_MARK: Final = "\u200e"
_DIRECTION_BY_BIDI_CLASS: Final = {"L": "ltr", "R": "rtl", "AL": "rtl"}
# Group 1 matches the unprintable characters that are harmless: ZWNJ and ZWJ, which join emoji and
# shape some scripts, and the tag characters of a flag such as Scotland's.
_CHARACTER_PATTERN: Final = "([\u200c\u200d]|\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f)|."


def sanitize_name(name: str) -> str:
    """Return `name` on one line, with control characters replaced by U+FFFD."""
    line = " ".join(name.split())
    if line.isprintable():
        return line
    return re.sub(
        _CHARACTER_PATTERN,
        lambda match: match[0] if match[1] or match[0].isprintable() else "\ufffd",
        line,
    )


def get_display_width(text: str) -> int:
    """Return the number of terminal columns that the printable `text` fills."""
    if text.isascii():
        return len(text)
    import wcwidth

    return wcwidth.width(text)


def pad_to_width(text: str, width: int) -> str:
    """Return `text` with spaces appended, up to a display width of `width`."""
    return text + " " * (width - get_display_width(text))


def wrap_to_width(text: str, width: int) -> list[str]:
    """Return `text` as lines with a display width of at most `width`."""
    if get_display_width(text) <= width:
        return [text]
    import wcwidth

    return wcwidth.wrap(text, width)


def split_graphemes(text: str) -> list[str]:
    """Return the grapheme clusters of `text`, which are the units that a reader sees."""
    if text.isascii():
        return list(text)
    import wcwidth

    return list(wcwidth.iter_graphemes(text))


def list_strong_directions(text: str) -> list[str]:
    """Return "ltr" or "rtl" for each character of `text` with a strong bidirectional class.

    Digits and punctuation are weak or neutral, so they are omitted.
    """
    return [
        _DIRECTION_BY_BIDI_CLASS[bidi_class]
        for bidi_class in map(unicodedata.bidirectional, text)
        if bidi_class in _DIRECTION_BY_BIDI_CLASS
    ]


def isolate_direction(text: str) -> str:
    """Return `text`, in U+200E marks if it is right-to-left, so that it can't reorder columns."""
    if not text.isascii() and "rtl" in list_strong_directions(text):
        return f"{_LEFT_TO_RIGHT_MARK}{text}{_LEFT_TO_RIGHT_MARK}"
    return text
