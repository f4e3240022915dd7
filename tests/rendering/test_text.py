"""Tests for the `text` package."""

import re
import unicodedata
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import HOUSE_RULES, apply_moves, generate_random_states, make_game

import knockout_whist as kw
from knockout_whist import strategies, svg, text

NAMES = ["Ann", "Bo", "Cy"]
STATE = apply_moves(make_game("AS 2H / 2S AH / 3S 3H", "2C"), "AS")
QUEEN_OF_SPADES = kw.Card.parse("QS")
DOG_GAME = make_game(
    "AS KS 2H / 2S 3S AH / 4S 5S 3H",
    "2C",
    "AD 2D / 3D 4C / 5D",
    dogs_life=kw.DogsLife.ONCE_EACH,
)
DOG_MOVES = "AS 2S 4S KS 3S 5S 2H AH 3H hearts AD 3D pass 2D 4C 5D"

EXPECTED_SENTENCES = {
    kw.RoundDealt(7, 1, 1, (1, 1), None): "Round 7: Bo dealt 1 card each.",
    kw.RoundDealt(
        1, 2, 7, (7, 7, 7), QUEEN_OF_SPADES
    ): "Round 1: Cy dealt 7 cards each and turned up the queen of spades, so spades are trumps.",
    kw.TrumpChosen(1, kw.Suit.CLUBS): "Bo named clubs as trumps.",
    kw.CardPlayed(1, QUEEN_OF_SPADES): "Bo played the queen of spades.",
    kw.Passed(1): "Bo passed.",
    kw.TrickWon(1, (kw.CardPlayed(1, QUEEN_OF_SPADES),)): "Bo won the trick.",
    kw.KnockedOut(1): "Bo got knocked out.",
    kw.RoundEnded(2, (4, 0, 2)): "Round 2 ended: Ann took 4, Cy took 2.",
    kw.RoundEnded(2, (0, 0, 0)): "Round 2 ended: no trick was taken.",
    kw.DogBackIn(1): "Bo got back in.",
    kw.DogsLifeGranted(1): "Bo got a dog's life, with one card next round.",
    kw.SpareLifeUsed(1): "Bo used a spare life.",
    kw.Resigned(1): "Bo resigned.",
    kw.CardCut(1, QUEEN_OF_SPADES): "Bo cut the queen of spades.",
    kw.ChooserDecided(1): "Bo got the right to name trumps.",
    kw.GameWon(1): "Bo won the game.",
}


def test_every_kind_of_event_has_a_sentence():
    assert set(map(type, EXPECTED_SENTENCES)) == set(get_args(kw.Event))
    assert {
        event: text.describe(event, NAMES) for event in EXPECTED_SENTENCES
    } == EXPECTED_SENTENCES


def test_seats_are_numbered_without_names():
    assert text.describe(STATE.events[1]) == "Seat 0 played the ace of spades."


def test_render_shows_the_heading_seats_trick_and_hand():
    assert text.render(STATE.view(1), NAMES).splitlines() == [
        "Round 1, 2 cards each. Trumps: clubs (2C turned up)",
        "  Ann  1 card, 0 tricks",
        "> Bo   2 cards, 0 tricks",
        "  Cy   2 cards, 0 tricks, dealer",
        "On the table: Ann AS (winning)",
        "Your hand: [2S] AH",
    ]


def test_render_before_trumps_are_named():
    state = apply_moves(DOG_GAME, DOG_MOVES.partition("hearts")[0])
    assert text.render(state.view(0), NAMES).splitlines() == [
        "Round 2, 2 cards each. Trumps: not named yet",
        "> Ann  2 cards, 0 tricks, dealer",
        "  Bo   2 cards, 0 tricks",
        "  Cy   dog, 1 card, 0 tricks",
        "Your hand: 2D AD",
    ]


def test_render_gives_the_places_at_the_end():
    *_, state = generate_random_states(kw.new_game(7, seed=1))
    standings = [
        "winner",
        *(f"out, {ordinal} place" for ordinal in ["2nd", "3rd", "4th", "5th", "6th", "7th"]),
    ]
    assert {2, 3, 4} <= set(state.places)
    assert text.render(state.view(None)).splitlines()[1:] == [
        f"  Seat {seat}  {standings[place - 1]}" for seat, place in enumerate(state.places)
    ]


def test_a_game_from_a_later_round_with_spare_lives_a_turn_up_and_a_resignation():
    state = kw.new_game(
        4,
        rules=kw.Rules(spare_lives=2, turn_up_every_round=True),
        start=kw.Start(6, out=(3,), spare_lives=(2, 1, 2, 0)),
        dealer=2,
        seed=0,
        deals=[kw.Deal({0: "AS KS", 1: "2S 3S", 2: "4S 5S"}, "2H"), kw.Deal({}, "9D")],
    )
    state, names = apply_moves(state, "AS").apply(kw.Resign(2)), [*NAMES, "Di"]
    assert text.render(state.view(2), names).splitlines() == [
        "Round 6, 2 cards each. Trumps: hearts (2H turned up)",
        "  Ann  1 card, 0 tricks, 2 spare lives",
        "> Bo   2 cards, 0 tricks, 1 spare life",
        "  Cy   resigned, 3rd place, dealer",
        "  Di   out, 4th place",
        "On the table: Ann AS (winning)",
    ]
    assert text.render(state.view(2).frames()[-1]) == text.render(state.view(2))
    assert text.record(apply_moves(state, "2S KS 3S").view(2), names).splitlines()[1:] == [
        "Round 6, trumps hearts (2H turned up)",
        "1   >AS*   2S    -     -",
        "2   >KS*   3S    -     -",
        "Cy resigned. Bo used a spare life.",
        "Round 7, trumps diamonds (9D turned up)",
    ]


def test_frames_show_the_trick_being_won_and_the_cut():
    state = apply_moves(make_game("AS 2H / 2S AH", "2C", kw.Deal(cut="9C KH")), "AS 2S 2H AH")
    rendered_frames = [
        text.render(frame, NAMES).splitlines() for frame in state.view(None).frames(since=3)
    ]
    assert [lines[3:] for lines in rendered_frames] == [
        ["On the table: Ann 2H, Bo AH (winning)"],
        ["Trick taken: Ann 2H, Bo AH (won)"],
        [],
        ["The cut: Ann 9C"],
        ["The cut: Ann 9C, Bo KH"],
        ["The cut: Ann 9C, Bo KH (won)"],
        [],
    ]
    assert [any(line[0] == ">" for line in lines) for lines in rendered_frames] == [False] * 6 + [
        True
    ]


@settings(max_examples=15)
@given(strategies.views())
def test_no_frame_shows_a_seat_as_playing_once_it_is_out(view):
    for frame in view.frames():
        seat_lines = text.render(frame).splitlines()[1 : 1 + view.players]
        assert [" place" in line for line in seat_lines] == [
            status is kw.Status.OUT for status in frame.statuses
        ]
        assert ["winner" in line for line in seat_lines] == [
            seat == frame.winner for seat in range(len(seat_lines))
        ]


def test_columns_align_in_any_script():
    lines = text.render(STATE.view(None), ["山田", "Zoe\u0308", "אבא"]).splitlines()
    assert lines[1:4] == [
        "  山田  1 card, 0 tricks",
        "> Zoe\u0308   2 cards, 0 tricks",
        "  \u200eאבא\u200e   2 cards, 0 tricks, dealer",
    ]


def test_an_arabic_name_cannot_reorder_a_record():
    assert text.record(STATE.view(0), ["محمد", "Bo", "Cy"]).startswith("No  \u200eمحمد\u200e  Bo")


def test_trumps_are_at_the_end_of_the_hand():
    assert text.render(make_game("2C 2D 2S / ", "AC").view(0)).endswith("[2S] [2D] [2C]")


def test_record_has_a_row_for_each_trick():
    view = apply_moves(DOG_GAME, DOG_MOVES).view(0)
    assert text.record(view, ["Ann", "Bonnie", "Cy"]).split("\n") == [
        "No  Ann   Bonnie  Cy",
        "Round 1, trumps clubs (2C turned up)",
        "1   >AS*   2S      4S",
        "2   >KS*   3S      5S",
        "3   >2H    AH*     3H",
        "Cy got a dog's life, with one card next round.",
        "Round 2, trumps hearts (Ann chose)",
        "1   >AD*   3D     pass",
        "2   >2D    4C      5D*",
        "Bonnie got a dog's life, with one card next round. Cy got back in.",
        "Round 3, trumps not named",
    ]


def test_a_record_ends_with_the_trick_in_play():
    assert text.record(STATE.view(1), NAMES).splitlines()[2:] == ["1   >AS    -     -"]


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_a_record_has_each_public_card_once_and_is_the_same_for_all(rules):
    for state in list(generate_random_states(kw.new_game(5, rules=rules, seed=2)))[::-7]:
        record = text.record(state.view(0))
        public_cards = [event.card for event in state.events if isinstance(event, kw.CardPlayed)]
        public_cards += filter(None, (getattr(event, "turn_up", None) for event in state.events))
        assert sorted(re.findall(r"\b[2-9TJQKA][CDHS]\b", record)) == sorted(map(str, public_cards))
        assert record.count("*") == sum(isinstance(event, kw.TrickWon) for event in state.events)
        assert record == text.record(state.view(None))


@given(st.text() | st.sampled_from(["\x1b[2J\x9b", "\u202e", "\ud800", "a\r\nb", "{0}"]))
def test_any_name_stays_printable(name):
    view, names = STATE.view(0), [name, "Bo", "Cy"]
    outputs = (
        text.describe(view.events[1], names),
        text.render(view, names),
        text.record(view, names),
    )
    lines = "\n".join(outputs).split("\n")
    assert len(lines) == 10
    assert re.sub("[\u200c\u200d\u200e]", "", "".join(lines)).isprintable()


def test_a_name_keeps_joiners_and_has_control_characters_replaced():
    names = [" 👩\u200d🚀\n\tA\x1bn "]
    assert text.describe(kw.Passed(0), names) == "👩\u200d🚀 A\ufffdn passed."


def test_the_event_can_be_a_keyword_argument():
    assert text.describe(event=kw.Passed(0)) == "Seat 0 passed."


@pytest.mark.parametrize("value", [STATE, "hearts", ValueError("x")])
def test_describe_rejects_any_other_type(value):
    with pytest.raises(TypeError, match="an event"):
        text.describe(value)


def test_a_resigned_seats_card_is_marked():
    view = apply_moves(STATE, "2S").apply(kw.Resign(0)).view(2)
    for position in (view, view.frames()[-1]):
        assert "On the table: Ann AS (can't win), Bo 2S (winning)\n" in text.render(position, NAMES)


def test_symbols_prints_each_card_as_on_its_face():
    view = apply_moves(make_game("TH 2S / 9H AS", "TD"), "TH").view(1)
    lines = text.render(view, NAMES, symbols=True).splitlines()
    assert lines[0].endswith("(10♦ turned up)")
    assert lines[-2:] == ["On the table: Ann 10♥ (winning)", "Your hand: A♠ [9♥]"]
    assert text.record(view, NAMES, symbols=True).splitlines()[::2] == [
        "No  Ann    Bo",
        "1   >10♥    -",
    ]


def test_diamonds_and_hearts_are_red():
    assert [suit for suit in kw.Suit if suit.is_red] == ["diamonds", "hearts"]


SCOTLAND_FLAG = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    ("name", "width"),
    [
        (unicodedata.normalize("NFD", "김민준"), 6),
        ("👨\u200d👩\u200d👧\u200d👦", 2),
        ("👍🏽", 2),
        ("❤\ufe0f", 2),
        (SCOTLAND_FLAG, 2),
    ],
)
def test_a_grapheme_cluster_is_kept_and_padded_as_one_character(name, width):
    lines = text.render(STATE.view(None), [name, "12345678", "Cy"]).splitlines()
    assert lines[1] == f"  {name}{' ' * (8 - width)}  1 card, 0 tricks"


def test_tag_characters_outside_a_flag_are_replaced():
    assert text.describe(kw.Passed(0), ["A\U000e0067\U000e007f"]) == "A\ufffd\ufffd passed."


def test_a_round_that_was_only_scored_has_no_mention_of_trumps():
    tracker = kw.Tracker(3, seat=0).score_round([4, 2, 1]).score_round([6, 0, 0])
    assert text.record(tracker, NAMES).splitlines() == [
        "Round 1 ended: Ann took 4, Bo took 2, Cy took 1.",
        "Round 2 ended: Ann took 6. Bo got knocked out. Cy got knocked out. Ann won the",
        "game.",
    ]
    for frame in tracker.frames():
        for function in (text.render, text.describe, svg.table):
            assert "trump" not in function(frame).lower()


def test_the_header_of_a_record_precedes_the_first_round_with_a_trick():
    tracker = kw.Tracker(3, seat=None)
    assert text.record(tracker) == ""
    tracker = tracker.score_round([4, 2, 1]).deal().apply(kw.parse_action("hearts"))
    lines = [
        "Round 1 ended: Ann took 4, Bo took 2, Cy took 1.",
        "Round 2, trumps hearts (Ann chose)",
    ]
    assert text.record(tracker, NAMES).splitlines() == lines
    assert text.record(tracker.apply(kw.parse_action("AS")), NAMES).splitlines() == [
        lines[0],
        "No  Ann   Bo    Cy",
        lines[1],
        "1   >AS    -     -",
    ]


def test_trumps_are_not_awaited_in_a_round_that_ended_without_them():
    tracker = kw.Tracker(2, seat=None, start=kw.Start(2, chooser=0)).deal().end_round([4, 2])
    assert "trump" not in text.record(tracker)
    assert ["not named yet" in text.render(frame) for frame in tracker.frames()[:2]] == [
        True,
        False,
    ]
