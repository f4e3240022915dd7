"""Images of cards and tables, as self-contained SVG text.

There are no ids, styles, scripts or links in them, so any number can share an HTML page. Cards
need no font, so they also load in pygame. With `four_colour`, diamonds are blue and clubs green.
`names`, `language` and `viewer` are as in `text`.
"""

# This package may import only the core and `text`.
from collections.abc import Sequence
from typing import SupportsIndex

from .. import Card, Frame, PlayerView
from .._values.validation import check_type
from ..text._catalogs import Language
from ..text._position import validate_view
from ..text._translator import Translator
from ._artwork import draw_back, draw_face
from ._elements import build_document
from ._table import build_table_document

__all__ = ["back", "card", "table"]


def card(card: Card, *, four_colour: bool = False, language: Language = "en") -> str:
    """Return the face of `card` as SVG, 60 by 84 pixels unless it is scaled.

    Args:
        card: The card to draw.
        four_colour: Whether diamonds are blue and clubs green.
        language: The language of the accessible label.

    Raises:
        TypeError: An argument has the wrong type.
        SetupError: `language` is not available.
    """
    check_type(card, Card, "card")
    check_type(four_colour, bool, "four_colour")
    label = Translator(language=language).format_term(card)
    return _build_card_document(label, draw_face(card, four_colour))


def back(*, language: Language = "en") -> str:
    """Return the back of a card as SVG, the same size as a face, with a label in `language`."""
    return _build_card_document(Translator(language=language).format("svg.back"), draw_back())


def table(
    view: PlayerView | Frame,
    names: Sequence[str] | None = None,
    *,
    four_colour: bool = False,
    language: Language = "en",
    viewer: SupportsIndex | None = None,
) -> str:
    """Return the table as SVG, from the view's seat, with cards that it cannot play now dimmed.

    The image's accessible label is the text of `text.describe(view)`.

    Args:
        view: The position to draw. Between tricks, a view shows the one just finished. A frame
            shows only the position after its own event, with any cards that have been cut.
        names: A name for each seat. Names are escaped, and long ones are truncated.
        four_colour: Whether diamonds are blue and clubs green.
        language: The language of the text and the labels.
        viewer: The seat to label "You".

    Raises:
        TypeError: An argument has the wrong type.
        SetupError: `names` has no name for some seat, `language` is not available, or `viewer` is
            out of range.
    """
    translator = Translator(names, language, viewer, validate_view(view).players)
    check_type(four_colour, bool, "four_colour")
    return build_table_document(view, translator, four_colour)


def _build_card_document(label: str, body: str) -> str:
    """Return a card-sized SVG document around `body`, with the ARIA `label`."""
    return build_document(60, 84, "-100 -140 200 280", label, body)
