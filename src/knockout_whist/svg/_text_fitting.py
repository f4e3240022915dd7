"""Fitting text into a box. An SVG cannot measure its text, so widths are estimates."""

from typing import Final

from ..text._unicode import get_display_width, split_graphemes

_MAX_NAME_WIDTH: Final = 136
# The average width of a column of ordinary text, as a fraction of the font size.
_COLUMN_WIDTH_IN_EMS: Final = 0.53


def fit_text(text: str, font_size: int, max_width: int) -> str:
    """Return the attributes that condense `text` to `max_width` pixels, or "" if it fits."""
    if get_display_width(text) * font_size * _COLUMN_WIDTH_IN_EMS <= max_width:
        return ""
    return f'textLength="{max_width}" lengthAdjust="spacingAndGlyphs"'


def truncate_name(name: str) -> str:
    """Return `name`, truncated with an ellipsis if it is wider than `_MAX_NAME_WIDTH`."""
    width, graphemes = 0, split_graphemes(name)
    for index, grapheme in enumerate(graphemes):
        width += _estimate_grapheme_width(grapheme)
        if width > _MAX_NAME_WIDTH:
            return "".join(graphemes[:index]) + "…"
    return name


def _estimate_grapheme_width(grapheme: str) -> int:
    """Return the approximate width of `grapheme` in a seat's name, in pixels."""
    column_count = get_display_width(grapheme)
    if grapheme[0] in "MWmw@%&" or column_count >= 2:
        return 15
    return 11 if grapheme.isupper() else 9 * column_count
