"""SVG fragments for cards. A card is 200 by 280 units, with the origin at its centre.

Everything is a path or a rectangle, because small renderers such as SDL's skip text, `<use>`,
patterns and clipping. Most of a card is drawn once for the top half and then rotated 180°.
"""

import functools
from typing import Final

from .._values.cards import Card, Rank, Suit

BLACK: Final = "#1c1f26"
_RED: Final = "#c21f30"
_BLUE: Final = "#1559c4"
_GREEN: Final = "#12783a"
_GOLD: Final = "#f0b93a"
_NAVY: Final = "#27477d"
_SKIN: Final = "#fbe3c8"
_WHITE: Final = "#fff"

CARD_RECT_ATTRIBUTES: Final = 'x="-98" y="-138" width="196" height="276" rx="16"'
_CARD_BACKGROUND: Final = (
    f'<rect {CARD_RECT_ATTRIBUTES} fill="#fff" stroke="#8b9199" stroke-width="3"/>'
)

# Path data for each suit's symbol, about 40 by 44 units. The commands are relative, so one path
# can hold many pips.
_PIP_PATHS: Final = {
    Suit.CLUBS: "m-2 8c-6 11-19 6-19-3 0-8 8-12 14-8-8-7-3-19 7-19s15 12 7 19c6-4 14 0 14 8"
    " 0 9-13 14-19 3q0 9 6 14h-16q6-5 6-14z",
    Suit.DIAMONDS: "m0-24q8 13 18 24-10 11-18 24-8-13-18-24 10-11 18-24z",
    Suit.HEARTS: "m0 22c-6-11-20-20-20-32 0-13 17-15 20-1 3-14 20-12 20 1 0 12-14 21-20 32z",
    Suit.SPADES: "m0-23c6 10 19 17 19 28 0 10-13 12-17 3q0 9 6 14h-16q6-5 6-14"
    "c-4 9-17 7-17-3 0-11 13-18 19-28z",
}

# Stroked path data for the letter or number in a card's corner, about 24 by 38 units.
_RANK_PATHS: Final = {
    Rank.TWO: "M-11-9C-11-23 11-23 11-9 11 0-11 8-11 19H11",
    Rank.THREE: "M-10-19H10L-2-4C16-5 15 19 0 19Q-9 19-11 12",
    Rank.FOUR: "M6 19V-19L-12 9H12",
    Rank.FIVE: "M9-19H-8L-10-2C0-9 11-4 11 7 11 22-8 22-11 13",
    Rank.SIX: "M7-18C-6-22-11-10-11 6-11 23 11 23 11 7 11-8-9-8-11 6",
    Rank.SEVEN: "M-11-19H11Q0-2-3 19",
    Rank.EIGHT: "M0-2C-13-2-13-19 0-19S13-2 0-2C-15-2-15 19 0 19S15-2 0-2",
    Rank.NINE: "M-7 18C6 22 11 10 11-6 11-23-11-23-11-7-11 8 9 8 11-6",
    Rank.TEN: "M-13-19V19M-1-9C-1-22 15-22 15-9V9C15 22-1 22-1 9Z",
    Rank.JACK: "M0-19H8V8C8 23-10 22-10 9",
    Rank.QUEEN: "M-11-7C-11-23 11-23 11-7V6C11 22-11 22-11 6ZM1 7 13 21",
    Rank.KING: "M-10-19V19M11-19-10 5M-2-3 12 19",
    Rank.ACE: "M-12 19 0-19 12 19M-8 8H8",
}

_CORNER_POSITIONS: Final = ((-38, -98), (38, -98))
_SIDE_POSITIONS: Final = ((-38, 0), (38, 0))
_INNER_POSITIONS: Final = ((-38, -33), (38, -33))
# By rank, the positions of the pips that are repeated rotated by 180°, then of those drawn once.
_PIP_LAYOUTS: Final = {
    Rank.TWO: (((0, -98),), ()),
    Rank.THREE: (((0, -98),), ((0, 0),)),
    Rank.FOUR: (_CORNER_POSITIONS, ()),
    Rank.FIVE: (_CORNER_POSITIONS, ((0, 0),)),
    Rank.SIX: (_CORNER_POSITIONS, _SIDE_POSITIONS),
    Rank.SEVEN: (_CORNER_POSITIONS, (*_SIDE_POSITIONS, (0, -49))),
    Rank.EIGHT: ((*_CORNER_POSITIONS, (0, -49)), _SIDE_POSITIONS),
    Rank.NINE: ((*_CORNER_POSITIONS, *_INNER_POSITIONS), ((0, 0),)),
    Rank.TEN: ((*_CORNER_POSITIONS, *_INNER_POSITIONS, (0, -66)), ()),
}

_COURT_PANEL: Final = (
    f'<path fill="#fdf6e0" stroke="{_NAVY}" stroke-width="2" d="M-53-118H53V118H-53Z"/>'
)
# A court figure's layers, back to front, as (fill, path data). A fill of None is the suit's colour.
_ROBE_LAYERS: Final = (
    (None, "M-53 0V-14Q-48-34-16-40H16Q48-34 53-14V0Z"),
    (_GOLD, "M-29-37-15 0H15L29-37 16-40H-16Z"),
    (_NAVY, "M-18-40-6 0H6L18-40Z"),
)
_FACE_LAYER: Final = (_SKIN, "M-15-82V-62C-15-38 15-38 15-62V-82Z")
_EYES_AND_NOSE_PATH: Final = "M-10-70h6M4-70h6M-7-69v2M7-69v2M1-67-2-59h3"
_FIGURE_LAYERS: Final = {
    Rank.JACK: (
        (_GOLD, "M-17-82Q-28-52-20-50H20Q28-52 17-82Z"),
        *_ROBE_LAYERS,
        (_WHITE, "M-12-50-23-38-8-31 0-39 8-31 23-38 12-50Z"),
        _FACE_LAYER,
        (_WHITE, "M4-94Q10-116 32-113 26-96 4-94Z"),
        (None, "M-18-79Q-30-100 0-100 30-98 18-79Z"),
        (_NAVY, "M-18-84H18V-77H-18Z"),
        (_GOLD, "M39-10V-74H44V-10Z"),
        (_WHITE, "M41-102Q54-80 41-70 30-80 41-102Z"),
        (_SKIN, "M35-26h13v13h-13zM-4-52q4 2 8 0"),
    ),
    Rank.QUEEN: (
        ("#a8602c", "M-16-86C-30-74-22-56-33-36H33C22-56 30-74 16-86Z"),
        *_ROBE_LAYERS,
        (_SKIN, "M-7-50Q-7-41-15-39 0-20 15-39 7-41 7-50Z"),
        _FACE_LAYER,
        (_GOLD, "M-17-79-22-97-10-90 0-107 10-90 22-97 17-79Q0-85-17-79Z"),
        (_RED, "M-4-53Q0-56 4-53 0-49-4-53ZM0-95 3-90 0-86-3-90Z"),
        (_GREEN, "M40-12V-56H43V-42L51-48Q51-37 43-36V-12Z"),
        (_RED, "M41-52C29-54 31-68 32-73L37-68 41-76 45-68 50-73C51-68 53-54 41-52Z"),
        (_SKIN, "M35-26h13v13h-13z"),
    ),
    Rank.KING: (
        (_WHITE, "M-17-82Q-30-52-22-46H22Q30-52 17-82Z"),
        *_ROBE_LAYERS,
        _FACE_LAYER,
        (_WHITE, "M-15-62Q-19-38 0-23 19-38 15-62 10-54 0-57-10-54-15-62ZM-5-50H5"),
        (None, "M-17-90C-17-110 17-110 17-90Z"),
        (_GOLD, "M-18-78-24-105-11-93 0-112 11-93 24-105 18-78ZM-19-85H19"),
        (_WHITE, "M37-32V-98L41-110 46-98V-32Z"),
        (_GOLD, "M30-35H52V-29H44V-8H39V-29H30Z"),
        (_SKIN, "M35-26h13v13h-13z"),
    ),
}


def get_suit_colour(suit: Suit, four_colour: bool) -> str:
    """Return the hex colour of `suit`. With `four_colour`, clubs are green and diamonds blue."""
    if four_colour and suit in (Suit.CLUBS, Suit.DIAMONDS):
        return _GREEN if suit is Suit.CLUBS else _BLUE
    return _RED if suit.is_red else BLACK


def draw_pip(suit: Suit, x: int, y: int, scale: float) -> str:
    """Return a path for the symbol of `suit`, centred on (`x`, `y`) and scaled by `scale`."""
    return f'<path transform="translate({x} {y}) scale({scale})" d="M0 0{_PIP_PATHS[suit]}"/>'


@functools.cache
def draw_face(card: Card, four_colour: bool) -> str:
    """Return the elements of the face of `card`, in the palette that `four_colour` selects."""
    suit = card.suit
    colour = get_suit_colour(suit, four_colour)
    top_half = (
        f'<path transform="translate(-75 -105)" fill="none" stroke="{colour}" stroke-width="7" '
        f'd="{_RANK_PATHS[card.rank]}"/>{draw_pip(suit, -75, -60, 0.75)}'
    )
    if card.rank in _FIGURE_LAYERS:
        unrepeated = _COURT_PANEL
        top_half += _draw_figure(card.rank, colour) + draw_pip(suit, -38, -100, 0.5)
    elif card.rank is Rank.ACE:
        unrepeated = draw_pip(suit, 0, 0, 2.6)
    else:
        repeated_positions, unrepeated_positions = _PIP_LAYOUTS[card.rank]
        unrepeated = _draw_pips(suit, unrepeated_positions)
        top_half += _draw_pips(suit, repeated_positions)
    return (
        f"{_CARD_BACKGROUND}"
        f'<g fill="{colour}" stroke-linecap="round" stroke-linejoin="round">'
        f'{unrepeated}{top_half}<g transform="rotate(180)">{top_half}</g></g>'
    )


def _draw_pips(suit: Suit, positions: tuple[tuple[int, int], ...]) -> str:
    """Return one path with a pip of `suit` at each of `positions`, or "" if there are none."""
    path_data = "".join(f"M{x} {y}{_PIP_PATHS[suit]}" for x, y in positions)
    return f'<path transform="scale(.9)" d="{path_data}"/>' if path_data else ""


def _draw_figure(rank: Rank, colour: str) -> str:
    """Return the top half of the court figure for `rank`, for a suit drawn in `colour`."""
    # Black is lightened, so that black outlines remain visible on it.
    suit_fill = "#3a4152" if colour == BLACK else colour
    layers = (*_FIGURE_LAYERS[rank], ("none", _EYES_AND_NOSE_PATH))
    paths = "".join(f'<path fill="{fill or suit_fill}" d="{data}"/>' for fill, data in layers)
    return f'<g stroke="{BLACK}" stroke-width="1.6">{paths}</g>'


@functools.cache
def draw_back() -> str:
    """Return the elements of the back of a card."""
    lattice = ""
    for offset in range(-180, 200, 20):
        # Clip the line y = x + offset to the panel, and draw it with its reflection in the y axis.
        left, right = max(-80, -120 - offset), min(80, 120 - offset)
        for sign in (1, -1):
            lattice += f"M{sign * left} {left + offset} {sign * right} {right + offset}"
    return (
        f"{_CARD_BACKGROUND}"
        f'<rect x="-87" y="-127" width="174" height="254" rx="8" fill="{_NAVY}"/>'
        f'<path fill="none" stroke="#8fa9d6" stroke-width="2" d="M-80-120H80V120H-80Z{lattice}"/>'
        f'<path fill="{_NAVY}" stroke="#fff" stroke-width="4" d="M0-60 60 0 0 60-60 0Z"/>'
        f'<path fill="{_GOLD}" d="M0-42 6-14 17-17 14-6 42 0 14 6 17 17 6 14 0 42-6 14-17 17-14 6'
        '-42 0-14-6-17-17-6-14Z"/>'
    )
