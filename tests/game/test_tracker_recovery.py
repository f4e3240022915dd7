"""`Tracker` with rounds ended by their score, corrected entries and resignations."""

import itertools
import pickle
import random

import pytest
from support import apply_moves, capture_error, generate_sample_games, replay_states
from tracker_driver import MOVE_EVENTS, generate_tracker_states

import knockout_whist as kw
from knockout_whist import Rules, Start, Status, Tracker, bots, text
from knockout_whist.serialization import from_dict, from_json, to_dict, to_json

NAMES = ["Ann", "Bob", "Cy", "Di"]
DOG_RULES = Rules(dogs_life="once_each", first_hand_size=4)
DEALT_TRACKER = Tracker(4, seat=0, rules=Rules(first_hand_size=4)).deal("AS KS 2H 3H", turn_up="2C")


def make_tracker_with_dogs(players, dogs, out=()):
    """Return a spectator's tracker with round 2 dealt, and the given `dogs` and `out` seats."""
    start = Start(2, dogs=dogs, out=out)
    return Tracker(players, seat=None, rules=DOG_RULES, start=start).deal()


def test_the_next_dealer_can_resign_between_rounds():
    scored = DEALT_TRACKER.end_round([1, 1, 1, 1])
    assert (scored.dealer, scored.tied) == (0, (0, 1, 2, 3))
    after_resignation = scored.apply(kw.Resign(0), by=0)
    assert (after_resignation.dealer, after_resignation.tied, after_resignation.card_counts) == (
        1,
        (1, 2, 3),
        (0, 3, 3, 3),
    )
    view = after_resignation.deal(cut="2S 3S AS").view
    assert (view.dealer, view.chooser, view.places) == (1, 3, (4, None, None, None))


def test_resigning_after_a_played_round_advances_the_lead():
    rules = Rules(first_hand_size=3, lead="dealers_left")
    tracker = Tracker(3, seat=None, rules=rules).deal(turn_up="2C")
    tracker = apply_moves(tracker, "AS 2S 3S 2H AH 3H 2D AD 3D x0")
    assert (tracker.dealer, tracker.tied) == (1, (1, 2))
    view = apply_moves(tracker.deal(chooser=1), "clubs").view
    assert view.to_act == 2
    *_, replayed_state = replay_states(view.sample(random.Random(0)))
    assert replayed_state.view(None) == view


def test_if_the_chooser_resigns_the_active_seat_with_most_tricks_chooses():
    tracker = Tracker(3, seat=None).deal(turn_up="2C").end_round([1, 4, 2])
    assert (tracker.chooser, apply_moves(tracker, "x1").chooser) == (1, 2)


def test_a_seat_can_resign_before_the_first_deal():
    tracker = apply_moves(Tracker(4, seat=1, start=Start(7, chooser=3)), "x3")
    assert (tracker.dealer, tracker.chooser, tracker.first_dealer) == (0, 0, 3)
    assert [frame.event for frame in tracker.frames()] == [kw.Resigned(3)]
    assert tracker.deal("AS").view.card_counts == (1, 1, 1, 0)
    assert apply_moves(tracker, "x0 x2").view.places == (3, 1, 2, 4)
    assert text.record(tracker, NAMES) == "Di resigned."


def test_if_only_dogs_are_left_they_play_one_trick():
    tracker = Tracker(3, seat=None, rules=DOG_RULES).deal(turn_up="2C").end_round([4, 0, 0])
    three_dogs = Tracker(4, seat=None, rules=DOG_RULES).deal(turn_up="2C").end_round([4, 0, 0, 0])
    assert apply_moves(three_dogs, "x0 x1").frames()[-1].card_counts == (0, 0, 0, 0)
    tracker = apply_moves(apply_moves(tracker, "x0").deal(chooser=2), "hearts")
    assert capture_error(tracker.apply, kw.Pass()).code == "cannot_pass"
    assert (
        apply_moves(tracker, "2S AS").view.places
        == tracker.end_round([0, 1, 0]).view.places
        == (3, 1, 2)
    )


def test_the_last_card_of_a_round_has_frames_before_the_next_deal():
    tracker = Tracker(2, seat=0, rules=Rules(first_hand_size=2)).deal("AS 2H", turn_up="2C")
    tracker = apply_moves(tracker, "AS 2S 2H AH")
    event_types = [type(frame.event) for frame in tracker.frames(since=3)]
    assert (tracker.needs_deal, event_types) == (True, [kw.CardPlayed, kw.TrickWon, kw.RoundEnded])
    assert text.record(tracker).endswith(">2H      AH*")


def test_a_trackers_frames_equal_those_of_the_view():
    for states in generate_sample_games(14):
        *_, tracker = generate_tracker_states(states[-1], 0, random.Random(0), score_probability=0)
        view = states[-1].view(0)
        for since in None, 0, view.move_number // 2, view.move_number:
            assert tracker.frames(since) == view.frames(since)
        assert text.record(tracker) == text.record(view)


def test_a_score_gives_the_same_outcome_as_entering_every_card():
    scored_game_count = 0
    for game_index, states in enumerate(generate_sample_games(70)):
        final_state, seat = states[-1], [0, 1, None][game_index % 3]
        *_, tracker = generate_tracker_states(final_state, seat, random.Random(game_index))
        tracked_events, expected_events = (
            [event for event in source.events if not isinstance(event, MOVE_EVENTS | kw.TrickWon)]
            for source in (tracker, final_state)
        )
        assert (tracked_events, tracker.view.places) == (expected_events, final_state.places)
        scored_game_count += tracker.move_number < final_state.move_number
    assert scored_game_count > 35


def test_a_score_clears_the_hands_and_trick_and_adds_no_plays():
    tracker = apply_moves(DEALT_TRACKER, "AS 2S 3S 4S KS").end_round([0, 3, 1, 0])
    assert tracker.events[-3:] == (kw.RoundEnded(1, (0, 3, 1, 0)), *map(kw.KnockedOut, (0, 3)))
    last_frame = tracker.frames()[-1]
    assert (last_frame.hand, last_frame.trick, last_frame.card_counts) == ((), (), (0, 0, 0, 0))
    assert (last_frame.places, last_frame.move_number, tracker.chooser) == (
        (3, None, None, 3),
        5,
        1,
    )
    assert tracker.frames()[:-3] == tracker.previous.frames()
    assert DEALT_TRACKER.end_round([1, 1, 1, 1]).frames()[-1].hand == ()
    assert "Round 1 ended: Bob took 3, Cy took 1." in text.record(tracker, NAMES)


def test_a_score_overrides_a_round_that_was_tracked_to_its_end():
    tracker = Tracker(2, seat=0, rules=Rules(first_hand_size=2)).deal("AS KS", turn_up="2C")
    mistaken = apply_moves(tracker, "AS 2S KS 3S")
    corrected = mistaken.end_round([1, 1])
    assert (mistaken.is_over, corrected.is_over, corrected.history) == (
        True,
        False,
        mistaken.history,
    )
    assert corrected.events == (*mistaken.events[:-3], kw.RoundEnded(1, (1, 1)))
    assert tuple(frame.event for frame in corrected.frames()) == corrected.events
    assert [frame.event for frame in corrected.frames(since=mistaken)] == [kw.RoundEnded(1, (1, 1))]
    assert mistaken.end_round([2, 0]).view == mistaken.view


def test_a_score_restores_a_dog_that_was_tracked_as_out():
    tracker = apply_moves(make_tracker_with_dogs(5, [1, 2]), "hearts AS 2S 3S 4S 5S x4")
    assert tracker.view.places == (None, 4, 4, None, 3)
    last_frame = tracker.end_round([2, 0, 1, 0, 0]).frames()[-1]
    assert last_frame.statuses == (Status.IN, Status.OUT, Status.IN, Status.DOG, Status.OUT)
    assert last_frame.places == (None, 5, None, None, 4)


@pytest.mark.parametrize(
    ("tracker", "expected_code"),
    [
        (Tracker(4, seat=0), "needs_deal"),
        (DEALT_TRACKER.end_round([1, 1, 1, 1]), "needs_deal"),
        (DEALT_TRACKER.end_round([4, 0, 0, 0]), "game_over"),
        (apply_moves(DEALT_TRACKER, "x1 x2 x3"), "game_over"),
    ],
)
def test_a_round_cannot_be_scored_twice_or_outside_play(tracker, expected_code):
    assert capture_error(tracker.end_round, [2, 2, 0, 0]).code == expected_code


def test_a_score_for_the_next_round_needs_its_deal():
    tracker = Tracker(2, seat=None, rules=Rules(first_hand_size=2)).deal(turn_up="2C")
    error = capture_error(apply_moves(tracker, "AS 2S 2H AH").end_round, [1, 0])
    assert (error.code, "must add up to 2, not 1" in str(error)) == ("needs_deal", True)


@pytest.mark.parametrize("score", [[1, 3], {0: 1, 1: 1, 2: 1, 3: 1}, [5, -1, 0, 0], "1111", None])
def test_a_score_is_a_number_for_each_seat(score):
    with pytest.raises((kw.SetupError, TypeError), match="tricks_won"):
        DEALT_TRACKER.end_round(score)


@pytest.mark.parametrize(
    ("dogs", "out", "resigning_seat"),
    [([], [2], None), ([2], [], None), ([1, 2], [], None), ([2], [], 1), ([1, 2], [], 0)],
)
def test_exactly_the_reachable_scores_are_accepted(dogs, out, resigning_seat):
    rng, reachable_scores, start = random.Random(0), set(), Start(2, dogs=dogs, out=out)
    for seed in range(2500):
        state = kw.new_game(3, rules=DOG_RULES, seed=seed, start=start)
        resignation_move_number = None if resigning_seat is None else rng.randrange(10)
        while state.round_number == 2 and not state.is_over:
            is_resigning = state.move_number == resignation_move_number
            state = state.apply(
                kw.Resign(resigning_seat) if is_resigning else rng.choice(state.legal_actions())
            )
        if resigning_seat is None or kw.Resign(resigning_seat) in state.history:
            trick_winners = [event.seat for event in state.events if type(event) is kw.TrickWon]
            reachable_scores.add(tuple(map(trick_winners.count, range(3))))
    tracker = make_tracker_with_dogs(3, dogs, out=out)
    tracker = tracker if resigning_seat is None else tracker.apply(kw.Resign(resigning_seat))
    accepted_scores, error_codes = set(), set()
    for score in itertools.product(range(5), repeat=3):
        try:
            tracker.end_round(score)
            accepted_scores.add(score)
        except kw.IllegalActionError as error:
            error_codes.add(error.code)
    if len(dogs) > 1 and resigning_seat is not None:
        reachable_scores -= {(1, 0, 0), (2, 0, 0)}  # These don't show which dog was left to win.
    assert (accepted_scores, error_codes) == (reachable_scores, {"wrong_score"})


def test_an_earlier_entry_can_be_corrected():
    mistaken = apply_moves(DEALT_TRACKER, "AS 3S 4S 5S KS")
    assert capture_error(apply_moves, mistaken, "3S").code == "card_already_seen"
    assert mistaken.replace(1, kw.parse_action("2S")) == apply_moves(
        DEALT_TRACKER, "AS 2S 4S 5S KS"
    )
    second_round = apply_moves(
        mistaken.end_round([2, 2, 0, 0]).deal("2D 3D 4D", chooser=1), "hearts AH"
    )
    corrected = second_round.replace(1, kw.parse_action("2S")).replace(5, kw.parse_action("clubs"))
    assert " ".join(map(str, corrected.history)) == "AS 2S 4S 5S KS clubs AH"
    assert (corrected.view.trump, corrected.deals) == (kw.Suit.CLUBS, second_round.deals)


def test_a_correction_reports_the_later_step_that_becomes_invalid():
    error = capture_error(
        apply_moves(DEALT_TRACKER, "AS 3S 4S 5S KS 6S").replace, 1, kw.parse_action("3D")
    )
    assert (error.code, error.seat, str(error.card), error.suit) == ("revoke", 1, "6S", "spades")
    assert text.describe(error, NAMES).startswith(
        "With that change, move 5 (6S) no longer fits. Bob didn't follow spades"
    )
    tracker = Tracker(2, seat=None, rules=Rules(first_hand_size=2, spare_lives=1))
    dealt = apply_moves(tracker.deal(turn_up="2C"), "AS 2S KH 3H").deal()
    assert "round 2's deal" in str(capture_error(dealt.replace, 3, kw.parse_action("AH")))
    scored = apply_moves(DEALT_TRACKER, "x1").end_round([0, 0, 4, 0])
    assert "round 1's score" in str(capture_error(scored.replace, 0, kw.Resign(2)))
    dealt = apply_moves(
        make_tracker_with_dogs(3, [2]), "hearts AS 2S pass KS 3S pass QS 4S x2"
    ).deal()
    assert "round 3's deal" in str(capture_error(dealt.replace, 9, kw.Resign(0)))


def test_a_correction_never_reassigns_a_card_that_was_entered_with_its_seat():
    with_seats = without_seats = Tracker(2, seat=None, rules=Rules(first_hand_size=2)).deal(
        turn_up="5C"
    )
    for seat, card_text in (0, "9S"), (1, "KS"), (1, "AH"):
        with_seats, without_seats = (
            with_seats.apply(kw.parse_action(card_text), by=seat),
            apply_moves(without_seats, card_text),
        )
    lower_card = kw.parse_action("4S")
    assert without_seats.replace(1, lower_card).view.leader == 0
    error = capture_error(with_seats.replace(0, kw.parse_action("8S")).replace, 1, lower_card)
    assert (error.code, "move 2 (AH)" in str(error)) == ("not_your_turn", True)


@pytest.mark.parametrize(
    ("tracker", "move_number"), [(DEALT_TRACKER, 0), (apply_moves(DEALT_TRACKER, "AS"), 1)]
)
def test_only_a_move_that_was_made_can_be_replaced(tracker, move_number):
    with pytest.raises(kw.SetupError):
        tracker.replace(move_number, kw.Pass())


@pytest.mark.parametrize(
    ("invalid_call", "seat", "card", "expected_message"),
    [
        (lambda: DEALT_TRACKER.apply(kw.ACTIONS[51], by=2), 0, "AS", "It is Ann's turn."),
        (
            lambda: apply_moves(DEALT_TRACKER, "QS"),
            0,
            "QS",
            "Ann is to play, and doesn't hold the queen",
        ),
        (lambda: apply_moves(DEALT_TRACKER, "AS 2S 2S"), 2, "2S", "already been played, by Bob."),
        (lambda: apply_moves(DEALT_TRACKER, "x2 x2"), 2, None, "Cy is already out."),
        (
            lambda: apply_moves(DEALT_TRACKER, "2H AH 4H 5H 2S 3S 4S 3H"),
            0,
            "3H",
            "Ann must follow spades.",
        ),
        (lambda: DEALT_TRACKER.end_round([1] * 4).deal("AS"), 0, None, "Ann should have 3 cards"),
        (
            lambda: DEALT_TRACKER.end_round([1] * 4).deal("AS KS QS"),
            None,
            None,
            "Ann, Bob, Cy and Di are",
        ),
        (
            lambda: make_tracker_with_dogs(4, [3]).end_round([1, 0, 0, 2]),
            3,
            None,
            "Di had a dog's one card",
        ),
        (lambda: kw.new_game(4).apply(kw.ACTIONS[0], by=3), 0, "2C", "It is Ann's turn."),
    ],
)
def test_an_error_has_its_seat_and_card_and_can_be_described_with_names(
    invalid_call, seat, card, expected_message
):
    error = pickle.loads(pickle.dumps(capture_error(invalid_call)))
    assert (error.seat, error.card) == (seat, card and kw.Card.parse(card))
    assert expected_message in text.describe(error, NAMES)
    assert text.describe(error) == str(error)


def test_names_in_an_error_are_inserted_literally():
    error = capture_error(DEALT_TRACKER.end_round([1] * 4).deal, "AS KS QS")
    message = text.describe(error, ["seat 1", r"\1", "{0}", "\x1b[2J"])
    assert message.startswith("seat 1, \\1, {0} and \ufffd[2J are tied.")
    names_with_you = ["You", *NAMES]
    assert (
        text.describe(capture_error(DEALT_TRACKER.apply, kw.Pass(), 1), names_with_you)
        == "It is your turn."
    )
    assert text.describe(
        capture_error(apply_moves, DEALT_TRACKER, "QS"), names_with_you
    ).startswith("It is your turn, and you")


def test_a_review_covers_the_tracked_moves_of_every_round():
    tracker = Tracker(2, seat=0, start=Start(2, chooser=0)).deal("AC KC QC JC 2H 3H")
    tracker = apply_moves(tracker, "spades AC").end_round([5, 1]).deal("AD KD QD JD 2H")
    tracker = apply_moves(tracker, "clubs").end_round([4, 1])
    mistakes = bots.review(tracker)
    assert [mistake.move_number for mistake in mistakes] == [0, 2]
    assert [str(mistake.better) for mistake in mistakes] == ["clubs", "diamonds"]


def test_a_game_that_a_score_ended_has_no_sample():
    view = DEALT_TRACKER.end_round([0, 4, 0, 0]).view
    assert (view.winner, view.hand, view.last_trick) == (1, (), None)
    assert view.discarded == kw.parse_cards("2H 3H KS AS")
    assert view != DEALT_TRACKER.end_round([0, 0, 4, 0]).view
    assert capture_error(view.sample, random.Random()).code == "game_over"


@pytest.mark.parametrize(
    "tracker",
    [
        DEALT_TRACKER.end_round([4, 0, 0, 0]),
        apply_moves(DEALT_TRACKER.end_round([2, 1, 1, 0]), "x0 x2"),
        apply_moves(Tracker(2, seat=0), "x1"),
    ],
)
def test_the_last_view_of_an_interrupted_game_can_be_saved(tracker):
    assert from_dict(to_dict(tracker.view), kw.PlayerView) == tracker.view


def test_a_view_with_an_impossible_score_is_rejected():
    document = to_json(DEALT_TRACKER.end_round([4, 0, 0, 0]).view)
    with pytest.raises(kw.ParseError):
        from_json(document.replace('"tricks_won": [4,', '"tricks_won": [5,'), kw.PlayerView)


@pytest.mark.parametrize(
    ("moves", "replacement", "expected_code", "expected_move"),
    [
        ("hearts x0 AS pass", "x2", "cannot_pass", "move 3 (pass)"),
        ("x0 hearts", "clubs", "trump_already_set", "move 1 (hearts)"),
        ("x0 x2", "x2", "already_out", "move 1 (seat 2 resigns)"),
    ],
)
def test_a_correction_names_any_kind_of_move_that_no_longer_fits(
    moves, replacement, expected_code, expected_move
):
    tracker = make_tracker_with_dogs(4, [2])
    action = kw.Resign(2) if replacement == "x2" else kw.parse_action(replacement)
    error = capture_error(apply_moves(tracker, moves).replace, moves.split().index("x0"), action)
    assert error.code == expected_code
    assert expected_move in str(error)
