"""A loaded tracker behaves as the saved one. `test_tracker_machine.py` tests this at random."""

import copy

import pytest
from support import apply_moves, capture_error, list_reloaded_copies

import knockout_whist as kw
from knockout_whist import Tracker
from knockout_whist.serialization import from_dict, to_dict

DEALT_TRACKER = Tracker(2, seat=None).deal(turn_up="2C")


def apply_moves_by(tracker, *moves):
    for seat, move in moves:
        tracker = tracker.apply(kw.parse_action(move), by=seat)
    return tracker


TRACKER_WITH_BY = apply_moves_by(DEALT_TRACKER, (0, "KS"), (1, "3S"), (0, "9H"))


def test_by_survives_reloading_and_corrections():
    corrected = [TRACKER_WITH_BY.replace(2, kw.parse_action(card)) for card in ("9H", "8H")]
    for tracker in TRACKER_WITH_BY, *corrected:
        for twin in tracker, *list_reloaded_copies(tracker):
            error = capture_error(twin.replace, 1, kw.parse_action("AS"))
            assert (error.code, error.seat) == ("not_your_turn", 1)


def test_a_move_without_by_can_change_its_seat_after_reloading():
    tracker = apply_moves(apply_moves_by(DEALT_TRACKER, (0, "KS"), (1, "3S")), "9H")
    assert tracker == TRACKER_WITH_BY
    for twin in tracker, *list_reloaded_copies(tracker):
        assert twin.replace(1, kw.parse_action("AS")).view.leader == 1


def test_a_stated_chooser_survives_reloading():
    scored = Tracker(2, seat=None).score_round([4, 3])
    for twin in list_reloaded_copies(scored.deal(chooser=0)):
        assert capture_error(twin.replace_score, 1, [3, 4]).code == "wrong_cut"
    for twin in list_reloaded_copies(scored.deal()):
        assert twin.replace_score(1, [3, 4]).chooser == 1


def test_a_card_can_be_corrected_to_a_resignation_and_back():
    tracker = Tracker(3, seat=None).deal(turn_up="2C").apply(kw.parse_action("KS"), by=0)
    resigned = tracker.replace(0, kw.Resign(2))
    assert to_dict(resigned)["by"] == [None, 2]
    assert to_dict(resigned.replace(0, kw.parse_action("KS"))) == to_dict(tracker)


@pytest.mark.parametrize(
    "by",
    [
        [None, 0, 1, 0],
        [None, 0, 1, 0, None, None],
        [None, 0, 1, 1, None],
        [0, 0, 1, 0, None],
        [None, 0, 1, 0, 1],
        [None, 0, 1, 6, None],
    ],
)
def test_an_inconsistent_by_is_rejected(by):
    data = to_dict(TRACKER_WITH_BY.end_round([4, 3]))
    assert data["by"] == [None, 0, 1, 0, None]
    with pytest.raises(kw.ParseError):
        from_dict(data | {"by": by}, Tracker)


@pytest.mark.parametrize(
    "changes",
    [{"is_whole_round": False}, {"tricks_won": None}, {"step": 1}, {"tricks_won": [4, 3, 0]}],
)
def test_an_inconsistent_score_only_round_is_rejected(changes):
    data = to_dict(Tracker(2, seat=None).score_round([4, 3]))
    assert data["interruptions"] == [{"step": 0, "tricks_won": [4, 3], "is_whole_round": True}]
    with pytest.raises(kw.ParseError):
        from_dict(data | {"interruptions": [data["interruptions"][0] | changes]}, Tracker)


def test_a_deal_beyond_the_rounds_played_is_rejected():
    data = to_dict(DEALT_TRACKER)
    with pytest.raises(kw.ParseError, match="deals"):
        from_dict(data | {"deals": data["deals"] * 2}, Tracker)


def test_another_seats_hand_is_rejected():
    data = to_dict(Tracker(2, seat=0, rules=kw.Rules(first_hand_size=1)).deal("AS", turn_up="2C"))
    with pytest.raises(kw.ParseError, match="deals"):
        from_dict(data | {"seat": 1}, Tracker)


def test_a_copy_is_the_same_tracker():
    assert copy.copy(TRACKER_WITH_BY) is copy.deepcopy(TRACKER_WITH_BY) is TRACKER_WITH_BY
    assert to_dict(TRACKER_WITH_BY) != TRACKER_WITH_BY
