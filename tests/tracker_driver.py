"""Drives a `Tracker` through a recorded game, as a user who enters a physical game would."""

import knockout_whist as kw

MOVE_EVENTS = kw.CardPlayed | kw.TrumpChosen | kw.Passed | kw.Resigned


def create_tracker(state, seat):
    """Return a tracker of `seat` with the set-up of `state`, and no steps."""
    return kw.Tracker(
        state.players, seat=seat, rules=state.rules, dealer=state.first_dealer, start=state.start
    )


def deal_random_cards(tracker, rng):
    """Return `tracker` after a random valid deal of its next round."""
    turn_up, *hand = rng.sample(kw.DECK, 1 + tracker.cards_expected)
    chooser = rng.choice(tracker.tied or [None])
    return tracker.deal(hand, turn_up=turn_up if tracker.needs_turn_up else None, chooser=chooser)


def generate_tracker_states(final_state, seat, rng, score_probability=0.5, skips_deals=False):
    """Yield the tracker of `seat` after each event of `final_state` that is entered.

    With probability `score_probability`, a round's moves are entered only up to a random point,
    and the round is then ended by its score. With `skips_deals`, half of those rounds are entered
    by `score_round` instead.
    """
    tracker = create_tracker(final_state, seat)
    frames = final_state.view(seat).frames()
    actions = iter(final_state.history)
    cut = []
    for frame in frames:
        event = frame.event
        if type(event) is kw.RoundDealt:
            events = [other.event for other in frames if other.round_number == frame.round_number]
            move_count = sum(isinstance(other, MOVE_EVENTS) for other in events)
            ends_by_score = can_end_by_score(events) and rng.random() < score_probability
            remaining_moves = rng.randint(0, move_count) if ends_by_score else move_count
            if is_undealt := ends_by_score and skips_deals and rng.random() < 0.5:
                remaining_moves = 0
                continue
            tracker = tracker.deal(frame.hand, turn_up=frame.turn_up, cut=cut)
        elif isinstance(event, MOVE_EVENTS):
            action = next(actions)
            if remaining_moves == 0:
                continue
            tracker = tracker.apply(action, by=event.seat)
            remaining_moves -= 1
        elif type(event) is kw.RoundEnded and ends_by_score:
            enter_score = tracker.score_round if is_undealt else tracker.end_round
            tracker = enter_score(event.tricks_won)
        cut = [draw.card for draw in frame.cut]
        yield tracker


def can_end_by_score(round_events):
    """Return whether the score alone determines the outcome of the round with `round_events`.

    A score does not record when a seat resigned or a dog was knocked out, which decides its place.
    """
    event_types = [type(event) for event in round_events]
    if kw.RoundEnded not in event_types or kw.Resigned in event_types:
        return False
    return kw.KnockedOut not in event_types[: event_types.index(kw.RoundEnded)]
