"""Tests for the `svg` package."""

import io
import itertools
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import apply_moves, generate_random_states, make_game

import knockout_whist as kw
from knockout_whist import strategies, svg, text

NAMES = ["Ann", "Bo", "Cy", "Di"]
INITIAL_STATE = make_game("AS 2H 3D / 2S AH 4S / 3S 3H 4D / 3C 5H 6H", "2C")
STATE = apply_moves(INITIAL_STATE, "AS")
SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"
HIGHLIGHT_COLOUR = "#ffd25e"


class ParsedTable:
    """The output of `svg.table`, parsed into its cards, text nodes and their positions."""

    def __init__(self, view, names=NAMES, **options):
        self.root = ElementTree.fromstring(svg.table(view, names, **options))
        self.label = self.root.get("aria-label")
        self.width = int(self.root.get("width"))
        self.height = int(self.root.get("height"))
        self.text_nodes = list(self.root.iter(f"{SVG_NAMESPACE}text"))
        self.strings = [node.text for node in self.text_nodes]
        self.cards = {
            str(kw.Card.parse(title)): group
            for group in self.root.iter(f"{SVG_NAMESPACE}g")
            if (title := group.findtext(f"{SVG_NAMESPACE}title"))
        }

    def find_text_node(self, content):
        return self.text_nodes[self.strings.index(content)]

    def get_position(self, key):
        """Return the position of the card or text `key`, as the complex number x + yj."""
        if key in self.cards:
            return complex(*map(int, re.findall(r"\d+", self.cards[key].get("transform"))[:2]))
        return complex(
            int(self.find_text_node(key).get("x")), int(self.find_text_node(key).get("y"))
        )

    def find_nearest_seat(self, key):
        position = self.get_position(key)
        names = set(NAMES) & set(self.strings)
        return min(names, key=lambda name: abs(self.get_position(name) - position))

    def get_dimmed_cards(self):
        return {card for card, group in self.cards.items() if group[-1].get("opacity")}

    def get_highlighted_cards(self):
        return {
            card
            for card, group in self.cards.items()
            if group[-1].get("stroke") == HIGHLIGHT_COLOUR
        }

    def list_highlighted_seats(self):
        layer = list(self.root.find(f"{SVG_NAMESPACE}g"))
        return [
            layer[index + 1].text
            for index, node in enumerate(layer)
            if node.get("stroke") == HIGHLIGHT_COLOUR
        ]


@pytest.fixture(scope="module")
def rasterize():
    """Return a function that renders SVG text to a pygame surface of a given width."""
    pygame = pytest.importorskip("pygame")
    return lambda document, width: pygame.image.load_sized_svg(
        io.BytesIO(document.encode()), (width, width * 7 // 5)
    )


def classify_colour(pixel):
    red, green, blue, _ = pixel
    if max(red, green, blue) < 64:
        return "black"
    if min(pixel) > 240:
        return "white"
    _, strongest_channel = max([(red, "red"), (green, "green"), (blue, "blue")])
    return strongest_channel


def test_every_card_has_a_distinct_corner_in_pygame(rasterize):
    documents = [*map(svg.card, kw.DECK), svg.back()]
    assert not any("<text" in document for document in documents)
    images = [rasterize(document, 40) for document in documents]
    corners = {
        tuple(tuple(image.get_at((x, y))) for x in range(9) for y in range(20)) for image in images
    }
    assert len(corners) == 53
    assert classify_colour(images[-1].get_at((8, 8))) == "blue"


@pytest.mark.parametrize(
    ("options", "colours"),
    [
        ({}, ["black", "red", "red", "black"]),
        ({"four_colour": True}, ["green", "blue", "red", "black"]),
    ],
)
def test_the_suits_have_their_colours(rasterize, options, colours):
    for suit, colour in zip(kw.Suit, colours, strict=True):
        for rank in kw.Rank:
            image = rasterize(svg.card(kw.Card(rank, suit), **options), 80)
            assert classify_colour(image.get_at((10, 32))) == colour
            assert classify_colour(image.get_at((69, 79))) == colour


@pytest.mark.parametrize("suit", kw.Suit)
def test_a_card_has_as_many_separate_pips_as_its_rank(rasterize, suit):
    pygame = pytest.importorskip("pygame")
    for rank in map(kw.Rank, [*range(2, 11), 14]):
        panel = rasterize(svg.card(kw.Card(rank, suit)), 200).subsurface(46, 20, 108, 240)
        pip_mask = pygame.mask.from_threshold(panel, (255, 255, 255), (100, 100, 100))
        pip_mask.invert()
        assert len(pip_mask.connected_components()) == (1 if rank is kw.Rank.ACE else rank)


def test_each_court_has_its_own_figure(rasterize):
    court_images = [rasterize(svg.card(card), 60) for card in kw.parse_cards("JS QS KS")]
    assert (
        len({tuple(tuple(image.get_at((30, y))) for y in range(8, 42)) for image in court_images})
        == 3
    )


def test_cards_are_labelled_and_the_same_size():
    for document, label in [(svg.card(kw.DECK[0]), "two of clubs"), (svg.back(), "face-down card")]:
        root = ElementTree.fromstring(document)
        assert [root.get(key) for key in ("aria-label", "width", "height")] == [label, "60", "84"]


def test_a_table_draws_its_cards_in_four_colours_on_request():
    def get_fill_colours(**options):
        cards = ParsedTable(apply_moves(STATE, "2S 3S 3C").view(0), **options).cards
        return {
            cards[card].find(f"{SVG_NAMESPACE}g").get("fill") for card in ("AS", "2H", "3D", "3C")
        }

    assert (len(get_fill_colours()), len(get_fill_colours(four_colour=True))) == (2, 4)


def test_a_resigned_seats_card_is_dimmed():
    assert ParsedTable(STATE.view(None)).get_dimmed_cards() == set()
    (led_play,) = STATE.trick
    assert ParsedTable(STATE.apply(kw.Resign(led_play.seat)).view(None)).get_dimmed_cards() == {
        str(led_play.card)
    }


def test_only_the_cards_that_cannot_be_played_are_dimmed():
    assert ParsedTable(STATE.view(1)).get_dimmed_cards() == {"AH"}
    assert ParsedTable(INITIAL_STATE.view(0)).get_dimmed_cards() == set()
    assert ParsedTable(STATE.view(2)).get_dimmed_cards() == set()


def test_only_the_winning_card_is_highlighted():
    assert ParsedTable(apply_moves(STATE, "2S 3S").view(0)).get_highlighted_cards() == {"AS"}
    finished = ParsedTable(apply_moves(STATE, "2S 3S 3C").view(0))
    assert finished.get_highlighted_cards() == {"3C"}
    assert "Last trick" in finished.strings
    assert "Last trick: Ann ace of spades, " in finished.label
    assert "Di three of clubs (won)" in finished.label


@pytest.mark.parametrize("viewer", [0, 1, 3, None])
def test_the_viewer_is_at_the_bottom_and_seats_run_clockwise(viewer):
    table = ParsedTable(apply_moves(STATE, "2S 3S 3C").view(viewer))
    bottom, left, top, right = (
        table.get_position(NAMES[((viewer or 0) + offset) % 4]) for offset in range(4)
    )
    assert left.real < bottom.real == top.real < right.real
    assert top.imag < left.imag == right.imag < bottom.imag
    assert [table.find_nearest_seat(card) for card in ("AS", "2S", "3S", "3C")] == NAMES


def test_seats_show_their_counts_the_dealer_and_whose_turn_it_is():
    table = ParsedTable(STATE.view(2))
    assert table.list_highlighted_seats() == ["Bo"]
    assert table.find_nearest_seat("dealer") == "Di"
    assert table.find_nearest_seat("2 cards, 0 tricks") == "Ann"
    assert table.strings[:2] == ["Round 1, 3 cards each", "Trumps: clubs"]
    assert "2C" in table.cards


def test_the_table_before_trumps_are_named_and_after_the_game():
    states = list(generate_random_states(kw.new_game(4, seed=1)))
    choosing_state = next(state for state in states if state.trump is None)
    table = ParsedTable(choosing_state.view(None))
    assert "Trumps not named yet" in table.strings
    assert f"Trumps: not named yet. {NAMES[choosing_state.to_act]} to name trumps." in table.label
    assert not table.cards
    table = ParsedTable(states[-1].view(None))
    assert (
        table.list_highlighted_seats()
        == [table.find_nearest_seat("winner")]
        == [NAMES[states[-1].winner]]
    )
    assert table.strings[0] == "Game over"
    assert "dealer" not in table.strings


def test_the_label_describes_the_position():
    assert ParsedTable(STATE.view(1)).label == (
        "Round 1, 3 cards each. Trumps: clubs (two of clubs turned up). Bo to play. "
        "On the table: Ann ace of spades (winning). "
        "Your hand: two of spades, four of spades, ace of hearts. "
        "You can play: two of spades, four of spades. "
        "Ann: 2 cards, 0 tricks. Bo: 3 cards, 0 tricks. Cy: 3 cards, 0 tricks. "
        "Di: 3 cards, 0 tricks, dealer."
    )
    assert "You can play: any card." in ParsedTable(INITIAL_STATE.view(0)).label


def test_the_hand_is_in_arrange_hand_order():
    table = ParsedTable(make_game("2C 2D 2H 2S 3C / ", "AC").view(0))
    hand = sorted(set(table.cards) - {"AC"}, key=lambda card: table.get_position(card).real)
    assert hand == ["2D", "2S", "2H", "2C", "3C"]
    assert "two of hearts, two of clubs, three of clubs." in table.label


@pytest.mark.parametrize("size", [1, 2, 7, 13])
def test_the_hand_is_centred_below_its_seat_and_every_index_shows(size):
    view = kw.new_game(2, rules=kw.Rules(first_hand_size=size), seed=0).view(0)
    table = ParsedTable(view)
    positions = [table.get_position(str(card)) for card in kw.arrange_hand(view.hand, view.trump)]
    seat = table.get_position("Ann")
    assert positions[0].real + positions[-1].real == 2 * seat.real
    assert all(right.real - left.real > 30 for left, right in itertools.pairwise(positions))
    assert table.root.get("viewBox") == f"0 0 {table.width} {table.height}"
    assert positions[0].real >= 33
    assert seat.imag + 70 < positions[0].imag <= table.height - 46


def test_a_name_and_its_counts_fit_in_their_box():
    table = ParsedTable(STATE.view(1))
    [box] = table.root.findall(f".//{SVG_NAMESPACE}rect[@stroke='{HIGHLIGHT_COLOUR}'][@rx='6']")
    x, y, width, height = (int(box.get(key)) for key in ("x", "y", "width", "height"))
    name, counts = (table.text_nodes[table.strings.index("Bo") + index] for index in (0, 1))
    assert int(name.get("x")) == int(counts.get("x")) == x + width / 2
    assert y + 15 < int(name.get("y")) < int(counts.get("y")) - 13 < y + height - 15


def test_named_trumps_are_shown_by_their_symbol(rasterize):
    state = kw.new_game(4, seed=0, start=kw.Start(2, chooser=0))
    for suit, four_colour, colour in [("H", False, "red"), ("C", True, "green")]:
        document = svg.table(apply_moves(state, suit).view(None), four_colour=four_colour)
        assert classify_colour(rasterize(document, 760).get_at((722, 27))) == colour


def test_seats_show_spare_lives_and_resignations():
    start = kw.Start(4, chooser=0, spare_lives=(2, 1, 0, 2))
    state = kw.new_game(4, rules=kw.Rules(spare_lives=2), seed=1, start=start)
    table = ParsedTable(state.apply(kw.Resign(3)).view(0))
    shown = {
        table.find_nearest_seat(string): string
        for string in table.strings
        if re.search("spare|resign", string)
    }
    assert shown == {"Ann": "2 spare lives", "Bo": "1 spare life", "Di": "resigned, 4th place"}


def test_cut_cards_are_nearest_the_seat_that_drew_them():
    state = make_game("AS 2H / 2S AH", "2C", kw.Deal(cut="9C 9D 3H KH"))
    frames = apply_moves(state, "AS 2S 2H AH").view(0).frames()
    tables = [ParsedTable(frame) for frame in frames if frame.cut]
    cards_by_seat = [
        {table.find_nearest_seat(card): card for card in table.cards if card != "2C"}
        for table in tables
    ]
    assert cards_by_seat == [
        {"Ann": "9C"},
        {"Ann": "9C", "Bo": "9D"},
        {"Ann": "3H", "Bo": "9D"},
        *[{"Ann": "3H", "Bo": "KH"}] * 2,
    ]
    assert [table.get_highlighted_cards() for table in tables] == [set()] * 4 + [{"KH"}]
    assert not any(table.list_highlighted_seats() or " to play" in table.label for table in tables)


def test_a_frame_shows_the_trick_as_it_is_won():
    played, won = map(ParsedTable, apply_moves(STATE, "2S 3S 3C").view(0).frames(since=3))
    assert played.get_highlighted_cards() == won.get_highlighted_cards() == {"3C"}
    assert (played.list_highlighted_seats(), won.list_highlighted_seats()) == ([], ["Di"])
    assert "Trick taken" in set(won.strings) - set(played.strings)


def test_text_sets_its_own_direction():
    names = ["אבא!", "3 محمد", "Cy א", "42"]
    table = ParsedTable(STATE.view(0), names)
    [layer] = table.root.findall(f"{SVG_NAMESPACE}g[@direction='ltr']")
    assert list(layer.iter(f"{SVG_NAMESPACE}text")) == table.text_nodes
    assert [table.find_text_node(name).get("direction") for name in names] == [
        "rtl",
        "rtl",
        "ltr",
        "ltr",
    ]


def test_long_names_are_truncated_by_width():
    strings = ParsedTable(STATE.view(0), [letter * 40 for letter in "aAW山"]).strings
    assert {"a" * 15 + "…", "A" * 12 + "…", "W" * 9 + "…", "山" * 9 + "…"} <= set(strings)


@settings(max_examples=50)
@given(strategies.views())
def test_a_table_shows_the_hand_the_trick_and_no_hidden_card(view):
    table = ParsedTable(view, None)
    shown = set(map(kw.Card.parse, table.cards))
    assert shown >= {*view.hand, *(play.card for play in view.trick)}
    assert not any(card in shown or card.name in table.label for card in view.unseen)
    for position in map(table.get_position, table.cards):
        assert 33 <= position.real <= table.width - 33
        assert 46 <= position.imag <= table.height - 46


@settings(max_examples=10)
@given(strategies.views())
def test_every_frame_draws_at_one_size_with_its_hand_and_cards(view):
    tables = {frame: ParsedTable(frame, None) for frame in view.frames()[-30:]}
    assert len({table.root.get("viewBox") for table in tables.values()}) == 1
    for frame, table in tables.items():
        cards = {*frame.hand, frame.turn_up, *(play.card for play in frame.trick)} - {None}
        cards |= {*{draw.seat: draw.card for draw in frame.cut}.values()}
        assert set(table.cards) == set(map(str, cards))


@settings(max_examples=50)
@given(st.text() | st.sampled_from(["<script>alert(1)</script>", '" onload="', "\x1b", "\ud800"]))
def test_no_name_changes_the_xml_structure(name):
    def get_structure(names):
        root = ElementTree.fromstring(svg.table(STATE.view(0), names).encode())
        return [(node.tag, node.keys()) for node in root.iter()]

    assert get_structure([name, *NAMES[1:]]) == get_structure(None)


def test_repr_svg_draws_a_state_as_a_spectator_and_a_view_as_its_seat():
    assert STATE._repr_svg_() == svg.table(STATE.view(None))
    assert STATE.view(1)._repr_svg_() == svg.table(STATE.view(1)) != STATE._repr_svg_()


@pytest.mark.parametrize("draw", [text.render, text.record, svg.table])
def test_invalid_view_or_names_are_rejected(draw):
    with pytest.raises(TypeError, match=r"state\.view"):
        draw(STATE)
    for names in ("Ann", set(NAMES)):
        with pytest.raises(TypeError, match="a sequence"):
            draw(STATE.view(0), names)
    with pytest.raises(TypeError, match=r"names\[0\] must be a str"):
        draw(STATE.view(0), range(4))
    with pytest.raises(kw.SetupError, match="no name for seat 1"):
        draw(STATE.view(0), ["Ann"])


def test_invalid_card_arguments_are_rejected():
    with pytest.raises(TypeError, match="a Card"):
        svg.card("QS")
    with pytest.raises(TypeError, match="four_colour"):
        svg.card(kw.DECK[0], four_colour="no")
