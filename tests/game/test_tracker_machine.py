"""A state machine that applies every `Tracker` operation to a tracker and to its reloaded twins."""

import random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support import create_random_game, list_reloaded_copies
from tracker_driver import MOVE_EVENTS, create_tracker, deal_random_cards

import knockout_whist as kw
from knockout_whist import Tracker, bots, text
from knockout_whist.serialization import from_json, to_json


def run_operation(operation, tracker):
    """Return the result of `operation(tracker)`, or the error that it raises."""
    try:
        return operation(tracker)
    except (kw.IllegalActionError, kw.SetupError) as error:
        return error


def describe_outcome(outcome):
    """Return a comparable form of a tracker or an error. Unlike equality, JSON includes `by`."""
    return to_json(outcome) if isinstance(outcome, Tracker) else (type(outcome), outcome.args)


class TrackerMachine(RuleBasedStateMachine):
    """Applies random tracker operations in any order, and checks the invariants after each."""

    @initialize(seed=st.integers(0, 2**32))
    def create_tracker(self, seed):
        self.rng = rng = random.Random(seed)
        state = create_random_game(rng, max_hand_size=rng.choice([3, 5, 13]))
        self.tracker = create_tracker(state, rng.choice([*range(state.players), None]))
        self.first_number = self.tracker.move_number
        self.twins, self.error_messages = [], []

    def try_operation(self, operation):
        """Apply `operation` if it is valid, and assert that each twin has the same outcome."""
        outcome = run_operation(operation, self.tracker)
        self.twins = [run_operation(operation, twin) for twin in self.twins]
        for twin in self.twins:
            assert describe_outcome(twin) == describe_outcome(outcome)
        if isinstance(outcome, Tracker):
            self.tracker = outcome
        elif isinstance(outcome, kw.IllegalActionError):
            self.error_messages.append(text.describe(outcome, list("ABCDEFG")))

    def choose_score(self, card_counts):
        """Return tricks by seat for a round in which the seats were dealt `card_counts`."""
        holders = [seat for seat, count in enumerate(card_counts) for _ in range(count)]
        trick_winners = self.rng.sample(holders, max(card_counts))
        return [trick_winners.count(seat) for seat in range(len(card_counts))]

    def deal_round(self):
        before, seed = self.tracker, self.rng.random()
        self.try_operation(lambda tracker: deal_random_cards(tracker, random.Random(seed)))
        view = self.tracker.view
        for name in "dealer", "card_counts", "round_number", "hand_size", "statuses", "places":
            assert getattr(view, name) == getattr(before, name)
        assert view.chooser in (before.tied or [before.chooser])

    def apply_legal_action(self):
        before, view = self.tracker, self.tracker.view
        sample = view.sample(self.rng)
        assert sample.view(view.seat) == view
        action = self.rng.choice(sample.legal_actions())
        by = self.rng.choice([view.to_act, ...])
        self.try_operation(lambda tracker: tracker.apply(action, by))
        assert self.tracker.previous == before

    @rule(step_count=st.integers(1, 12))
    def enter_deals_and_moves(self, step_count):
        for _ in range(step_count):
            if self.tracker.needs_deal:
                self.deal_round()
            elif not self.tracker.is_over:
                self.apply_legal_action()

    @rule(seat=st.integers(0, 12), has_by=st.booleans())
    def resign_seat(self, seat, has_by):
        self.try_operation(lambda tracker: tracker.apply(kw.Resign(seat), seat if has_by else ...))

    @precondition(lambda self: self.tracker.deals)
    @rule()
    def end_round(self):
        deal_event = [event for event in self.tracker.events if type(event) is kw.RoundDealt][-1]
        score = self.choose_score(deal_event.card_counts)
        self.try_operation(lambda tracker: tracker.end_round(score))

    @rule()
    def score_round(self):
        before, score = self.tracker, self.choose_score(self.tracker.card_counts)
        self.try_operation(lambda tracker: tracker.score_round(score))
        expected_scores = (*before.scores, tuple(score)) if before.needs_deal else before.scores
        assert (self.tracker.scores, self.tracker.deals) == (expected_scores, before.deals)

    @precondition(lambda self: self.tracker.scores)
    @rule()
    def replace_score(self):
        before = self.tracker
        index = self.rng.randrange(len(before.scores))
        round_number = index + (before.start.round_number if before.start else 1)
        score = before.scores[index]
        assert to_json(before.replace_score(round_number, score)) == to_json(before)
        new_score = tuple(self.rng.sample(score, len(score)))
        self.try_operation(lambda tracker: tracker.replace_score(round_number, new_score))
        assert self.tracker is before or self.tracker.scores[index] == new_score
        assert self.tracker.history == before.history

    @precondition(lambda self: self.tracker.history)
    @rule()
    def replace_move(self):
        before = self.tracker
        index = self.rng.randrange(len(before.history))
        move_number = self.first_number + index
        assert to_json(before.replace(move_number, before.history[index])) == to_json(before)
        action = self.rng.choice([*kw.ACTIONS, kw.Resign(0), kw.Resign(1)])
        self.try_operation(lambda tracker: tracker.replace(move_number, action))
        assert self.tracker is before or self.tracker.history[index] == action

    @rule()
    def undo_step(self):
        self.try_operation(lambda tracker: tracker.previous or tracker)

    @invariant()
    def assert_invariants(self):
        tracker, frames = self.tracker, self.tracker.frames()
        assert tuple(frame.event for frame in frames) == tracker.events
        move_numbers = [
            frame.move_number for frame in frames if isinstance(frame.event, MOVE_EVENTS)
        ]
        assert move_numbers == [*range(self.first_number + 1, tracker.move_number + 1)]
        assert len(move_numbers) == len(tracker.history)
        since = self.rng.randint(-1, tracker.move_number)
        expected_frames = tuple(frame for frame in frames if frame.move_number > since)
        assert tracker.frames(since) == expected_frames
        if previous_tracker := tracker.previous:
            new_frames = tracker.frames(since=previous_tracker)
            assert frames == previous_tracker.frames()[: len(frames) - len(new_frames)] + new_frames
            assert not {*new_frames} & {*previous_tracker.frames()}
        for frame in frames[-1:]:
            places = [place or 0 for place in frame.places]
            for place in filter(None, places):
                assert place == 1 + sum(other < place for other in places)
            assert tracker.out == tuple(seat for seat, place in enumerate(places) if place > 1)
            assert (tracker.statuses, tracker.places) == (frame.statuses, frame.places)
            assert (tracker.spare_lives, tracker.winner) == (frame.spare_lives, frame.winner)
            assert from_json(to_json(frame), kw.Frame) == frame
        assert not any("seat" in message.lower() for message in self.error_messages)
        text.record(tracker)
        self.twins = list_reloaded_copies(tracker)
        assert self.twins == [tracker] * len(self.twins)
        assert {to_json(twin) for twin in self.twins} == {to_json(tracker)}
        if not tracker.needs_deal:
            view = tracker.view
            assert set(list_reloaded_copies(view)) == {view}
            assert view.move_number == tracker.move_number
            assert view.frames() == frames[-len(view.frames()) :]
            assert (tracker.view.places, tracker.view.hand) == (frames[-1].places, frames[-1].hand)
            text.render(tracker.view)
            if tracker.view.legal_actions():
                assert bots.hint(tracker.view, search=False).action in tracker.view.legal_actions()


TestTrackerMachine = TrackerMachine.TestCase
TestTrackerMachine.settings = settings(max_examples=40, stateful_step_count=20)
