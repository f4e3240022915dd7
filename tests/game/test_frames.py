"""The frame after each event. `test_invariants` also checks every frame against the events."""

import itertools

import attrs
import pytest
from support import apply_moves, generate_sample_games, make_deal, make_game

import knockout_whist as kw

SHARED_FIELDS = [
    field.name for field in attrs.fields(kw.Frame) if hasattr(kw.PlayerView, field.name)
]
TRICK_FIELDS = ["trick", "winning_seat"]
INITIAL_STATE = make_game("AS 2H / 2S AH / 3S 3H / 4S 4H", "2C", make_deal("KD / QD", cut="5D JD"))
SECOND_ROUND_STATE = apply_moves(INITIAL_STATE, "AS 2S 3S 4S 2H AH 3H 4H")


def test_an_actions_last_frame_agrees_with_the_view():
    for game_index, states in enumerate(generate_sample_games(42)):
        seat, all_frames = game_index % states[0].players, ()
        for state in states:
            view = state.view(seat)
            *earlier_frames, last_frame = frames = view.frames(since=view.move_number - 1)
            all_frames += frames
            excluded_fields = TRICK_FIELDS if type(last_frame.event) is kw.TrickWon else []
            for name in set(SHARED_FIELDS) - set(excluded_fields):
                assert getattr(last_frame, name) == getattr(view, name), name
            assert (last_frame.legal_actions(), last_frame.is_over) == (
                view.legal_actions(),
                view.is_over,
            )
            for frame in earlier_frames:
                assert (frame.to_act, frame.winner, frame.legal_actions()) == (None, None, ())
                assert (frame.move_number, frame.is_over) == (view.move_number, False)
        # Later moves do not change the frames of earlier ones.
        assert view.frames() == all_frames
        assert view.frames(since=view.move_number) == ()


def test_a_trick_won_frame_still_shows_the_trick():
    played_frame, won_frame = apply_moves(INITIAL_STATE, "AS 2S 3S 4S").view(0).frames(since=3)
    assert played_frame.trick == won_frame.trick == won_frame.event.plays
    assert (won_frame.leader, won_frame.led_suit, won_frame.winning_seat) == (0, None, 0)
    assert (played_frame.tricks_won, won_frame.tricks_won) == ((0, 0, 0, 0), (1, 0, 0, 0))


def test_each_event_at_the_end_of_a_round_has_a_frame():
    frames = SECOND_ROUND_STATE.view(0).frames(since=7)
    summaries = [
        (
            type(frame.event).__name__,
            len(frame.trick),
            frame.places[2:],
            len(frame.cut),
            len(frame.hand),
            frame.round_number,
        )
        for frame in frames
    ]
    assert summaries == [
        ("CardPlayed", 4, (None, None), 0, 0, 1),
        ("TrickWon", 4, (None, None), 0, 0, 1),
        ("RoundEnded", 0, (None, None), 0, 0, 1),
        ("KnockedOut", 0, (3, None), 0, 0, 1),
        ("KnockedOut", 0, (3, 3), 0, 0, 1),
        ("CardCut", 0, (3, 3), 1, 0, 1),
        ("CardCut", 0, (3, 3), 2, 0, 1),
        ("ChooserDecided", 0, (3, 3), 2, 0, 1),
        ("RoundDealt", 0, (3, 3), 0, 1, 2),
    ]
    assert frames[-2].cut == (frames[-4].event, frames[-3].event)


def test_a_hand_stays_until_its_seat_resigns():
    view = apply_moves(INITIAL_STATE, "AS 2S x1 3S 4S 2H 3H 4H").view(1)
    hands = [" ".join(map(str, frame.hand)) for frame in view.frames()]
    assert [hand for hand, _ in itertools.groupby(hands)] == ["AH 2S", "AH", ""]


@pytest.mark.parametrize("since", [-2, 9])
def test_since_must_be_a_move_of_this_game(since):
    with pytest.raises(kw.SetupError, match="between -1 and 8"):
        SECOND_ROUND_STATE.view(0).frames(since)
