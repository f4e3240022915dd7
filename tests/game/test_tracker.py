"""`Tracker`, which records a game that is dealt outside the library."""

import itertools
import pickle
import random

import pytest
from support import (
    apply_moves,
    generate_random_states,
    generate_sample_games,
    make_game,
    replay_states,
)

import knockout_whist as kw
from knockout_whist import Rules, Tracker

TWO_CARD_RULES = Rules(first_hand_size=2)
NEW_TRACKER = Tracker(3, seat=0, rules=TWO_CARD_RULES)
DEALT_TRACKER = NEW_TRACKER.deal("AS 2H", turn_up="2C")
TIED_TRACKER = apply_moves(DEALT_TRACKER, "AS 2S 3S 2H AH 3H")
UNTIED_TRACKER = apply_moves(
    Tracker(2, seat=0, rules=Rules(first_hand_size=2, spare_lives=1)).deal("AS KS", turn_up="2C"),
    "AS 2S KS 3S",
)
FINISHED_TRACKER = apply_moves(DEALT_TRACKER, "x1 x2")


def generate_trackers(states, seat):
    """Yield a tracker for each of `states`, given only what `seat` can observe."""
    initial_state = states[0]
    tracker = Tracker(
        initial_state.players,
        seat=seat,
        rules=initial_state.rules,
        dealer=initial_state.dealer,
        start=initial_state.start,
    )
    for previous_state, state in itertools.pairwise([None, *states]):
        if previous_state:
            tracker = tracker.apply(state.history[-1])
        if tracker.needs_deal:
            events = state.events[len(previous_state.events) :] if previous_state else ()
            cut = [event for event in events if type(event) is kw.CardCut]
            hand = state.view(seat).hand
            assert tracker.tied == tuple(dict.fromkeys(draw.seat for draw in cut))
            assert tracker.out == tuple(
                other_seat for other_seat, place in enumerate(state.places) if place
            )
            assert (tracker.cards_expected, tracker.round_number) == (len(hand), state.round_number)
            assert (tracker.dealer, tracker.card_counts) == (state.dealer, state.card_counts)
            assert tracker.chooser == (None if cut else state.chooser)
            assert tracker.events == state.events[: len(tracker.events)]
            tracker = tracker.deal(hand, turn_up=state.turn_up, cut=[draw.card for draw in cut])
        yield tracker


def test_a_trackers_view_equals_the_view_of_the_tracked_game():
    for game_index, states in enumerate(generate_sample_games(84)):
        seats = [*range(states[0].players), None]
        seat = seats[game_index // 6 % len(seats)]
        for state, tracker in zip(states, generate_trackers(states, seat), strict=True):
            assert tracker.view == state.view(seat)
            assert tracker.view.legal_actions() == state.view(seat).legal_actions()
            assert (tracker.dealer, tracker.chooser) == (state.dealer, state.chooser)
            assert tracker.card_counts == state.card_counts
            assert (tracker.cards_expected, tracker.tied, tracker.needs_turn_up) == (0, (), False)
        assert (tracker.is_over, tracker.history) == (True, state.history)
        assert pickle.loads(pickle.dumps(tracker)) == tracker


def test_previous_undoes_an_action_or_a_deal():
    assert (NEW_TRACKER.previous, DEALT_TRACKER.previous) == (None, NEW_TRACKER)
    assert TIED_TRACKER.deal("KD", cut="5D JD").previous == TIED_TRACKER
    assert TIED_TRACKER.previous == apply_moves(DEALT_TRACKER, "AS 2S 3S 2H AH") != TIED_TRACKER


def test_the_same_game_gives_equal_trackers_however_it_was_typed():
    assert NEW_TRACKER.deal([kw.Card.parse("2H"), "ace of spades"], turn_up="2♣") == DEALT_TRACKER
    assert TIED_TRACKER.deal("KD", cut="5D JD", chooser=1) == TIED_TRACKER.deal("KD", cut="5D JD")
    assert UNTIED_TRACKER.deal("KD", chooser=0) == UNTIED_TRACKER.deal("KD")


def test_a_chooser_can_be_entered_without_the_cut_cards():
    view = TIED_TRACKER.deal("KD", chooser=1).view
    assert view.events[-2:] == (kw.ChooserDecided(1), kw.RoundDealt(2, 0, 1, (1, 1, 0), None))
    assert kw.CardCut not in map(type, view.events)
    assert view != TIED_TRACKER.deal("KD", chooser=0).view
    assert pickle.loads(pickle.dumps(view)) == view
    *_, replayed = replay_states(view.sample(random.Random(0)))
    assert (replayed.view(0), replayed.deals[1].chooser) == (view, 1)


def test_a_preset_chooser_that_is_not_tied_falls_back_to_the_cut():
    state = make_game("AS 2H / 2S AH / 3S 3H", "2C", kw.Deal(chooser=2))
    assert kw.CardCut in map(type, apply_moves(state, "AS 2S 3S 2H AH 3H").events)


def test_repr_shows_the_seat_and_progress():
    assert repr(TIED_TRACKER) == "<Tracker for seat 0: 3 players, round 2, to be dealt>"
    assert repr(Tracker(2, seat=None).deal(turn_up="2C")).endswith("round 1, move 0>")


BREAK_TRUMPS_TRACKER = Tracker(2, seat=1, rules=Rules(first_hand_size=2, break_trumps=True))
TURN_UP_TRACKER = Tracker(2, seat=None, rules=Rules(first_hand_size=2, turn_up_every_round=True))


@pytest.mark.parametrize(
    ("invalid_call", "expected_code", "expected_message"),
    [
        (lambda: apply_moves(NEW_TRACKER, "AS"), "needs_deal", "Round 1 isn't dealt yet."),
        (lambda: apply_moves(TIED_TRACKER, "AS"), "needs_deal", "Round 2"),
        (lambda: apply_moves(TIED_TRACKER, "x2"), "already_out", "Seat 2"),
        (lambda: apply_moves(FINISHED_TRACKER, "x0"), "game_over", "over"),
        (lambda: TIED_TRACKER.view, "needs_deal", "Round 2"),
        (lambda: DEALT_TRACKER.deal("AS"), "already_dealt", "hasn't finished"),
        (lambda: FINISHED_TRACKER.deal("AS"), "game_over", "over"),
        (lambda: FINISHED_TRACKER.apply(kw.Pass(), by=1), "game_over", "over"),
        (lambda: apply_moves(FINISHED_TRACKER, "AS"), "game_over", "over"),
        (
            lambda: NEW_TRACKER.deal("AS", turn_up="2C"),
            "wrong_card_count",
            "2 cards in round 1, not 1",
        ),
        (lambda: TURN_UP_TRACKER.deal("AS", turn_up="2C"), "wrong_card_count", "no cards"),
        (lambda: NEW_TRACKER.deal("AS AS", turn_up="2C"), "card_already_seen", "in the deal twice"),
        (lambda: NEW_TRACKER.deal("AS 2C", turn_up="2C"), "card_already_seen", "two of clubs"),
        (lambda: NEW_TRACKER.deal("AS 2H"), "wrong_turn_up", "needs the card"),
        (lambda: UNTIED_TRACKER.deal("AS", turn_up="2C"), "wrong_turn_up", "has a chooser"),
        (lambda: TIED_TRACKER.deal("KD"), "wrong_cut", "Seats 0 and 1 are tied."),
        (lambda: TIED_TRACKER.deal("KD", chooser=2), "wrong_cut", "tied, so seat 2 can't be"),
        (lambda: TIED_TRACKER.deal("KD", cut="5D 5H 2C"), "wrong_cut", "seat 1 draws next"),
        (lambda: TIED_TRACKER.deal("KD", cut="5D JD 2C"), "wrong_cut", "first 2 cards"),
        (lambda: TIED_TRACKER.deal("KD", cut="5D 5D"), "card_already_seen", "in the cut twice"),
        (
            lambda: TIED_TRACKER.deal("KD", cut="5D JD", chooser=0),
            "wrong_cut",
            "Seat 1 is the chooser",
        ),
        (lambda: UNTIED_TRACKER.deal("KD", cut="5D JD"), "wrong_cut", "Nobody is tied"),
        (lambda: UNTIED_TRACKER.deal("KD", chooser=1), "wrong_cut", "Seat 0 is the chooser"),
        (lambda: NEW_TRACKER.deal("AS 2H", turn_up="2C", chooser=1), "wrong_cut", "no chooser"),
        (
            lambda: apply_moves(DEALT_TRACKER, "KS"),
            "card_not_held",
            "It is your turn, and you don't hold the king",
        ),
        (lambda: apply_moves(DEALT_TRACKER, "AS 2C"), "card_already_seen", "was turned up"),
        (lambda: apply_moves(DEALT_TRACKER, "AS 2H"), "card_already_seen", "was dealt to you"),
        (lambda: apply_moves(DEALT_TRACKER, "AS 2S 2S"), "card_already_seen", "played, by seat 1"),
        (lambda: apply_moves(DEALT_TRACKER, "AS pass"), "cannot_pass", "Seat 1 must play"),
        (lambda: apply_moves(DEALT_TRACKER, "AS hearts"), "trump_already_set", "already clubs"),
        (lambda: apply_moves(DEALT_TRACKER, "x1 x1"), "already_out", "Seat 1 is already out."),
        (
            lambda: apply_moves(TIED_TRACKER.deal("KD", chooser=1), "AS"),
            "must_choose_trump",
            "Seat 1 must",
        ),
        (
            lambda: DEALT_TRACKER.apply(kw.parse_action("AS"), by=1),
            "not_your_turn",
            "seat 0's turn",
        ),
        (lambda: DEALT_TRACKER.apply(kw.Resign(0), by=1), "not_your_seat", "another seat"),
        (
            lambda: apply_moves(DEALT_TRACKER, "AS 2S 3D 2H AH 3S"),
            "revoke",
            "Seat 2 didn't follow spades in trick 1, so can't hold the three of spades.",
        ),
        (
            lambda: apply_moves(BREAK_TRUMPS_TRACKER.deal("2D 3D", turn_up="2C"), "AC 2D AH"),
            "revoke",
            "Seat 0 led a trump in trick 1",
        ),
    ],
)
def test_an_invalid_entry_has_an_error_code_and_a_message(
    invalid_call, expected_code, expected_message
):
    with pytest.raises(kw.IllegalActionError) as raised:
        invalid_call()
    assert raised.value.code == expected_code
    assert expected_message in str(raised.value)
    assert expected_code != "revoke" or raised.value.suit in (kw.Suit.SPADES, kw.Suit.HEARTS)


def has_consistent_deal(view, card):
    """Return whether some deal of the unseen cards lets the seat to act in `view` play `card`.

    Finds a bipartite matching of hand slots to cards by augmenting paths (Kuhn's algorithm).
    """
    seat, voids, card_counts = view.to_act, list(view.voids), list(view.card_counts)
    if card not in view.unseen or card.suit in voids[seat]:
        return False
    if view.led_suit not in (None, card.suit):
        voids[seat] |= {view.led_suit}
    card_counts[seat] -= 1
    hidden_seats = [other_seat for other_seat in range(view.players) if other_seat != view.seat]
    slots = [(holder, index) for holder in hidden_seats for index in range(card_counts[holder])]
    slot_by_card = {card: None}

    def find_augmenting_path(slot, visited_cards):
        for candidate in view.unseen:
            if candidate.suit not in voids[slot[0]] and candidate not in visited_cards:
                visited_cards.add(candidate)
                if candidate not in slot_by_card or find_augmenting_path(
                    slot_by_card[candidate], visited_cards
                ):
                    slot_by_card[candidate] = slot
                    return True
        return False

    return all(find_augmenting_path(slot, {card}) for slot in slots)


def test_a_seat_that_must_hold_the_suit_led_has_to_follow():
    tracker = Tracker(4, seat=0, rules=Rules(first_hand_size=12))
    tracker = tracker.deal("AC AD 2H 3H 4H 5H 6H 2S 3S 4S 5S 6S", turn_up="2C")
    # Only 16 hearts and spades are unseen, too few for two whole hands.
    tracker = apply_moves(tracker, "AC 7H 3D 3C AD 8H")
    assert apply_moves(tracker, "2D").view.to_act == 3
    with pytest.raises(kw.IllegalActionError, match="can't fill the hands") as raised:
        apply_moves(tracker, "7S")
    assert raised.value.code == "no_deal_fits"


@pytest.mark.slow
def test_a_tracker_rejects_exactly_the_cards_with_no_consistent_deal():
    error_codes = set()
    for seed, (players, hand_size) in enumerate([(4, 12), (5, 10), (7, 7)]):
        rng, rules = random.Random(seed), Rules(first_hand_size=hand_size)
        state = kw.new_game(players, rules=rules, seed=seed)
        tracker = Tracker(players, seat=0, rules=rules).deal(state.hands[0], turn_up=state.turn_up)
        # Playing any accepted card produces more voids than real hands would have.
        while not tracker.needs_deal and not tracker.is_over:
            view, next_trackers = tracker.view, []
            for card in rng.sample(kw.DECK, 52) if view.to_act else view.hand:
                try:
                    next_trackers.append(tracker.apply(kw.Play(card), by=view.to_act))
                    is_accepted = True
                except kw.IllegalActionError as error:
                    error_codes.add(error.code)
                    is_accepted = False
                assert not view.to_act or is_accepted == has_consistent_deal(view, card)
            tracker = next_trackers[0]
    assert error_codes >= {"card_already_seen", "revoke", "no_deal_fits"}


def test_a_sample_of_a_trackers_view_can_be_played_to_the_end():
    state = apply_moves(DEALT_TRACKER, "AS 2S 3D").view.sample(random.Random(0))
    assert (state.hands[0], state.move_number) == (kw.parse_cards("2H"), 3)
    assert list(generate_random_states(state))[-1].is_over
