"""A reference model of the rules, driven only by events, for differential tests of the engine."""

from support import list_active_seats
from tracker_driver import MOVE_EVENTS

import knockout_whist as kw
from knockout_whist import Status


class ReferenceModel:
    """The public state, rebuilt from events without any of the engine's code."""

    def __init__(self, state):
        start = state.start or kw.Start(1, had_dogs_life=())
        seats = range(state.players)
        self.statuses = [get_initial_status(start, seat) for seat in seats]
        self.had_dogs_life = [seat in start.had_dogs_life for seat in seats]
        self.spare_lives = list(start.spare_lives or [state.rules.spare_lives] * state.players)
        self.trick = ()
        self.last_trick = None
        self.winner = None
        self.move_number = start.move_number
        self._rules = state.rules
        self._next_chooser = start.chooser

    def apply_event(self, event):
        """Assert that the rules allow `event`, and update the model."""
        if isinstance(event, MOVE_EVENTS):
            self.move_number += 1
        match event:
            case kw.RoundDealt(round_number, dealer, hand_size, card_counts, turn_up):
                assert self.statuses[dealer] is not Status.OUT
                count_by_status = {Status.IN: hand_size, Status.DOG: 1, Status.OUT: 0}
                assert card_counts == tuple(count_by_status[status] for status in self.statuses)
                expects_turn_up = round_number == 1 or self._rules.turn_up_every_round
                assert bool(turn_up) == (expects_turn_up and self._next_chooser is None)
                self.round_number, self.dealer, self.hand_size = round_number, dealer, hand_size
                self.card_counts, self.tricks_won = list(card_counts), [0] * len(card_counts)
                self.turn_up, self.trump = turn_up, turn_up and turn_up.suit
                self.chooser, self._next_chooser = self._next_chooser, None
                self.played = [()] * len(card_counts)
            case kw.TrumpChosen(seat, suit):
                assert seat == self.chooser
                self.trump = suit
            case kw.CardPlayed(seat, card):
                self.trick += (event,)
                self.card_counts[seat] -= 1
                self.played[seat] = tuple(sorted([*self.played[seat], card]))
            case kw.TrickWon(seat, plays):
                assert plays == self.trick
                assert seat == find_winning_seat(self)
                self.trick, self.last_trick = (), event
                self.tricks_won[seat] += 1
            case kw.RoundEnded(round_number, tricks_won):
                assert (round_number, list(tricks_won)) == (self.round_number, self.tricks_won)
                assert not any(self.card_counts)
                assert any(tricks_won[seat] for seat in list_active_seats(self))
                self.trick = ()
            case kw.KnockedOut(seat) | kw.Resigned(seat):
                assert self.statuses[seat] is not Status.OUT
                assert type(event) is kw.Resigned or not self.tricks_won[seat]
                self.statuses[seat] = Status.OUT
                self.card_counts[seat] = self.spare_lives[seat] = 0
            case kw.SpareLifeUsed(seat):
                assert (self.tricks_won[seat], self.statuses[seat]) == (0, Status.IN)
                self.spare_lives[seat] -= 1
            case kw.DogsLifeGranted(seat):
                assert not self.spare_lives[seat]
                assert not self.had_dogs_life[seat]
                self.statuses[seat], self.had_dogs_life[seat] = Status.DOG, True
            case kw.DogBackIn(seat):
                self.statuses[seat] = Status.IN
            case kw.ChooserDecided(seat) if self.trump is None:
                self.chooser = seat
            case kw.ChooserDecided(seat):
                assert self.tricks_won[seat] == max(
                    self.tricks_won[other_seat] for other_seat in list_active_seats(self)
                )
                self._next_chooser = seat
            case kw.GameWon(seat):
                assert list_active_seats(self) == [seat]
                self.winner = seat

    def assert_matches(self, actual, excluded_names=()):
        """Assert that `actual` has the model's public attributes, apart from `excluded_names`."""
        for name, value in vars(self).items():
            if not name.startswith("_") and name not in excluded_names:
                expected = tuple(value) if type(value) is list else value
                assert getattr(actual, name) == expected


def get_initial_status(start, seat):
    if seat in start.out:
        return Status.OUT
    return Status.DOG if seat in start.dogs else Status.IN


def find_winning_seat(position):
    """Return the seat that is winning the trick of `position`, or None if no card can win.

    Only the cards of active seats count. The suits rank as: trumps, the suit led, and then the suit
    of the first card that counts.
    """
    plays = [play for play in position.trick if position.statuses[play.seat] is not Status.OUT]
    if not plays:
        return None
    suits = position.trump, position.trick[0].card.suit, plays[0].card.suit

    def get_strength(play):
        return [play.card.suit is suit for suit in suits], play.card.rank

    return max(plays, key=get_strength).seat


def list_expected_actions(state):
    """Return the legal actions of `state`, computed directly from the written rules."""
    if state.is_over:
        return []
    if state.trump is None:
        return [kw.ChooseTrump(suit) for suit in kw.Suit]
    hand, played_cards = state.hands[state.to_act], sum(state.played, ())
    playable_cards = hand
    if state.trick:
        playable_cards = [card for card in hand if card.suit is state.trick[0].card.suit] or hand
    elif state.rules.break_trumps and all(card.suit is not state.trump for card in played_cards):
        playable_cards = [card for card in hand if card.suit is not state.trump] or hand
    is_last_trick = sum(state.tricks_won) == state.hand_size - 1 or Status.IN not in state.statuses
    actions = [kw.Play(card) for card in playable_cards]
    if state.statuses[state.to_act] is Status.DOG and not is_last_trick:
        actions.append(kw.Pass())
    return actions


class InvariantChecker:
    """Checks the successive states of one game against a `ReferenceModel`."""

    def __init__(self, initial_state):
        self.model = ReferenceModel(initial_state)
        self.checked_events = ()
        self.checked_move_number = None
        self.dealt_hands = None

    def check_state(self, state):
        """Assert every invariant of `state`, which must continue the last state checked."""
        self._check_new_events(state)
        self.model.assert_matches(state)
        self._check_cards(state)
        self._check_turn(state)
        self._check_places(state)

    def _check_new_events(self, state):
        checked_count = len(self.checked_events)
        assert state.events[:checked_count] == self.checked_events
        frames = state.view(None).frames(self.checked_move_number)
        for event, frame in zip(state.events[checked_count:], frames, strict=True):
            self.model.apply_event(event)
            assert frame.event == event
            excluded_names = ["played", "last_trick"]
            if type(event) is kw.TrickWon:
                # This frame still shows the completed trick, which the model has cleared.
                excluded_names.append("trick")
            self.model.assert_matches(frame, excluded_names)
            if type(event) is kw.RoundDealt:
                self.dealt_hands = state.hands
        self.checked_events = state.events
        self.checked_move_number = state.move_number

    def _check_cards(self, state):
        dealt_cards = sum(self.dealt_hands, ())
        assert len({state.turn_up, *dealt_cards}) == len(dealt_cards) + 1
        assert state.card_counts == tuple(map(len, state.hands))
        for seat in list_active_seats(state):
            assert tuple(sorted(state.hands[seat] + state.played[seat])) == self.dealt_hands[seat]
            assert not {card.suit for card in state.hands[seat]} & state.voids[seat]

    def _check_turn(self, state):
        assert list(state.legal_actions()) == list_expected_actions(state)
        assert state.winning_seat == find_winning_seat(state)
        assert state.move_number == len(state.history) + (
            state.start.move_number if state.start else 0
        )
        if state.trick:
            assert (state.leader, state.led_suit) == (state.trick[0].seat, state.trick[0].card.suit)
        else:
            assert (state.leader, state.led_suit) == (state.trump and state.to_act, None)
        if not state.is_over:
            assert state.hands[state.to_act]

    def _check_places(self, state):
        if state.is_over:
            assert state.places.count(1) == state.statuses.count(Status.IN) == 1
            assert state.places.index(1) == state.winner
            for place in state.places:
                assert place == 1 + sum(other < place for other in state.places)
        else:
            has_place = [place is not None for place in state.places]
            assert has_place == [status is Status.OUT for status in state.statuses]
