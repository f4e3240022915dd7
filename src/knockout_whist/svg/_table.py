"""The layout of the table image: the heading, trumps, the trick, the seats and the hand."""

import math
from collections.abc import Iterator
from typing import Final

from .. import Card, Status, arrange_hand
from ..text import _position as position
from ..text._position import ViewOrFrame
from ..text._translator import Translator
from ..text._unicode import list_strong_directions
from ._artwork import BLACK, CARD_RECT_ATTRIBUTES, draw_face, draw_pip, get_suit_colour
from ._elements import build_document, draw_box, draw_text, draw_title
from ._text_fitting import fit_text, truncate_name

_WIDTH: Final = 760
_SPECTATOR_HEIGHT: Final = 556
_PLAYER_HEIGHT: Final = 664
_CENTRE_X: Final = 380
_CENTRE_Y: Final = 292
_MAX_HEADING_WIDTH: Final = 310
_MAX_STANDING_WIDTH: Final = 148
_MAX_CAPTION_WIDTH: Final = 150

_BACKGROUND_COLOUR: Final = "#175c3f"
_HIGHLIGHT_COLOUR: Final = "#ffd25e"
_SEAT_COLOURS: Final = {Status.IN: "#0d3524", Status.DOG: "#6b4410", Status.OUT: "#3f5a4e"}
_DIMMED_OVERLAY: Final = f'<rect {CARD_RECT_ATTRIBUTES} fill="#0d3524" opacity=".45"/>'
_WINNING_OVERLAY: Final = (
    f'<rect {CARD_RECT_ATTRIBUTES} fill="none" stroke="{_HIGHLIGHT_COLOUR}" stroke-width="12"/>'
)


def build_table_document(view: ViewOrFrame, translator: Translator, four_colour: bool) -> str:
    """Return the SVG document for `svg.table`, which validates `view` and `four_colour`."""
    # An empty hand keeps its space, so that the height is constant throughout an animation.
    height = _SPECTATOR_HEIGHT if view.seat is None else _PLAYER_HEIGHT
    if view.is_over:
        title = translator.format("svg.game_over")
    else:
        title = position.format_round(view, translator)
    elements = [
        f'<rect width="{_WIDTH}" height="{height}" rx="18" fill="{_BACKGROUND_COLOUR}"/>',
        f'<ellipse cx="{_CENTRE_X}" cy="{_CENTRE_Y}" rx="300" ry="212" fill="#1f714e"/>',
        # Without `direction`, the text would inherit that of the enclosing page.
        '<g direction="ltr" text-anchor="middle" font-family="Helvetica, Arial, sans-serif">',
        _draw_heading(title, 20, "start"),
        _draw_trumps(view, translator, four_colour),
        *_draw_displayed_cards(view, translator, four_colour),
        *_draw_seats(view, translator),
        *_draw_hand(view, translator, four_colour),
        "</g>",
    ]
    label = position.describe_position(view, translator)
    return build_document(_WIDTH, height, f"0 0 {_WIDTH} {height}", label, "".join(elements))


def _draw_card(
    card: Card, x: float, y: float, translator: Translator, four_colour: bool, overlay: str = ""
) -> str:
    """Return the face of `card`, centred on (`x`, `y`), with the element `overlay` on top."""
    return (
        f'<g transform="translate({x:.0f} {y:.0f}) scale(.33)">'
        f"{draw_title(translator.format_term(card))}{draw_face(card, four_colour)}{overlay}</g>"
    )


def _draw_heading(text: str, x: float, anchor: str) -> str:
    """Return `text` on the top line, with its "start" or "end" `anchor` at `x`."""
    attributes = f'text-anchor="{anchor}" {fit_text(text, 17, _MAX_HEADING_WIDTH)}'
    return draw_text(text, x, 32, 17, attributes)


def _draw_trumps(view: ViewOrFrame, translator: Translator, four_colour: bool) -> str:
    """Return the label for the trump suit of `view`, with the turn-up or the suit's symbol."""
    if position.is_awaiting_trumps(view):
        return _draw_heading(translator.format("svg.trumps_not_named"), 740, "end")
    if view.trump is None:
        return ""
    text = translator.format("position.trumps", suit=view.trump)
    label = _draw_heading(text, 666 if view.turn_up else 694, "end")
    if view.turn_up:
        return label + _draw_card(view.turn_up, 710, 60, translator, four_colour)
    colour = get_suit_colour(view.trump, four_colour)
    symbol = f'<g fill="{colour}">{draw_pip(view.trump, 722, 27, 0.55)}</g>'
    return label + draw_box(722, 27, 34, 34, 'fill="#fff"') + symbol


def _get_seat_position(
    view: ViewOrFrame, seat: int, radius_x: float, radius_y: float
) -> tuple[float, float]:
    """Return the point for `seat` on an ellipse with the radii `radius_x` and `radius_y`.

    The seat of `view`, or seat 0 for a spectator, is at the bottom, and play runs clockwise.
    """
    angle = math.tau * (seat - (view.seat or 0)) / view.players
    return _CENTRE_X - radius_x * math.sin(angle), _CENTRE_Y + radius_y * math.cos(angle)


def _draw_displayed_cards(
    view: ViewOrFrame, translator: Translator, four_colour: bool
) -> Iterator[str]:
    """Yield the elements for the trick or the cut in `view`, with each card near its seat."""
    displayed = position.get_displayed_cards(view)
    if displayed.kind != "current_trick":
        caption = translator.format(f"caption.{displayed.kind}")
        attributes = fit_text(caption, 13, _MAX_CAPTION_WIDTH)
        yield draw_text(caption, _CENTRE_X, _CENTRE_Y + 4, 13, attributes)
    overlays: dict[int | None, str] = dict.fromkeys(displayed.resigned_seats, _DIMMED_OVERLAY)
    overlays[displayed.winning_seat] = _WINNING_OVERLAY
    # A seat can draw more than once in a cut. The dict keeps only its latest card.
    for seat, card in dict(displayed.cards).items():
        x, y = _get_seat_position(view, seat, 138, 116)
        yield _draw_card(card, x, y, translator, four_colour, overlays.get(seat, ""))


def _draw_seats(view: ViewOrFrame, translator: Translator) -> Iterator[str]:
    """Yield the elements for each seat of `view`: its box, name, standing and badges."""
    for seat, standing in enumerate(position.format_standings(view, translator)):
        x, y = _get_seat_position(view, seat, 290, 218)
        if seat in (view.to_act, view.winner):
            stroke = f'stroke="{_HIGHLIGHT_COLOUR}" stroke-width="3"'
        else:
            stroke = 'stroke="#5d8f78"'
        name = truncate_name(translator.format_seat_label(seat))
        # The first strong character sets the base direction, as with HTML's dir="auto", so that
        # digits and punctuation appear at the correct end.
        direction = next(iter(list_strong_directions(name)), "ltr")
        standing_colour = _HIGHLIGHT_COLOUR if seat == view.winner else "#dcebe3"
        yield draw_box(x, y, 156, 50, f'fill="{_SEAT_COLOURS[view.statuses[seat]]}" {stroke}')
        yield draw_text(name, x, y - 4, 15, f'direction="{direction}"')
        fitting = fit_text(standing, 13, _MAX_STANDING_WIDTH)
        yield draw_text(standing, x, y + 15, 13, fitting, standing_colour)
        if seat == view.dealer and not view.is_over:
            yield _draw_badge(translator.format("seat.dealer"), x + 50, y - 27, 48, "#fff")
        if (life_count := view.spare_lives[seat]) and not view.is_over:
            lives = translator.format("seat.spare_lives", count=life_count)
            yield _draw_badge(lives, x - 26, y - 27, 96, "#bfe8cf")


def _draw_badge(text: str, x: float, y: float, width: int, colour: str) -> str:
    """Return `text` in a small box of `width` and `colour`, centred on (`x`, `y`)."""
    box = draw_box(x, y, width, 16, f'fill="{colour}"')
    return box + draw_text(text, x, y + 4, 11, fit_text(text, 11, width - 4), BLACK)


def _draw_hand(view: ViewOrFrame, translator: Translator, four_colour: bool) -> Iterator[str]:
    """Yield each card in the hand of `view`. On its turn, illegal cards are dimmed."""
    hand = arrange_hand(view.hand, view.trump)
    legal_cards = position.list_legal_cards(view)
    spacing = min(72, 660 / max(len(hand) - 1, 1))
    first_x = _CENTRE_X - spacing * (len(hand) - 1) / 2
    for index, card in enumerate(hand):
        overlay = _DIMMED_OVERLAY if legal_cards and card not in legal_cards else ""
        yield _draw_card(card, first_x + spacing * index, 602, translator, four_colour, overlay)
